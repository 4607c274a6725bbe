import { type CountTokens, cached, type Encoding, sha256Hex } from "../../core/model/index.js";
import { type Abridged, addTokens, joinAbridged, jsonAbridger, noTokens, toEnds, unabridged } from "./abridged.js";
import { passagesIn } from "./passages.js";
import { type Column, Runs } from "./runs.js";
import { readTable } from "./table.js";
import { type Tokenizer, tokenizerOf } from "./tokenizer.js";

export type ExactCounts = Record<Encoding, number>;

/** A counter for each encoding, and some that count in both at once. They remember values, so use one for related ones. */
export interface Counters extends Record<Encoding, CountTokens> {
  /** Takes from the cache the counts of those passages that it has. */
  both(text: string): ExactCounts;
  /** Of the minified JSON. */
  json(value: unknown): ExactCounts;
  abridged(text: Abridged): ExactCounts;
  endsOf(text: string): Abridged;
  /** Of the minified JSON of a list, without its brackets. */
  endsOfItems(items: readonly unknown[]): Abridged;
}

const runs = new Runs();
const [o200k, cl100k] = [columnOf("o200k_base"), columnOf("cl100k_base")];

/** The table is read when a run is first tokenized, which a build that finds all its counts in the cache never does. */
function columnOf(encoding: Encoding): Column {
  let tokenize: Tokenizer | undefined;
  return runs.addColumn((bytes) => {
    tokenize ??= tokenizerOf(readTable(encoding));
    return tokenize(bytes);
  });
}

function counterOf(column: Column): CountTokens {
  return (text) => runs.count(text, column, column)[0];
}

/** An exact token counter. Special tokens such as `<|endoftext|>` are counted as the text that they are. */
export async function loadCounter(encoding: Encoding = "o200k_base"): Promise<CountTokens> {
  return counterOf(encoding === "o200k_base" ? o200k : cl100k);
}

export async function loadCounters(): Promise<Counters> {
  const count = (text: string) => {
    const counts = runs.count(text, o200k, cl100k);
    return { o200k_base: counts[0], cl100k_base: counts[1] };
  };
  const abridgeJson = jsonAbridger(count);
  const abridged = ({ rest, leftOut }: Abridged) => addTokens(count(rest), leftOut);
  const countPassage = (passage: string) => cached(["tokens", sha256Hex(passage)], () => count(passage));
  return {
    o200k_base: counterOf(o200k),
    cl100k_base: counterOf(cl100k),
    both: (text) => [...passagesIn(text)].map(countPassage).reduce(addTokens, noTokens()),
    json: (value) => abridged(abridgeJson(value)),
    abridged,
    endsOf: (text) => toEnds(unabridged(text), count),
    endsOfItems: (items) => toEnds(joinAbridged(items.map(abridgeJson), ","), count),
  };
}
