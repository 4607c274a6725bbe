import { type JsonObject, type Manifest, plural, type Tool, ToolregError } from "../../model/index.js";
import { type AdaptedTool, makeBundle, type Target, targetNamed, wireName } from "../../targets/index.js";
import { helpCatalog } from "../help-tools.js";
import type { Scope } from "../scope.js";
import { Guidance, paragraphs } from "./guidance.js";
import { searchCatalog } from "./search-tools.js";
import type { ToolsetMode, ToolsetSettings } from "./types.js";

export interface Request {
  instructions: string;
  tools: JsonObject[];
  adapted: AdaptedTool[];
}

/** Composes the instructions and tools of a request. It keeps nothing about a conversation. */
export class RequestBuilder {
  readonly mode: ToolsetMode;
  readonly guidance: Guidance;
  /** The catalog's tools that every request has. */
  readonly fixed: ReadonlySet<Tool>;
  /** The ids and wire names of the mode's own tools. */
  readonly ownNames: ReadonlySet<string>;
  /** Whether every group's prompt is in the instructions from the start. */
  readonly hasAllPrompts: boolean;
  /** How many further tools the provider takes. */
  readonly room: number;
  readonly #scope: Scope;
  readonly #settings: ToolsetSettings<string>;
  readonly #target: Target;
  readonly #own: Manifest | undefined;

  constructor(scope: Scope, settings: ToolsetSettings<string>, targets: readonly Target[]) {
    const { mode = "all", stateless = false } = settings;
    const target = targetNamed(settings.target, targets);
    const own =
      mode === "all" ? undefined : mode === "search" ? searchCatalog(scope, target) : helpCatalog(scope.manifest);
    this.#scope = scope;
    this.#settings = settings;
    this.#target = target;
    this.#own = own;
    this.mode = mode;
    this.guidance = new Guidance(scope, (tool) => (mode === "all" ? this.nameOf(tool) : tool.tool_id));
    this.fixed = new Set(mode === "all" ? scope.tools : scope.withDependencies(scope.tools.filter(({ core }) => core)));
    this.ownNames = new Set(own?.tools.flatMap(({ tool_id }) => [tool_id, wireName(own, target.names, tool_id)]));
    this.hasAllPrompts = mode === "all" || stateless || this.guidance.arePromptsShort;
    this.room = (target.maxTools ?? Number.POSITIVE_INFINITY) - (own?.tools.length ?? 0) - this.fixed.size;

    const clash = [...(mode === "on-demand" ? scope.tools : this.fixed)].find((tool) =>
      this.ownNames.has(tool.tool_id),
    );
    if (clash) {
      const problem = `The catalog's tool "${clash.tool_id}" has the name of one of the ${mode} mode's own tools.`;
      throw new ToolregError(problem, "Set `build.help_tools.prefix`, for example to toolreg_.");
    }
  }

  nameOf({ tool_id }: Tool): string {
    return wireName(this.#scope.manifest, this.#target.names, tool_id);
  }

  /** If `loaded` has more tools than there is room for, the first ones are left out. */
  build(loaded: readonly Tool[]): Request {
    const { maskedManifest: manifest, tools: all } = this.#scope;
    const sent = [...this.fixed, ...loaded.slice(Math.max(0, loaded.length - this.room))];
    const { bundle, adapted } = this.bundle(sent);
    const named = this.#settings.stateless ? all.filter((tool) => this.fixed.has(tool) || tool.limitations) : sent;
    const instructions = paragraphs([
      manifest.preamble,
      bundle.instructions,
      this.guidance.inactiveText(),
      this.guidance.text(this.hasAllPrompts ? all : sent, named),
      this.mode === "on-demand" ? this.guidance.index() : undefined,
    ]);
    return { instructions, tools: structuredClone(bundle.tools), adapted };
  }

  bundle(tools: readonly Tool[]): ReturnType<typeof makeBundle> {
    const { level = "lossless", deferLoading, shareDescriptions, tools: named } = this.#settings;
    const chosen = new Set(this.#scope.withDependencies(named?.flatMap((id) => this.#scope.tool(id) ?? []) ?? []));
    const defers = this.mode === "all" && (deferLoading ?? this.#scope.manifest.build?.defer_loading === true);
    return makeBundle(this.#scope.maskedManifest, tools, {
      target: this.#target.name,
      available: [this.#target],
      level,
      ownTools: this.#own,
      defers: (tool) => defers && !chosen.has(tool),
      // A note about a tool that is loaded later would miss a host that has sent the instructions already.
      share: this.mode !== "on-demand" && shareDescriptions !== false,
    });
  }

  /** Throws if the provider would refuse even the first request. */
  checkSize(): void {
    if (this.room >= 0) return;
    const { name, maxTools = 0 } = this.#target;
    throw new ToolregError(
      `The request would have ${plural(maxTools - this.room, "tool")}, and ${name} takes at most ${maxTools}.`,
      this.mode === "all" ? 'Use the mode "search" or "on-demand", or a filter.' : "Mark fewer tools as core.",
    );
  }
}
