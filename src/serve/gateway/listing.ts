import type { Tool } from "@modelcontextprotocol/server";
import { helpPrefix, type Level, withoutUndefined } from "../../core/model/index.js";
import type { Registry, ToolHandler, Toolset, ToolsetOptions } from "../../core/runtime/index.js";
import { targetNamed, wireName } from "../../core/targets/index.js";
import type { Backends } from "./backends.js";
import { readResultTool } from "./long-results.js";

interface ListingOptions {
  expose: "list" | "search";
  level: Level;
  forward: ToolHandler;
}

/** Keys of `_meta` that point at a server's resources, which the gateway does not relay. */
const USER_INTERFACE_KEY = /^ui(\/|$)|\/outputTemplate$/;

/** What clients are offered, until the catalog changes or a tool is withheld. */
export class Listing {
  readonly instructions: string;
  readonly tools: Tool[];
  /** The ids of tools that the gateway has no way to call. */
  readonly unrouted: string[];
  /** There if some results may be cut. */
  readonly readResultName: string | undefined;
  /** There if a tool is withheld: a toolset that still knows it. */
  readonly withWithheld: Toolset<"mcp"> | undefined;
  readonly #registry: Registry;
  /** The names of the tools whose results may be cut. */
  readonly #limited: ReadonlySet<string>;
  readonly #options: ToolsetOptions<"mcp">;

  constructor(registry: Registry, backends: Backends, { expose, level, forward }: ListingOptions) {
    const { toolIds } = registry;
    this.#registry = registry;
    this.unrouted = toolIds.filter((id) => !backends.canCall(id));
    const withheld = toolIds.filter((id) => backends.isWithheld(id));
    const excluding = (exclude: string[]): ToolsetOptions<"mcp"> => ({
      target: "mcp",
      level,
      mode: expose === "search" ? "search" : "all",
      ...(exclude.length > 0 && { exclude }),
      // A connection outlives a conversation, so the gateway cannot know what a model has read.
      stateless: true,
      handlers: forward,
      // Each server has its own limit, which progress extends.
      timeoutMs: Number.POSITIVE_INFINITY,
    });
    this.#options = excluding([...this.unrouted, ...withheld]);
    this.withWithheld = withheld.length > 0 ? registry.toolset(excluding(this.unrouted)) : undefined;

    const limited = toolIds.filter((id) => backends.resultLimitOf(id) !== undefined);
    this.#limited = new Set(limited.map((id) => wireName(backends.manifest, targetNamed("mcp").names, id)));
    if (limited.length > 0) {
      let name = `${helpPrefix(backends.manifest)}read_result`;
      while (toolIds.includes(name)) name = `toolreg_${name}`;
      this.readResultName = name;
    }
    const toolset = this.newToolset();
    this.instructions = toolset.instructions;
    this.tools = this.#listed(toolset);
  }

  newToolset(): Toolset<"mcp"> {
    return this.#registry.toolset(this.#options);
  }

  /**
   * The list for a client that got its instructions from `first`. MCP cannot send new ones, so each tool keeps its own
   * descriptions, and any new paragraph goes into the first tool's.
   */
  toolsAfter(first: Listing): Tool[] {
    if (first.instructions === this.instructions) return this.tools;
    const toolset = this.#registry.toolset<"mcp">({ ...this.#options, shareDescriptions: false });
    const added = toolset.instructions.split("\n\n").filter((paragraph) => !first.instructions.includes(paragraph));
    const [carrier, ...others] = this.#listed(toolset);
    if (!carrier || added.length === 0) return carrier ? [carrier, ...others] : [];
    const description = [carrier.description ?? [], "New instructions for this server's tools:", ...added]
      .flat()
      .join("\n\n");
    return [{ ...carrier, description }, ...others];
  }

  #listed(toolset: Toolset<"mcp">): Tool[] {
    // The gateway runs no call as a task.
    const tools = (toolset.tools as Tool[]).map(({ execution: _, _meta = {}, outputSchema, ...tool }) => {
      const meta = Object.entries(_meta).filter(([key]) => !USER_INTERFACE_KEY.test(key));
      return withoutUndefined({
        ...tool,
        // A result that is cut has no structured content, which an output schema would promise.
        outputSchema: this.#limited.has(tool.name) ? undefined : outputSchema,
        _meta: meta.length > 0 ? Object.fromEntries(meta) : undefined,
      });
    });
    return this.readResultName === undefined ? tools : [...tools, readResultTool(this.readResultName)];
  }
}
