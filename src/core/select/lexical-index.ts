import { groupOf, type Manifest, type Tool } from "../model/index.js";
import { actionKey } from "./actions.js";
import { parametersOf } from "./parameters.js";
import { type Postings, postingsOf } from "./postings.js";
import { isInformative, type Query } from "./query.js";
import { type Scores, scaleTo } from "./scores.js";
import { labelsOf, type Vocabulary } from "./vocabulary.js";
import { WordIndex } from "./word-index.js";
import { contentWords, isNumber, joinedWords, stem } from "./words.js";

/** What a word weighs in each part of a tool. */
const FIELDS: [weight: number, texts: (tool: Tool, manifest: Manifest) => readonly (string | undefined)[]][] = [
  [2, (tool) => [tool.tool_id]],
  [1, (tool) => [tool.title, tool.summary, tool.description]],
  [1, (tool) => [tool.usage]],
  [1, (tool) => tool.goals ?? []],
  [1, (tool) => parametersOf(tool.input_schema).values],
  [0.6, (tool, manifest) => [...labelsOf(manifest, tool), tool.output_type]],
  [0.6, (tool) => parametersOf(tool.input_schema).names],
  [0.35, (tool) => parametersOf(tool.input_schema).descriptions],
];

/** BM25's b: how far a long text's words count for less. */
const LENGTH_PENALTY = 0.4;
/** The gain for a tool whose whole name is in the query, and for one that does what the query's verb says. */
const GAIN = { name: 0.5, action: 0.2 };
/** How strongly a tool loses when its server as a whole fits the query less well than another does. */
const ORIGIN_POWER = 0.7;

/** Scores tools by the words that their authors gave them. */
export class LexicalIndex {
  readonly index: WordIndex;
  readonly #vocabulary: Vocabulary;
  /** For each stem, its share of each name that holds it. */
  readonly #names = new Map<string, Postings>();
  readonly #actions = new Map<string, Postings>();
  /** Each tool's origin, as a number from `#clusters`. */
  readonly #clusterOf: Uint32Array;
  readonly #clusters = new Map<string, number>();
  /** Scratch space for `score`. */
  readonly #shares: Scores;

  constructor(manifest: Manifest, tools: readonly Tool[], vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary;
    this.#shares = new Float32Array(tools.length);
    this.index = indexFields(manifest, tools);
    this.#clusterOf = Uint32Array.from(tools, (tool) => {
      const name = originOf(manifest, tool);
      if (!this.#clusters.has(name)) this.#clusters.set(name, this.#clusters.size);
      return this.#clusters.get(name) as number;
    });
    for (const [i, tool] of tools.entries()) {
      const words = contentWords(tool.tool_id);
      const total = words.reduce((sum, word) => sum + this.index.idfOf(word), 0);
      for (const word of words) postingsOf(this.#names, stem(word)).add(i, this.index.idfOf(word) / total);
      for (const action of vocabulary.actionsOf(tool)) postingsOf(this.#actions, action).add(i, 1);
    }
  }

  score(query: Query): Scores {
    const informs = (word: string) => isInformative(word) || (this.#names.has(stem(word)) && !isNumber(word));
    const scores = this.index.score(query, informs);
    const shares = this.#shares.fill(0);
    for (const word of query.words.keys()) {
      this.#names.get(stem(word))?.visit((i, share) => {
        shares[i] = (shares[i] as number) + share;
      });
    }
    for (let i = 0; i < scores.length; i++) {
      const share = shares[i] as number;
      if (share > 0) scores[i] = (scores[i] as number) * (1 + GAIN.name * share * share);
    }
    if (this.#clusters.size > 1) {
      const fits = scaleTo(this.index.scoreClusters(query, this.#clusterOf, this.#clusters.size), 1).map(
        (fit) => fit ** ORIGIN_POWER,
      );
      for (let i = 0; i < scores.length; i++)
        scores[i] = (scores[i] as number) * (fits[this.#clusterOf[i] as number] as number);
    }
    const verb = this.#vocabulary.actionIn(query.text);
    const matching = verb === undefined ? undefined : this.#actions.get(actionKey(verb));
    for (const i of matching?.tools ?? []) scores[i] = (scores[i] as number) * (1 + GAIN.action);
    return scores;
  }

  /** How much of a tool's name is in the query, from 0 to 1. */
  nameShare(query: Query, tool: number): number {
    return [...query.words.keys()].reduce((sum, word) => sum + (this.#names.get(stem(word))?.weightOf(tool) ?? 0), 0);
  }
}

/** The server or source that a tool came with, as far as its group or its prefix shows. */
function originOf(manifest: Manifest, tool: Tool): string {
  const ownName = tool.binding?.name;
  return (
    groupOf(manifest, tool) ?? (ownName && tool.tool_id.endsWith(ownName) ? tool.tool_id.slice(0, -ownName.length) : "")
  );
}

/** BM25F: each field's words are weighed against that field's usual length, and then pooled. */
function indexFields(manifest: Manifest, tools: readonly Tool[]): WordIndex {
  const fields = FIELDS.map(([weight, textsOf]) => {
    const texts = tools.map((tool) => textsOf(tool, manifest).join("\n"));
    const words = texts.map(contentWords);
    const lengths = words.map(({ length }) => length).filter((length) => length > 0);
    return { weight, texts, words, usual: lengths.reduce((sum, length) => sum + length, 0) / lengths.length || 1 };
  });
  const index = new WordIndex(tools.length);
  for (const i of tools.keys()) {
    const pooled = new Map<string, number>();
    for (const field of fields) {
      const words = field.words[i] as string[];
      const weight = field.weight / (1 - LENGTH_PENALTY + (LENGTH_PENALTY * words.length) / field.usual);
      for (const word of words) pooled.set(word, (pooled.get(word) ?? 0) + weight);
      for (const word of joinedWords(field.texts[i] as string)) index.addWhole(i, word, weight);
    }
    for (const [word, weight] of pooled) index.add(i, word, weight);
  }
  return index;
}
