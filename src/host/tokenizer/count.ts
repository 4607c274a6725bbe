import type { CountTokens, Encoding } from "../../core/model/index.js";
import { jsonCounter } from "./json.js";
import { type Column, Runs } from "./runs.js";
import { tokenizerOf } from "./tokenizer.js";

export type ExactCounts = Record<Encoding, number>;

/** A counter for each encoding, and two that count in both at once. */
export interface Counters extends Record<Encoding, CountTokens> {
  both(text: string): ExactCounts;
  /** Of the minified JSON. It remembers what it has seen, so use one for related values. */
  json(value: unknown): ExactCounts;
}

const TABLES = {
  o200k_base: () => import("js-tiktoken/ranks/o200k_base"),
  cl100k_base: () => import("js-tiktoken/ranks/cl100k_base"),
};

const runs = new Runs();
const columns = new Map<Encoding, Promise<Column>>();

function loadColumn(encoding: Encoding): Promise<Column> {
  const loading =
    columns.get(encoding) ?? TABLES[encoding]().then((table) => runs.addColumn(tokenizerOf(table.default)));
  columns.set(encoding, loading);
  return loading;
}

function counterOf(column: Column): CountTokens {
  return (text) => runs.count(text, column, column)[0];
}

/** An exact token counter. Special tokens such as `<|endoftext|>` are counted as the text that they are. */
export async function loadCounter(encoding: Encoding = "o200k_base"): Promise<CountTokens> {
  return counterOf(await loadColumn(encoding));
}

export async function loadCounters(): Promise<Counters> {
  const [o200k, cl100k] = await Promise.all([loadColumn("o200k_base"), loadColumn("cl100k_base")]);
  const both = (text: string) => {
    const counts = runs.count(text, o200k, cl100k);
    return { o200k_base: counts[0], cl100k_base: counts[1] };
  };
  return { o200k_base: counterOf(o200k), cl100k_base: counterOf(cl100k), both, json: jsonCounter(both) };
}
