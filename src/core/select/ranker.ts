import type { Manifest, Tool } from "../model/index.js";
import type { Candidate } from "./builder.js";
import { combine } from "./combine.js";
import type { ToolPool } from "./pool.js";
import { type Query, queryOf } from "./query.js";
import { Scorer } from "./scorer.js";
import { bestPositions, type Scores, scaleTo } from "./scores.js";
import { SemanticIndex, type Similarities } from "./semantic-index.js";
import { type Steps, splitSteps } from "./steps.js";
import type { Embedder, HistoryEvent } from "./types.js";
import { Vocabulary } from "./vocabulary.js";

const DEPRECATED_PRIOR = 0.7;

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
  readonly #scorer: Scorer;
  readonly #semantic: SemanticIndex | undefined;
  readonly #priors = new WeakMap<ToolPool, Scores>();

  constructor(manifest: Manifest, tools: readonly Tool[], embedder?: Embedder) {
    this.vocabulary = new Vocabulary(manifest, tools);
    this.#tools = tools;
    this.#positions = new Map(tools.map((tool, i) => [tool.tool_id, i]));
    this.#scorer = new Scorer(manifest, tools, this.vocabulary);
    this.#semantic = embedder && new SemanticIndex(embedder, tools);
  }

  /** Tools that are gone, or out of bounds, are passed over. */
  learn({ goal, tools, success = true }: HistoryEvent): void {
    const positions = tools.flatMap((id) => this.#positions.get(id) ?? []);
    this.#scorer.history.learn(goal, positions, success);
  }

  /** How often each tool succeeded together with `tool`. */
  usedWith(tool: Tool): [Tool, number][] {
    const counts = this.#scorer.history.usedWith(this.#positions.get(tool.tool_id) as number);
    return [...counts].map(([i, count]) => [this.#tools[i] as Tool, count]);
  }

  /** The best `depth` tools. */
  async rank(goal: string, pool: ToolPool, depth: number): Promise<Ranking> {
    const { steps, queries } = this.#read(goal);
    const semantic = queries.length > 0 && pool.tools.size > 0 ? this.#semantic : undefined;
    const texts = queries.map(({ text }) => text);
    const similarities = await semantic?.compare(texts, this.#scorer.history.goals);
    return { ...steps, ...this.#order(queries, pool, depth, similarities) };
  }

  /** As `rank`, without the embedder. */
  rankByWords(goal: string, pool: ToolPool, depth: number): Ranked[] {
    return this.#order(this.#read(goal).queries, pool, depth).candidates;
  }

  /** The first query is the whole goal, less what it forbids. The steps follow if there are several. */
  #read(goal: string): { steps: Steps; queries: Query[] } {
    const { steps, prohibitions } = splitSteps(goal, this.vocabulary);
    const whole = prohibitions.length > 0 && steps.length > 0 ? steps.join(". ") : goal;
    const texts = goal.trim() === "" ? [] : [whole, ...(steps.length > 1 ? steps : [])];
    return { steps: { steps, prohibitions }, queries: texts.map(queryOf) };
  }

  #order(queries: Query[], pool: ToolPool, depth: number, similar?: Similarities[]): Omit<Ranking, keyof Steps> {
    const priors = this.#priorsIn(pool);
    const [whole, ...parts] = queries.map((query, q) => this.#scorer.score(query, priors, similar?.[q]));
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

  #priorsIn(pool: ToolPool): Scores {
    let priors = this.#priors.get(pool);
    if (!priors) {
      const boost = (tool: Tool) => (tool.stability === "deprecated" ? DEPRECATED_PRIOR : 1);
      priors = Float32Array.from(this.#tools, (tool) => (pool.tools.has(tool.tool_id) ? boost(tool) : 0));
      this.#priors.set(pool, priors);
    }
    return priors;
  }
}
