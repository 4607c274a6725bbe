import type { AnyPlugin, Filter, Manifest } from "../model/index.js";
import {
  type CountTokens,
  canonicalJson,
  LEVELS,
  type Level,
  PROMPT_MODES,
  type PromptMode,
  profileOf,
  ToolregError,
} from "../model/index.js";
import { fitPrompt, renderPrompt } from "../prompts/index.js";
import type {
  CapabilityQuery,
  HistoryEvent,
  RefineOptions,
  SelectedTool,
  Selection,
  SelectOptions,
  Selector,
  SelectorOptions,
  SuggestOptions,
} from "../select/index.js";
import { LruCache } from "../select/index.js";
import {
  type Target as AnyTarget,
  type AnyTargetName,
  availableTargets,
  type CallOptions,
  type ModelCall,
  makeBundle,
  type ResolvedCall,
  resolveCall,
  type TargetName,
} from "../targets/index.js";
import { changedBetween, type DiffSummary, summariseChanges, unknownVersion } from "./changes.js";
import { type Additions, withAdditions } from "./custom.js";
import { createHandler, type Handler, type HelpToolCall, type HelpToolReply } from "./handler.js";
import { Help, type HelpReply } from "./help.js";
import { helpBundle } from "./help-tools.js";
import { DEFAULT_MAX_TOKENS, type Listing, listChanges, listTools } from "./listing.js";
import { ANY, CALL_OPTIONS, COUNT, checkedOptions, FILTER, FLAG, NARROWING, TEXT, TEXTS } from "./options.js";
import type { Narrowing, Scope } from "./scope.js";
import { Selectors } from "./selecting.js";
import { tokenCeiling } from "./token-ceiling.js";
import { checkedToolsetOptions, Toolset, type ToolsetOptions } from "./toolset/index.js";
import { trustedManifest } from "./trust.js";
import { Versions } from "./versions.js";
import type { Bundle, WireTool } from "./wire-types.js";

export interface RegistryOptions extends SelectorOptions, CallOptions {
  /** With `filter`, it bounds every call. */
  profile?: string;
  filter?: Filter;
  /** Older manifests, so that a caller who names one gets only the changes. */
  previous?: readonly unknown[];
  /** Called with each result of `select`, `suggest` and `refine`, for an audit trail. */
  onSelect?: (selection: Selection) => void;
  /** Targets made with `defineTarget`. Rules and sources among them are ignored. */
  plugins?: readonly AnyPlugin[];
}

export interface FetchManifestOptions extends Narrowing {
  /** Bounds the whole JSON reply, in o200k_base tokens. The default is the profile's `max_tokens`, or 1,000. */
  maxTokens?: number;
  /** The version or digest that the caller last fetched with the same filter. */
  lastVersion?: string;
}

export interface PromptOptions extends Narrowing {
  mode?: PromptMode;
  invocationGuide?: boolean;
  /** Steps down to terser prompts until one fits. With `count`, the default is the profile's `max_tokens`. */
  maxTokens?: number;
  /** A tokenizer for `maxTokens`. Without one, a safe bound is used, which is several times the true count. */
  count?: CountTokens;
}

export interface BundleOptions<Target extends AnyTargetName = TargetName> extends Narrowing {
  target: Target;
  level?: Level;
  /** Overrides the catalog's `build.defer_loading`. */
  deferLoading?: boolean;
}

type InProfile<Options> = Options & { profile?: string };

const MAX_NARROWED = 32;
const SELECTING = { ...NARROWING, maxTools: COUNT, maxTokens: COUNT };

/** Describes a manifest's tools to a model, and checks its calls. It never runs a tool. */
export class Registry {
  readonly #options: RegistryOptions;
  readonly #versions: Versions;
  readonly #scope: Scope;
  readonly #selectors: Selectors;
  readonly #targets: readonly AnyTarget[];
  readonly #bounds: readonly Narrowing[];
  /** The registry whose `within` made this one. */
  readonly #wider: Registry | undefined;
  /** What `within` has made, since each has a costly index. */
  readonly #narrowed = new LruCache<Registry>(MAX_NARROWED);
  #help: Help | undefined;
  #handler: Handler | undefined;

  private constructor(
    manifests: readonly Manifest[],
    options: RegistryOptions,
    bounds: readonly Narrowing[],
    wider?: Registry,
  ) {
    const { embedder, history } = options;
    const [manifest, ...previous] = manifests;
    this.#options = options;
    this.#bounds = bounds;
    this.#wider = wider;
    this.#targets = availableTargets(options.plugins);
    this.#versions = new Versions(manifest as Manifest, previous, bounds);
    this.#scope = this.#versions.current;
    this.#selectors = new Selectors(this.#scope, { embedder, history, onRecord: wider ? undefined : options.onRecord });
  }

