import {
  type Filter,
  type FindMentions,
  filterTools,
  getOwn,
  groupOf,
  jsonEqual,
  type Manifest,
  mapValues,
  mentionsOf,
  profileOf,
  type Tool,
  type Topic,
  withoutUndefined,
} from "../model/index.js";
import { visibleTopics } from "./topics.js";

const MASK = "[unavailable]";
const PROSE = new Set([
  "preamble",
  "invocation_guide",
  "description",
  "system_prompt_active",
  "system_prompt_inactive",
]);

/** One filter, after an optional profile of the manifest. */
export interface Narrowing extends Filter {
  profile?: string;
}

/** What a model may know of a manifest. Every answer of the runtime is drawn from a scope's `tools` and `topics`. */
export class Scope {
  readonly manifest: Manifest;
  readonly tools: readonly Tool[];
  /** Tools that the filters chose, but that need a tool which they forbid. */
  readonly blocked: readonly string[];
  readonly #filters: readonly Filter[];
  readonly #byId: ReadonlyMap<string, Tool>;
  #hidden: ReadonlyMap<string, Tool> | undefined;
  #findHidden: FindMentions | undefined;
  #maskedManifest: Manifest | undefined;
  #pages: ReadonlySet<string | undefined> | undefined;
  #topics: ReadonlyMap<string, Topic> | undefined;

  constructor(manifest: Manifest, filters: readonly Filter[] = []) {
    const { tools, blocked } = filterTools(manifest, ...filters);
    this.manifest = manifest;
    this.tools = tools;
    this.blocked = blocked.map(({ tool_id }) => tool_id);
    this.#filters = filters;
    this.#byId = new Map(tools.map((tool) => [tool.tool_id, tool]));
  }

  /** The manifest's other tools, by id. */
  get hidden(): ReadonlyMap<string, Tool> {
    this.#hidden ??= new Map(
      this.manifest.tools.filter((tool) => !this.#byId.has(tool.tool_id)).map((tool) => [tool.tool_id, tool]),
    );
    return this.#hidden;
  }

  get topics(): ReadonlyMap<string, Topic> {
    this.#topics ??= visibleTopics(this.manifest.topics, this.#hiddenIn);
    return this.#topics;
  }

  /** `text` without the names of hidden tools. A rule may cover other tools too, so the rest of its sentence stays. */
  masked(text: string): string {
    return this.#hiddenIn(text).reduceRight(
      (rest, { start, end }) => rest.slice(0, start) + MASK + rest.slice(end),
      text,
    );
  }

  readonly #hiddenIn: FindMentions = (text, known) => {
    this.#findHidden ??= mentionsOf(this.hidden.keys(), this.#byId);
    return this.#findHidden(text, known);
  };

  /** The manifest with the catalog's own prompts masked. It is the same object if none names a hidden tool. */
  get maskedManifest(): Manifest {
    if (this.#maskedManifest) return this.#maskedManifest;
    const mask = <T extends object>(owner: T) =>
      mapValues(owner as Record<string, unknown>, (value, key) =>
        PROSE.has(key) && typeof value === "string" ? this.masked(value) : value,
      ) as T;
    const { manifest } = this;
    const masked = {
      ...mask(manifest),
      conventions: manifest.conventions.map((convention) => this.masked(convention)),
      groups: mapValues(manifest.groups, mask),
      categories: mapValues(manifest.categories, mask),
    };
    this.#maskedManifest = jsonEqual(masked, manifest) ? manifest : masked;
    return this.#maskedManifest;
  }

  /** A tool with its `usage` and `limitations` masked. Its description is sent as written, and the build warns. */
  readonly maskedTool = (tool: Tool): Tool => {
    const [usage, limitations] = [tool.usage, tool.limitations].map((text) => text && this.masked(text));
    const isSame = usage === tool.usage && limitations === tool.limitations;
    return isSame ? tool : withoutUndefined({ ...tool, usage, limitations });
  };

  tool(id: string): Tool | undefined {
    return this.#byId.get(id);
  }

  /** Those of `ids` that are in scope. */
  visible(ids: readonly string[] = []): string[] {
    return ids.filter((id) => this.#byId.has(id));
  }

  /** Those of `names` that are a tool, category, group or topic in scope; nothing if none is. */
  pagesAmong(names: readonly string[] = []): string[] | undefined {
    this.#pages ??= new Set([
      ...this.tools.flatMap((tool) => [tool.tool_id, tool.category, groupOf(this.manifest, tool)]),
      ...this.topics.keys(),
    ]);
    const pages = names.filter((name) => this.#pages?.has(name));
    return pages.length > 0 ? pages : undefined;
  }

  /** An internal dependency gives way to what it needs in turn. */
  dependenciesOf(tool: Tool): string[] {
    const ids = new Set(tool.dependencies);
    for (const id of ids) for (const next of this.hidden.get(id)?.dependencies ?? []) ids.add(next);
    return this.visible([...ids]);
  }

  /** `tools`, followed by all that they need. */
  withDependencies(tools: readonly Tool[]): Tool[] {
    const all = new Set(tools);
    for (const tool of all) for (const id of this.dependenciesOf(tool)) all.add(this.#byId.get(id) as Tool);
    return [...all];
  }

  /** A scope inside this one. A profile that this manifest lacks is taken from `current`. */
  narrowedBy({ profile, ...filter }: Narrowing, current = this.manifest): Scope {
    const own = profile === undefined ? undefined : getOwn(this.manifest.profiles, profile);
    const filters = [own ?? profileOf(current, profile) ?? {}, filter].filter(saysAnything);
    return filters.length === 0 ? this : new Scope(this.manifest, [...this.#filters, ...filters]);
  }
}

function saysAnything(filter: Filter): boolean {
  return Object.values(filter).some((value) => value !== undefined);
}
