import { formatNumber, ToolregError } from "../model/index.js";
import { Basket, type Candidate } from "./basket.js";
import type { Offer } from "./offer.js";
import type { Ranker, Ranking } from "./ranker.js";
import type { SelectOptions } from "./types.js";

const DEFAULT_MAX_TOOLS = 5;
/** Far more than anyone types. It bounds the work when a whole document is pasted in. */
const LONGEST_GOAL = 20_000;
/** Beyond the limit, for tools that are passed over because of their size or their dependencies. */
const SPARE_CANDIDATES = 60;
/** A match that scores less than `fair` gives way to a `related` tool, and one under `least` is not worth sending. */
const SCORE = { fair: 0.35, least: 0.05 };

/** One call to `select`, `suggest` or `refine`: what it may choose from, and within which limits. */
export class Request {
  readonly ranker: Ranker;
  readonly offer: Offer;
  readonly options: SelectOptions;
  readonly notes: string[] = [];

  constructor(ranker: Ranker, offer: Offer, options: SelectOptions) {
    for (const limit of ["maxTools", "maxTokens"] as const) {
      const value = options[limit];
      if (value !== undefined && !(value >= 0 && Math.floor(value) === value)) {
        throw new ToolregError(`${limit} is ${String(value)}.`, "Give a whole number from 0 up.");
      }
    }
    this.ranker = ranker;
    this.offer = offer;
    this.options = options;
  }

  rank(goal: string): Promise<Ranking> {
    if (goal.length > LONGEST_GOAL)
      this.notes.push(`Only the first ${formatNumber(LONGEST_GOAL)} characters were read.`);
    return this.ranker.rank(goal.slice(0, LONGEST_GOAL), this.offer, this.depth);
  }

  get depth(): number {
    return (this.options.maxTools ?? DEFAULT_MAX_TOOLS) + SPARE_CANDIDATES;
  }

  /** Starts with the core tools. Without a limit of the caller's, there is room for `wanted` tools beside them. */
  basket(wanted: number): Basket {
    const maxTools = this.options.maxTools ?? this.offer.coreSize + Math.max(DEFAULT_MAX_TOOLS, wanted);
    const basket = new Basket(this.offer, { maxTools, maxTokens: this.options.maxTokens });
    basket.reserveCore();
    return basket;
  }

  /** For tools to add to those that the model has. */
  basketBeside(held: Iterable<string>): Basket {
    const { maxTools = DEFAULT_MAX_TOOLS, maxTokens } = this.options;
    return new Basket(this.offer, { maxTools, maxTokens }, this.offer.find([...held]));
  }
}

/** Takes the fair matches, then the tools related to them, then the weak matches. */
export function fill(basket: Basket, candidates: readonly (Candidate & { leads?: boolean })[]): void {
  const fair = candidates.filter(({ score, leads }) => leads || score >= SCORE.fair);
  for (const candidate of fair) basket.add(candidate);
  basket.insist(fair.filter(({ leads }) => leads));
  basket.addRelated();
  for (const candidate of candidates) if (candidate.score >= SCORE.least) basket.add(candidate);
}

export function countLeaders({ candidates }: Ranking): number {
  return candidates.filter(({ leads }) => leads).length;
}
