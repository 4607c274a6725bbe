import type { Manifest, Tool } from "../model/index.js";
import type { Candidate } from "./builder.js";
import { combine } from "./combine.js";
import { LEAST_CONFIDENCE } from "./confidence.js";
import { effectOf, type Mood } from "./intent.js";
import type { ToolPool } from "./pool.js";
import { type Query, queryOf } from "./query.js";
import { Scorer } from "./scorer.js";
import { bestPositions, type Scores, scaleTo } from "./scores.js";
import { SemanticIndex, type Similarities } from "./semantic-index.js";
import { type Steps, splitSteps } from "./steps.js";
import type { Embedder, HistoryEvent } from "./types.js";
import { Vocabulary } from "./vocabulary.js";
import { contentWords } from "./words.js";

const DEPRECATED_PRIOR = 0.6;
/** What a tool's score is multiplied by when the query is a question. */
const QUESTION_PRIOR = { reads: 1, unknown: 0.9, writes: 0.6, destroys: 0.4 };
const MAX_TWINS = 3;

export interface Ranked extends Candidate {
  /** The step that the tool fits best, counted from 0. */
  step: number;
  /** Whether no tool fits that step better. */
  leads: boolean;
  /** Whether several better tools are described in the same words. */
  isSurplus?: boolean;
}

export interface Ranking extends Steps {
  /** The best first. */
  candidates: Ranked[];
  /** The steps that no tool fits. */
  unmatched: string[];
  /** From 0 to 1: whether any tool serves the goal. */
  confidence: number;
}

/** Ranks tools for a goal, so that each of its steps gets one. */
export class Ranker {
  readonly vocabulary: Vocabulary;
  readonly #tools: readonly Tool[];
  readonly #positions: ReadonlyMap<string, number>;
  readonly #scorer: Scorer;
  readonly #semantic: SemanticIndex | undefined;
  readonly #priors = new WeakMap<ToolPool, Record<Mood, Scores>>();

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

  /** The best `depth` tools; none if the goal is unlikely to be served. */
  async rank(goal: string, pool: ToolPool, depth: number): Promise<Ranking> {
    const { steps, queries } = this.#read(goal);
    const semantic = queries.length > 0 && pool.tools.size > 0 ? this.#semantic : undefined;
    const texts = queries.map(({ gist }) => gist);
    const similarities = await semantic?.compare(texts, this.#scorer.history.goals);
    const { candidates, unmatched, confidence } = this.#order(queries, pool, depth, similarities);
    // A tool that destroys something answers a question only if nothing fits it better.
    const asks = (step: number) => queries[queries.length > 1 ? step + 1 : 0]?.mood === "question";
    const safe = candidates.filter(({ tool, step, leads }) => leads || !asks(step) || effectOf(tool) !== "destroys");
    return { ...steps, unmatched, confidence, candidates: confidence < LEAST_CONFIDENCE ? [] : withTwinsLast(safe) };
  }

  /** As `rank`, without the embedder, and however weak the matches are. */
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
    const [whole, ...parts] = queries.map((query, q) =>
      this.#scorer.score(query, this.#priorsIn(pool)[query.mood], similar?.[q]),
    );
    if (!whole) return { candidates: [], unmatched: [], confidence: 0 };
    const fits = parts.length > 0 ? parts : [whole];
    const { scores, steps, leaders } = combine(whole, fits, this.vocabulary);
    const candidates = bestPositions(scaleTo(scores, 1), depth).map((i) => {
      const step = steps[i] as number;
      const own = (fits[step]?.scores[i] ?? 0) > 0 && parts.length > 0;
      const reason = () => (own ? `step ${step + 1}: ${fits[step]?.reason(i)}` : whole.reason(i));
      return { tool: this.#tools[i] as Tool, score: scores[i] as number, step, leads: leaders.includes(i), reason };
    });
    const unmatched = parts.filter((_, step) => leaders[step] === undefined).map(({ query }) => query.text);
    return { candidates, unmatched, confidence: Math.max(...[whole, ...parts].map((fit) => fit.confidence())) };
  }

  #priorsIn(pool: ToolPool): Record<Mood, Scores> {
    let priors = this.#priors.get(pool);
    if (!priors) {
      const priorFor = (mood: Mood) =>
        Float32Array.from(this.#tools, (tool) => {
          const fit = mood === "question" ? QUESTION_PRIOR[effectOf(tool) ?? "unknown"] : 1;
          return pool.tools.has(tool.tool_id) ? fit * (tool.stability === "deprecated" ? DEPRECATED_PRIOR : 1) : 0;
        });
      priors = { question: priorFor("question"), command: priorFor("command") };
      this.#priors.set(pool, priors);
    }
    return priors;
  }
}

/** The same tool of several servers, or one under several names, gets three places before other tools get theirs. */
function withTwinsLast(ranked: Ranked[]): Ranked[] {
  const counts = new Map<string, number>();
  const isSurplus = ({ tool: { tool_id, description }, leads }: Ranked) => {
    const text = contentWords(description.slice(0, 200)).join(" ") || tool_id;
    counts.set(text, (counts.get(text) ?? 0) + 1);
    return !leads && (counts.get(text) as number) > MAX_TWINS;
  };
  const surplus = new Set(ranked.filter(isSurplus));
  return [...ranked.filter((one) => !surplus.has(one)), ...[...surplus].map((one) => ({ ...one, isSurplus: true }))];
}
