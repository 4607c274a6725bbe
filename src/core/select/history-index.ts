import type { Tool } from "../model/index.js";
import { type Postings, postingsOf } from "./postings.js";
import { isInformative, type Query, queryOf } from "./query.js";
import type { Scores } from "./scores.js";
import { WordIndex } from "./word-index.js";
import { allWords, contentWords, stem } from "./words.js";

/** What an outcome still counts after one more for the same goal and tool. */
const DECAY = 0.8;
/** What a word of a recorded goal weighs. A power of two, so that it can be taken back exactly. */
const WORD_WEIGHT = 0.5;
const LENGTH_PENALTY = 0.5;
/** A precedent counts by its cosine to this power, so only a goal that is nearly the same counts much. */
const SIMILARITY = { power: 4, least: 0.3 };
/** The start of a goal says what it is about; the rest is mostly pasted material. */
const MAX_GOAL_LENGTH = 2000;
/** For each tool, how many of its latest goals are embedded, and how many of its latest co-occurrences are kept. */
const RECENT = { goals: 20, cooccurrences: 200 };

/** One goal that was recorded, perhaps many times, with how each tool fared. */
type Case = Map<number, { net: number; total: number }>;

/** What the history says about the tools. It takes in one event at a time, so recording never rebuilds anything. */
export class HistoryIndex {
  /** 1 for each tool that has succeeded. */
  readonly experienced: Scores;
  /** The latest goals that each tool succeeded for. */
  readonly goals = new Map<number, string[]>();
  readonly #tools: readonly Tool[];
  readonly #catalog: WordIndex;
  readonly #index: WordIndex;
  readonly #lengths: Scores;
  readonly #cases: Case[] = [];
  readonly #caseByWords = new Map<string, Case>();
  /** Here the postings list cases, with the weights of unit vectors. */
  readonly #casesByTerm = new Map<string, Postings>();
  readonly #cooccurrences = new Map<number, (readonly number[])[]>();

  /** `catalog` says which words are rare. */
  constructor(tools: readonly Tool[], catalog: WordIndex) {
    const toolCount = tools.length;
    this.#tools = tools;
    this.#catalog = catalog;
    this.#index = new WordIndex(toolCount, () => this.#lengthScale());
    this.#lengths = new Float32Array(toolCount);
    this.experienced = new Float32Array(toolCount);
  }

  get isEmpty(): boolean {
    return this.#cases.length === 0;
  }

  learn(wholeGoal: string, tools: readonly number[], success: boolean): void {
    if (tools.length === 0) return;
    const goal = wholeGoal.slice(0, MAX_GOAL_LENGTH);
    const words = contentWords(goal);
    const outcomes = this.#caseFor(goal, words);
    for (const tool of tools) {
      const before = outcomes.get(tool) ?? { net: 0, total: 0 };
      const net = DECAY * before.net + (success ? 1 : -1);
      outcomes.set(tool, { net, total: DECAY * before.total + 1 });
      // A goal's words count once however often it comes, and only while the tool mostly succeeds for it.
      const [was, is] = [before.net > 0, net > 0];
      if (was !== is && words.length > 0) this.#credit(tool, goal, words, is);
      if (success && tools.length > 1) keepRecent(this.#cooccurrences, tool, tools, RECENT.cooccurrences);
    }
  }

  knows(word: string): boolean {
    return !this.isEmpty && this.#index.knows(word);
  }

  /** Scores the tools that have succeeded, by their own words and those of their goals. */
  score(query: Query): Scores {
    return this.#index.score(query, isInformative);
  }

  /** From -1 to 1: how each tool fared for goals that were nearly this one. */
  precedents(query: Query): Scores {
    const similarity = new Float32Array(this.#cases.length);
    for (const [term, weight] of this.#unitVector(query)) {
      this.#casesByTerm.get(term)?.visit((i, share) => {
        similarity[i] = (similarity[i] as number) + weight * share;
      });
    }
    const verdicts = new Float32Array(this.experienced.length);
    for (let i = 0; i < similarity.length; i++) {
      const cosine = similarity[i] as number;
      if (cosine < SIMILARITY.least) continue;
      for (const [tool, { net, total }] of this.#cases[i] as Case) {
        // Additive smoothing, so that a single outcome is not taken as certain.
        const verdict = (cosine ** SIMILARITY.power * net) / (total + 0.5);
        if (Math.abs(verdict) > Math.abs(verdicts[tool] as number)) verdicts[tool] = verdict;
      }
    }
    return verdicts;
  }

  /** How often each other tool took part when `tool` succeeded together with others. */
  usedWith(tool: number): Map<number, number> {
    const counts = new Map<number, number>();
    for (const other of this.#cooccurrences.get(tool)?.flat() ?? []) counts.set(other, (counts.get(other) ?? 0) + 1);
    counts.delete(tool);
    return counts;
  }

  /** In a long history any word turns up by chance, so each counts for less. */
  #lengthScale(): Scores {
    const sum = (values: Scores) => values.reduce((total, value) => total + value, 0);
    const usual = sum(this.#lengths) / sum(this.experienced) || 1;
    return this.#lengths.map((length) => 1 / (1 - LENGTH_PENALTY + (LENGTH_PENALTY * length) / usual));
  }

  #credit(tool: number, goal: string, words: readonly string[], isEarned: boolean): void {
    if (!this.goals.has(tool)) {
      // Pooled with the tool's own words, a goal's words that only repeat them add little.
      const { tool_id, description } = this.#tools[tool] as Tool;
      for (const word of contentWords(`${tool_id} ${tool_id} ${description}`)) this.#index.add(tool, word, 1);
    }
    const sign = isEarned ? 1 : -1;
    for (const word of words) this.#index.add(tool, word, sign * WORD_WEIGHT);
    this.#lengths[tool] = (this.#lengths[tool] as number) + sign * words.length;
    this.experienced[tool] = (this.#lengths[tool] as number) > 0 ? 1 : 0;
    const kept = this.goals.get(tool) ?? [];
    const goals = isEarned ? [...kept, goal] : kept.filter((other) => contentWords(other).join() !== words.join());
    // A new list, so that whoever embedded the old one can tell.
    this.goals.set(tool, goals.slice(-RECENT.goals));
  }

  #caseFor(goal: string, words: readonly string[]): Case {
    const key = words.join(" ") || verbatim(goal);
    const known = this.#caseByWords.get(key);
    if (known) return known;
    const fresh: Case = new Map();
    const vector = this.#unitVector(queryOf(goal));
    for (const [term, weight] of vector) postingsOf(this.#casesByTerm, term).add(this.#cases.length, weight);
    this.#cases.push(fresh);
    this.#caseByWords.set(key, fresh);
    return fresh;
  }

  #unitVector({ text, words }: Query): (readonly [term: string, weight: number])[] {
    if (words.size === 0) return [[verbatim(text), 1]];
    const vector = [...words].map(([word, weight]) => [stem(word), weight * this.#catalog.idfOf(word)] as const);
    const length = Math.hypot(...vector.map(([, weight]) => weight));
    return vector.map(([term, weight]) => [term, weight / length]);
  }
}

/** A goal made only of stop words, such as "who am I", matches only the same text. */
function verbatim(goal: string): string {
  return `"${allWords(goal).join(" ")}"`;
}

function keepRecent<T>(lists: Map<number, T[]>, key: number, item: T, most: number): void {
  const list = lists.get(key) ?? [];
  if (list.push(item) > most) list.shift();
  lists.set(key, list);
}