  /** Takes a built manifest or its JSON text. Throws if its format is too new or its digest is wrong. */
  static from(manifest: unknown, options: RegistryOptions = {}): Registry {
    const hooks = { embedder: ANY, history: ANY, onRecord: ANY, onSelect: ANY };
    const known = { profile: TEXT, filter: ANY, previous: ANY, plugins: ANY, ...hooks, ...CALL_OPTIONS };
    const { previous = [], filter = {}, ...rest } = checkedOptions("Registry.from", options, known);
    const older = [previous].flat().map((value, index) => trustedManifest(value, `previous[${index}]`));
    const bounds = { profile: rest.profile, ...checkedOptions("The filter", filter, FILTER) };
    return new Registry([trustedManifest(manifest), ...older], rest, [bounds]);
  }

  get name(): string {
    return this.#scope.manifest.name;
  }

  get version(): string {
    return this.#scope.manifest.version;
  }

  get digest(): string {
    return this.#scope.manifest.digest;
  }

  /** The ids of the tools that a model may see. */
  get toolIds(): string[] {
    return this.#scope.tools.map((tool) => tool.tool_id);
  }

  help(topic?: string): HelpReply {
    const { main } = this.#selectors;
    this.#help ??= new Help(this.#scope, (text, limit) => main.search(text, limit).map(({ tool_id }) => tool_id));
    return this.#help.answer(String(topic ?? ""));
  }

