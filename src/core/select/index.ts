import type { Manifest, Tool } from "../model/index.js";
import { canonicalJson, helpPrefix, listWords, ToolregError, withoutUndefined } from "../model/index.js";
import { analyseGoal } from "./analysis.js";
import { type Basket, roundScore } from "./basket.js";
import { findByCapability } from "./capability.js";
import { checkedEvent } from "./event.js";
import { Offer } from "./offer.js";
import { Ranker, type Ranking } from "./ranker.js";
import { Recent } from "./recent.js";
import { refineSelection } from "./refine.js";
import { countLeaders, fill, Request } from "./request.js";
import { suggestTools } from "./suggest.js";
import type {
  CapabilityQuery,
  HistoryEvent,
  RefineOptions,
  SelectedTool,
  Selection,
  SelectOptions,
  SelectorOptions,
  SuggestOptions,
} from "./types.js";

export { type Miss, type StrategyScore, scoreStrategies } from "./evaluation/index.js";
export { checkedEvent, eventProblem } from "./event.js";
export type * from "./types.js";
export type { Embedder, HistoryEvent, Selection } from "./types.js";

/** What the caches hold: selections, for goals up to a length, and the tools that each filter leaves. */
const CACHED = { selections: 500, keyLength: 4000, offers: 16 };

/** Picks from `tools`, which are the manifest's tools that a model may see. The index is built on first use. */
export class Selector {
  readonly history: HistoryEvent[] = [];
  readonly #manifest: Manifest;
  readonly #tools: readonly Tool[];
  readonly #offer: Offer;
  readonly #options: SelectorOptions;
  readonly #offers = new Recent<Offer>(CACHED.offers);
  #selections = new Recent<Selection>(CACHED.selections);
  #built: Ranker | undefined;

  constructor(manifest: Manifest, tools: readonly Tool[], options: SelectorOptions = {}) {
    if (options.embedder !== undefined && typeof options.embedder !== "function") {
      throw new ToolregError("The embedder is not a function.", "Give a function from texts to vectors.");
    }
    this.#manifest = manifest;
    this.#tools = tools;
    this.#offer = new Offer(manifest, tools);
    this.#options = options;
    for (const event of options.history ?? []) this.history.push(checkedEvent(event));
  }

  async select(goal: string, options: SelectOptions = {}): Promise<Selection> {
    const key = canonicalJson([checkedGoal(goal), options]);
    // `record` replaces the cache, so an answer that was under way then goes into the old one.
    const cache = this.#selections;
    let selection = cache.get(key);
    if (!selection) {
      const request = this.#open(options);
      const ranking = await request.rank(goal);
      const basket = request.basket(countLeaders(ranking));
      fill(basket, ranking.candidates);
      selection = this.#answer(goal, request, ranking, basket);
      if (key.length <= CACHED.keyLength) cache.set(key, selection);
    }
    return structuredClone(selection);
  }

  async suggest(goal: string, { current, trace, requested, ...options }: SuggestOptions = {}): Promise<Selection> {
    const request = this.#open(options);
    const ranking = await request.rank(checkedGoal(goal));
    return this.#answer(goal, request, ranking, suggestTools(request, ranking, { current, trace, requested }));
  }

  async refine(selection: Selection, options: RefineOptions = {}): Promise<Selection> {
    if (typeof selection?.goal !== "string" || !Array.isArray(selection.tools)) {
      throw new ToolregError("There is no selection to refine.", "Give what select returned, once it is awaited.");
    }
    const open = (bounds: SelectOptions) => this.#open(bounds);
    const { request, ranking, basket } = await refineSelection(this.#manifest, open, selection, options);
    return this.#answer(selection.goal, request, ranking, basket);
  }

  byCapability(query: CapabilityQuery = {}): SelectedTool[] {
    return findByCapability(this.#manifest, this.#tools, this.#ranker.vocabulary, query);
  }

  record(event: HistoryEvent): void {
    const checked = checkedEvent(event);
    this.history.push(checked);
    this.#built?.learn(checked);
    this.#selections = new Recent(CACHED.selections);
    this.#options.onRecord?.(checked);
  }

  /** The best matches by words alone, without limits, core tools or dependencies. */
  search(text: string, limit: number): { tool_id: string; score: number }[] {
    const found = this.#ranker.rankByWords(text.slice(0, CACHED.keyLength), this.#offer, limit);
    return found.map(({ tool, score }) => ({ tool_id: tool.tool_id, score: roundScore(score) }));
  }

  get #ranker(): Ranker {
    if (!this.#built) {
      this.#built = new Ranker(this.#manifest, this.#tools, this.#options.embedder);
      for (const event of this.history) this.#built.learn(event);
    }
    return this.#built;
  }

  #open(options: SelectOptions): Request {
    const { maxTools: _tools, maxTokens: _tokens, ...filter } = options;
    const key = canonicalJson(filter);
    const offer =
      key === "{}" ? this.#offer : (this.#offers.get(key) ?? this.#offers.set(key, this.#offer.narrowedBy(filter)));
    return new Request(this.#ranker, offer, structuredClone(withoutUndefined(options)));
  }

  #answer(goal: string, { notes, options, offer }: Request, ranking: Ranking, basket: Basket): Selection {
    const tools = basket.contents();
    const matched = ranking.candidates.length > 0 || tools.some(({ score }) => score > 0);
    const help = `${helpPrefix(this.#manifest)}help`;
    const subject = offer.tools.size < this.#tools.length ? "No tool that the filter allows" : "No tool";
    const misses = matched
      ? ranking.unmatched.map((step) => `${subject} matches the step ${JSON.stringify(step)}.`)
      : [`${subject} matches the goal. A model can look for one with the ${help} tool.`];
    const blocked =
      offer.blocked.length > 0 ? [`Left out for want of a dependency: ${listWords(offer.blocked, 5)}.`] : [];
    return {
      goal,
      analysis: analyseGoal(ranking, this.#ranker.vocabulary),
      tools,
      tokens: basket.tokens,
      matched,
      ...(matched ? {} : { fallback: help }),
      notes: [...notes, ...misses, ...blocked, ...basket.notes],
      options,
    };
  }
}

function checkedGoal(goal: unknown): string {
  if (typeof goal === "string") return goal;
  throw new ToolregError("The goal is not a string.", "Give the user's request as text.");
}
