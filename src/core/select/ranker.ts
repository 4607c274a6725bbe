import type { Manifest, Tool } from "../model/index.js";
import type { Candidate } from "./basket.js";
import { combine } from "./combine.js";
import { Evidence } from "./evidence.js";
import { Meaning, type Similarities } from "./meaning.js";
import type { Offer } from "./offer.js";
import { type Query, queryOf } from "./query.js";
import { bestPositions, type Scores, scaleTo } from "./scores.js";
import { type Steps, splitSteps } from "./steps.js";
import type { Embedder, HistoryEvent } from "./types.js";
import { Vocabulary } from "./vocabulary.js";

const DEPRECATED_STANDING = 0.7;

export interface Ranked extends Candidate {
  /** The step that the tool fits best, counted from 0. */
  step: number;
  /** Whether no tool fits that step better. */
  leads: boolean;
}

export interface Ranking extends Steps {
  /** The best first. */
  candidates: Ranked[];
  /** The steps that no tool fits. */
  unmatched: string[];
}

/** Ranks tools for a goal, so that each of its steps gets one. */
export class Ranker {
  readonly vocabulary: Vocabulary;
  readonly #tools: readonly Tool[];
  readonly #positions: ReadonlyMap<string, number>;
  readonly #evidence: Evidence;
  readonly #meaning: Meaning | undefined;
  readonly #standings = new WeakMap<Offer, Scores>();

  constructor(manifest: Manifest, tools: readonly Tool[], embedder?: Embedder) {
    this.vocabulary = new Vocabulary(manifest, tools);
    this.#tools = tools;
    this.#positions = new Map(tools.map((tool, i) => [tool.tool_id, i]));
    this.#evidence = new Evidence(manifest, tools, this.vocabulary);
    this.#meaning = embedder && new Meaning(embedder, tools);
  }

  /** Tools that are gone, or out of bounds, are passed over. */
  learn({ goal, tools, success = true }: HistoryEvent): void {
    const positions = tools.flatMap((id) => this.#positions.get(id) ?? []);
    this.#evidence.learning.learn(goal, positions, success);
  }

  /** How often each tool succeeded together with `tool`. */
  companionsOf(tool: Tool): [Tool, number][] {
    const counts = this.#evidence.learning.companionsOf(this.#positions.get(tool.tool_id) as number);
    return [...counts].map(([i, count]) => [this.#tools[i] as Tool, count]);
  }

  /** The best `depth` tools. */
  async rank(goal: string, offer: Offer, depth: number): Promise<Ranking> {
    const { steps, queries } = this.#read(goal);
    const meaning = queries.length > 0 && offer.tools.size > 0 ? this.#meaning : undefined;
    const texts = queries.map(({ text }) => text);
    const similarities = await meaning?.compare(texts, this.#evidence.learning.goals);
    return { ...steps, ...this.#order(queries, offer, depth, similarities) };
  }

  /** As `rank`, without the embedder. */
  rankByWords(goal: string, offer: Offer, depth: number): Ranked[] {
    return this.#order(this.#read(goal).queries, offer, depth).candidates;
  }

  /** The first query is the whole goal, less what it forbids. The steps follow if there are several. */
  #read(goal: string): { steps: Steps; queries: Query[] } {
    const { steps, prohibitions } = splitSteps(goal, this.vocabulary);
    const whole = prohibitions.length > 0 && steps.length > 0 ? steps.join(". ") : goal;
    const texts = goal.trim() === "" ? [] : [whole, ...(steps.length > 1 ? steps : [])];
    return { steps: { steps, prohibitions }, queries: texts.map(queryOf) };
  }

  #order(queries: Query[], offer: Offer, depth: number, similar?: Similarities[]): Omit<Ranking, keyof Steps> {
    const standings = this.#standingsIn(offer);
    const [whole, ...parts] = queries.map((query, q) => this.#evidence.weigh(query, standings, similar?.[q]));
    if (!whole) return { candidates: [], unmatched: [] };
    const fits = parts.length > 0 ? parts : [whole];
    const { scores, steps, leaders } = combine(whole, fits, this.vocabulary);
    const candidates = bestPositions(scaleTo(scores, 1), depth).map((i) => {
      const step = steps[i] as number;
      const own = (fits[step]?.scores[i] ?? 0) > 0 && parts.length > 0;
      const reason = () => (own ? `step ${step + 1}: ${fits[step]?.reason(i)}` : whole.reason(i));
      return { tool: this.#tools[i] as Tool, score: scores[i] as number, step, leads: leaders.includes(i), reason };
    });
    const unmatched = parts.filter((_, step) => leaders[step] === undefined).map(({ query }) => query.text);
    return { candidates, unmatched };
  }

  #standingsIn(offer: Offer): Scores {
    let standings = this.#standings.get(offer);
    if (!standings) {
      const worth = (tool: Tool) => (tool.stability === "deprecated" ? DEPRECATED_STANDING : 1);
      standings = Float32Array.from(this.#tools, (tool) => (offer.tools.has(tool.tool_id) ? worth(tool) : 0));
      this.#standings.set(offer, standings);
    }
    return standings;
  }
}
