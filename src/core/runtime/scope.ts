import {
  type Filter,
  filterTools,
  getOwn,
  groupOf,
  type Manifest,
  profileOf,
  type Tool,
  type Topic,
} from "../model/index.js";
import { visibleTopics } from "./topics.js";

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
    this.#topics ??= visibleTopics(this.manifest.topics, this.hidden);
    return this.#topics;
  }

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
