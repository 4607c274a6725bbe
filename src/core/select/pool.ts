import type { Filter, Manifest, Tool } from "../model/index.js";
import { filterTools, withDependencies } from "../model/index.js";

/** The tools that one call may name. */
export class ToolPool {
  readonly tools: ReadonlyMap<string, Tool>;
  readonly core: readonly Tool[];
  /** Tools that the filter chose, but that need one which it forbids. */
  readonly blocked: readonly string[];
  readonly #groups: Manifest["groups"];
  /** With the internal tools, through which a dependency may lead. */
  readonly #reachable: ReadonlyMap<string, Tool>;

  constructor(manifest: Pick<Manifest, "tools" | "groups">, tools: readonly Tool[], blocked: readonly string[] = []) {
    this.blocked = blocked;
    const byId = (list: readonly Tool[]) => new Map(list.map((tool) => [tool.tool_id, tool]));
    this.tools = byId(tools);
    this.core = tools.filter((tool) => tool.core);
    this.#groups = manifest.groups;
    this.#reachable = byId([...tools, ...manifest.tools.filter((tool) => tool.internal)]);
  }

  narrowedBy(filter: Filter): ToolPool {
    const reachable = { tools: [...this.#reachable.values()], groups: this.#groups };
    const { tools, blocked } = filterTools(reachable, filter);
    return new ToolPool(
      reachable,
      tools,
      blocked.map(({ tool_id }) => tool_id),
    );
  }

  /** How many places the core tools take, with their dependencies. */
  get coreSize(): number {
    return new Set(this.core.flatMap((tool) => [tool, ...this.dependenciesOf(tool)])).size;
  }

  /** What must be sent along with `tool`, nearest first. */
  dependenciesOf(tool: Tool): Tool[] {
    return this.find([...withDependencies([tool.tool_id], this.#reachable)].slice(1));
  }

  /** Those of `ids` that are in the pool. */
  find(ids: readonly string[] = []): Tool[] {
    return ids.flatMap((id) => this.tools.get(id) ?? []);
  }
}
