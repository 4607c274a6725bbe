import type { Manifest, Tool } from "../model/index.js";
import { canonicalJson, helpPrefix, listWords, ToolregError, withoutUndefined } from "../model/index.js";
import { analyseGoal } from "./analysis.js";
import { roundScore, type SelectionBuilder } from "./builder.js";
import { findByCapability } from "./capability.js";
import { countLeaders, fill, SelectionContext } from "./context.js";
import { checkedEvent } from "./event.js";
import { LruCache } from "./lru-cache.js";
import { ToolPool } from "./pool.js";
import { Ranker, type Ranking } from "./ranker.js";
import { refineSelection } from "./refine.js";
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

/** What the caches hold: selections, for goals up to a length, and the tools that each filter leaves. */
const CACHED = { selections: 500, keyLength: 4000, pools: 16 };

const KEPT_EVENTS = 100_000;

/** Picks from `tools`, which are the manifest's tools that a model may see. The index is built on first use. */
export class Selector {
  readonly history: HistoryEvent[] = [];
  readonly #manifest: Manifest;
  readonly #tools: readonly Tool[];
  readonly #pool: ToolPool;
  readonly #options: SelectorOptions;
  readonly #pools = new LruCache<ToolPool>(CACHED.pools);
  #selections = new LruCache<Selection>(CACHED.selections);
  #built: Ranker | undefined;

  constructor(manifest: Manifest, tools: readonly Tool[], options: SelectorOptions = {}) {
    if (options.embedder !== undefined && typeof options.embedder !== "function") {
      throw new ToolregError("The embedder is not a function.", "Give a function from texts to vectors.");
    }
    this.#manifest = manifest;
    this.#tools = tools;
    this.#pool = new ToolPool(manifest, tools);
    this.#options = options;
    for (const event of options.history ?? []) this.history.push(checkedEvent(event));
  }

  async select(goal: string, options: SelectOptions = {}): Promise<Selection> {
    const key = canonicalJson([checkedGoal(goal), options]);
    // `record` replaces the cache, so an answer that was under way then goes into the old one.
    const cache = this.#selections;
    let selection = cache.get(key);
    if (!selection) {
      const context = this.#open(options);
      const ranking = await context.rank(goal);
      const builder = context.builder(countLeaders(ranking));
      fill(builder, ranking.candidates);
      selection = this.#answer(goal, context, ranking, builder);
      if (key.length <= CACHED.keyLength) cache.set(key, selection);
    }
    return structuredClone(selection);
  }

  async suggest(goal: string, { current, trace, requested, ...options }: SuggestOptions = {}): Promise<Selection> {
    const context = this.#open(options);
    const ranking = await context.rank(checkedGoal(goal));
    return this.#answer(goal, context, ranking, suggestTools(context, ranking, { current, trace, requested }));
  }

  async refine(selection: Selection, options: RefineOptions = {}): Promise<Selection> {
    if (typeof selection?.goal !== "string" || !Array.isArray(selection.tools)) {
      throw new ToolregError("There is no selection to refine.", "Give what select returned, once it is awaited.");
    }
    const open = (bounds: SelectOptions) => this.#open(bounds);
    const { context, ranking, builder } = await refineSelection(this.#manifest, open, selection, options);
    return this.#answer(selection.goal, context, ranking, builder);
  }

  byCapability(query: CapabilityQuery = {}): SelectedTool[] {
    return findByCapability(this.#manifest, this.#tools, this.#ranker.vocabulary, query);
  }

  record(event: HistoryEvent): void {
    const checked = checkedEvent(event);
    // A server may record for months. The list only serves to build a ranker, for which the latest events will do.
    if (this.history.push(checked) > 2 * KEPT_EVENTS) this.history.splice(0, this.history.length - KEPT_EVENTS);
    this.#built?.learn(checked);
    this.#selections = new LruCache(CACHED.selections);
    this.#options.onRecord?.(checked);
  }

  /** The best matches by words alone, without limits, core tools or dependencies. */
  search(text: string, limit: number): { tool_id: string; score: number }[] {
    const found = this.#ranker.rankByWords(text.slice(0, CACHED.keyLength), this.#pool, limit);
    return found.map(({ tool, score }) => ({ tool_id: tool.tool_id, score: roundScore(score) }));
  }

  get #ranker(): Ranker {
    if (!this.#built) {
      this.#built = new Ranker(this.#manifest, this.#tools, this.#options.embedder);
      for (const event of this.history) this.#built.learn(event);
    }
    return this.#built;
  }

  #open(options: SelectOptions): SelectionContext {
    const { maxTools: _tools, maxTokens: _tokens, ...filter } = options;
    const key = canonicalJson(filter);
    const pool =
      key === "{}" ? this.#pool : (this.#pools.get(key) ?? this.#pools.set(key, this.#pool.narrowedBy(filter)));
    return new SelectionContext(this.#ranker, pool, structuredClone(withoutUndefined(options)));
  }

  #answer(
    goal: string,
    { notes, options, pool }: SelectionContext,
    ranking: Ranking,
    builder: SelectionBuilder,
  ): Selection {
    const tools = builder.contents();
    const matched = ranking.candidates.length > 0 || tools.some(({ score }) => score > 0);
    const help = `${helpPrefix(this.#manifest)}help`;
    const subject = pool.tools.size < this.#tools.length ? "No tool that the filter allows" : "No tool";
    const misses = matched
      ? ranking.unmatched.map((step) => `${subject} matches the step ${JSON.stringify(step)}.`)
      : [`${subject} matches the goal. A model can look for one with the ${help} tool.`];
    const blocked =
      pool.blocked.length > 0 ? [`Left out for want of a dependency: ${listWords(pool.blocked, 5)}.`] : [];
    return {
      goal,
      analysis: analyseGoal(ranking, this.#ranker.vocabulary),
      tools,
      tokens: builder.tokens,
      confidence: roundScore(ranking.confidence),
      matched,
      ...(matched ? {} : { fallback: help }),
      notes: [...notes, ...misses, ...blocked, ...builder.notes],
      options,
    };
  }
}

function checkedGoal(goal: unknown): string {
  if (typeof goal === "string") return goal;
  throw new ToolregError("The goal is not a string.", "Give the user's request as text.");
}
