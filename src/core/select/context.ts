import { formatNumber, ToolregError } from "../model/index.js";
import { type Candidate, SelectionBuilder } from "./builder.js";
import type { ToolPool } from "./pool.js";
import type { Ranker, Ranking } from "./ranker.js";
import type { SelectOptions } from "./types.js";

const DEFAULT_MAX_TOOLS = 5;
/** Far more than anyone types. It bounds the work when a whole document is pasted in. */
const MAX_GOAL_LENGTH = 20_000;
/** Beyond the limit, for tools that are passed over because of their size or their dependencies. */
const SPARE_CANDIDATES = 60;
/** A match that scores less than `fair` gives way to a `related` tool, and one under `least` is not worth sending. */
const SCORE = { fair: 0.35, least: 0.05 };

/** One call to `select`, `suggest` or `refine`: what it may choose from, and within which limits. */
export class SelectionContext {
  readonly ranker: Ranker;
  readonly pool: ToolPool;
  readonly options: SelectOptions;
  readonly notes: string[] = [];

  constructor(ranker: Ranker, pool: ToolPool, options: SelectOptions) {
    for (const limit of ["maxTools", "maxTokens"] as const) {
      const value = options[limit];
      if (value !== undefined && !(value >= 0 && Math.floor(value) === value)) {
        throw new ToolregError(`${limit} is ${String(value)}.`, "Give a whole number from 0 up.");
      }
    }
    this.ranker = ranker;
    this.pool = pool;
    this.options = options;
  }

  rank(goal: string): Promise<Ranking> {
    if (goal.length > MAX_GOAL_LENGTH)
      this.notes.push(`Only the first ${formatNumber(MAX_GOAL_LENGTH)} characters were read.`);
    return this.ranker.rank(goal.slice(0, MAX_GOAL_LENGTH), this.pool, this.depth);
  }

  get depth(): number {
    return (this.options.maxTools ?? DEFAULT_MAX_TOOLS) + SPARE_CANDIDATES;
  }

  /** Starts with the core tools. Without a limit of the caller's, there is room for `wanted` tools beside them. */
  builder(wanted: number): SelectionBuilder {
    const maxTools = this.options.maxTools ?? this.pool.coreSize + Math.max(DEFAULT_MAX_TOOLS, wanted);
    const builder = new SelectionBuilder(this.pool, { maxTools, maxTokens: this.options.maxTokens });
    builder.reserveCore();
    return builder;
  }

  /** For tools to add to those that the model has. */
  builderBeside(held: Iterable<string>): SelectionBuilder {
    const { maxTools = DEFAULT_MAX_TOOLS, maxTokens } = this.options;
    return new SelectionBuilder(this.pool, { maxTools, maxTokens }, this.pool.find([...held]));
  }
}

/** Takes the fair matches, then the tools related to them, then the weak matches. */
export function fill(
  builder: SelectionBuilder,
  candidates: readonly (Candidate & { leads?: boolean; isSurplus?: boolean })[],
): void {
  const fair = candidates.filter(({ score, leads, isSurplus }) => leads || (score >= SCORE.fair && !isSurplus));
  for (const candidate of fair) builder.add(candidate);
  builder.addOrReport(fair.filter(({ leads }) => leads));
  builder.addRelated();
  for (const candidate of candidates) if (candidate.score >= SCORE.least) builder.add(candidate);
}

export function countLeaders({ candidates }: Ranking): number {
  return candidates.filter(({ leads }) => leads).length;
}