  fetchManifest(options: FetchManifestOptions = {}): Listing {
    const known = { ...NARROWING, maxTokens: COUNT, lastVersion: TEXT };
    const { maxTokens: asked, lastVersion, ...narrowing } = checkedOptions("fetchManifest", options, known);
    const { manifest } = this.#scope;
    const now = this.#scope.narrowedBy(narrowing);
    const maxTokens = asked ?? this.#budgetOf(narrowing) ?? DEFAULT_MAX_TOKENS;
    const last = lastVersion === undefined ? undefined : this.#versions.find(lastVersion);
    if (last) {
      const offered = this.#versions.offered(last);
      return listChanges(offered.narrowedBy(narrowing, manifest), now, maxTokens, changedBetween(offered, this.#scope));
    }
    const blocked = this.#scope.visible(now.blocked).length;
    return listTools(now, {
      maxTokens,
      first: narrowing.tools ?? [],
      blocked,
      unknownVersion: lastVersion !== undefined,
    });
  }

  /** Each side is a manifest, or the version or digest of one that this registry knows. */
  diffSummary(from: unknown, to?: unknown): DiffSummary {
    const side = (given: unknown) =>
      typeof given === "string" && !/^\s*\{/.test(given) ? this.#versions.find(given) : trustedManifest(given);
    const [older, newer] = [side(from), to === undefined ? this.#scope.manifest : side(to)];
    return older && newer ? summariseChanges(this.#versions, older, newer) : unknownVersion(this.#versions);
  }

  prompt(options: PromptOptions = {}): string {
    const known = {
      ...NARROWING,
      mode: { enum: [...PROMPT_MODES] },
      invocationGuide: FLAG,
      maxTokens: COUNT,
      count: ANY,
    };
    const checked = checkedOptions("prompt", options, known);
    const { mode = "full", invocationGuide, maxTokens: asked, count = tokenCeiling, ...narrowing } = checked;
    const maxTokens = asked ?? (checked.count && this.#budgetOf(narrowing));
    const scope = this.#scope.narrowedBy(narrowing);
    const [manifest, tools] = [scope.maskedManifest, scope.tools.map(scope.maskedTool)];
    if (maxTokens === undefined) return renderPrompt(manifest, tools, { mode, invocationGuide });
    const { text, fits } = fitPrompt(manifest, tools, { mode, invocationGuide, maxTokens, count });
    if (fits) return text;
    throw new ToolregError(`Even the shortest prompt is over ${maxTokens} tokens.`, "Raise maxTokens.");
  }

  bundle<Target extends AnyTargetName>(options: BundleOptions<Target>): Bundle<Target> {
    const known = {
      ...NARROWING,
      target: { enum: this.#targets.map(({ name }) => name) },
      level: { enum: [...LEVELS] },
      deferLoading: FLAG,
    };
    const {
      target,
      level = "lossless",
      deferLoading,
      ...narrowing
    } = checkedOptions("bundle", options, known, ["target"]);
    const { tools } = this.#scope.narrowedBy(narrowing);
    const defers = deferLoading === undefined ? undefined : () => deferLoading;
    const { bundle } = makeBundle(this.#scope.maskedManifest, tools, {
      target,
      level,
      defers,
      available: this.#targets,
    });
    return structuredClone(bundle) as unknown as Bundle<Target>;
  }

  /** The instructions, the tools and the dispatch of calls for one conversation. */
  toolset<Target extends AnyTargetName = TargetName>(options: ToolsetOptions<Target>): Toolset<Target> {
    const checked = checkedToolsetOptions(options);
    const registry = this.within(checked.narrowing);
    const { history, onRecord } = this.#options;
    const backend = {
      scope: registry.#scope,
      targets: this.#targets,
      handle: (call: HelpToolCall) => registry.handle(call),
      callOptions: this.#callOptions(checked.callOptions),
      record: (history ?? onRecord) && ((event: HistoryEvent) => this.record(event)),
    };
    return new Toolset(backend, checked);
  }

  /** The definitions of `help`, `fetchToolManifest`, `tool_diff_summary` and `find_tools`. */
  helpTools<Target extends AnyTargetName>({ target }: { target: Target }): WireTool<Target>[] {
    return structuredClone(
      helpBundle(this.#scope.manifest, target, this.#targets).tools,
    ) as unknown as WireTool<Target>[];
  }

  /** The reply to a call to one of `helpTools`, and nothing for a call to any other tool. */
  handle(call: HelpToolCall): Promise<HelpToolReply | undefined> {
    this.#handler ??= createHandler(this, this.#scope, this.#targets);
    return this.#handler(call);
  }

  resolveCall(call: ModelCall): ResolvedCall {
    const resolved = resolveCall(
      this.#scope.manifest,
      this.#scope.tools,
      { ...call, ...this.#callOptions(call) },
      this.#targets,
    );
    return resolved.ok && resolved.binding ? { ...resolved, binding: structuredClone(resolved.binding) } : resolved;
  }

  /** A manifest for another process, without the hidden tools; nothing if `version` (or digest) is not known. */
  manifest(version?: string): Manifest | undefined {
    const isCurrent = version === undefined || version === this.version;
    const found = isCurrent ? this.#scope.manifest : this.#versions.find(version);
    return found && structuredClone(this.#versions.published(found));
  }

  async select(goal: string, options: InProfile<SelectOptions> = {}): Promise<Selection> {
    const { profile, ...rest } = checkedOptions("select", options, SELECTING);
    return this.#choose(profile, (selector) => selector.select(goal, rest));
  }

  async suggest(goal: string, options: InProfile<SuggestOptions> = {}): Promise<Selection> {
    const known = { ...SELECTING, current: TEXTS, trace: ANY, requested: TEXTS };
    const { profile, ...rest } = checkedOptions("suggest", options, known);
    return this.#choose(profile, (selector) => selector.suggest(goal, rest));
  }

  async refine(selection: Selection, options: RefineOptions = {}): Promise<Selection> {
    const { profile: _, ...limits } = SELECTING;
    const checked = checkedOptions("refine", options, { ...limits, keep: TEXTS, drop: TEXTS, feedback: TEXT });
    const { profile, ...earlier }: InProfile<SelectOptions> = selection.options ?? {};
    return this.#choose(profile, (selector) => selector.refine({ ...selection, options: earlier }, checked));
  }

  byCapability(query: CapabilityQuery = {}): SelectedTool[] {
    return this.#selectors.main.byCapability(query);
  }

  record(event: HistoryEvent): void {
    if (this.#wider) this.#wider.record(event);
    else this.#learn(event);
  }

  /** A registry with narrower bounds, such as one user's. It shares this one's history. */
  within(narrowing: Narrowing): Registry {
    const bound = structuredClone(checkedOptions("within", narrowing, NARROWING));
    const key = canonicalJson(bound);
    if (key === "{}") return this;
    const options = { ...this.#options, history: this.#selectors.main.history };
    const make = () => new Registry(this.#versions.manifests, options, [...this.#bounds, bound], this);
    return this.#narrowed.get(key) ?? this.#narrowed.set(key, make());
  }

  /** A new registry that also holds these, within the same bounds. Throws an `InvalidToolsError` with every fault. */
  with(additions: Additions): Registry {
    const options = { ...this.#options, history: this.#selectors.main.history };
    return new Registry([withAdditions(this.#scope, additions), ...this.#versions.manifests], options, this.#bounds);
  }

  /** Has this registry learn from an event, and all that were narrowed from it. */
  #learn(event: HistoryEvent): void {
    for (const registry of this.#narrowed.values()) registry.#learn(event);
    this.#selectors.record(event);
  }

  #callOptions(call: CallOptions): CallOptions {
    const defaults = this.#options;
    const {
      repair = defaults.repair,
      unknownArguments = defaults.unknownArguments,
      bigIntegers = defaults.bigIntegers,
    } = call;
    return checkedOptions("resolveCall", { repair, unknownArguments, bigIntegers }, CALL_OPTIONS);
  }

  #budgetOf({ profile = this.#bounds.findLast((bound) => bound.profile)?.profile }: Narrowing): number | undefined {
    return profileOf(this.#scope.manifest, profile)?.max_tokens;
  }

  async #choose(profile: string | undefined, choose: (selector: Selector) => Promise<Selection>): Promise<Selection> {
    const selection = await this.#selectors.within(profile, choose);
    this.#options.onSelect?.(selection);
    return selection;
  }
}
