import { compressTools } from "../../compress/index.js";
import {
  helpPrefix,
  isReadOnly,
  isRecord,
  type JsonObject,
  listWords,
  type Manifest,
  markNumber,
  restoreNumbers,
  type Tool,
  withoutUndefined,
} from "../../model/index.js";
import type { HistoryEvent } from "../../select/index.js";
import {
  type Target as AnyTarget,
  type CallOptions,
  type ModelCall,
  type ResolvedCall,
  resolveCall,
  type TargetName,
  type WireTool,
} from "../../targets/index.js";
import type { FoundTools, HelpToolCall, HelpToolReply } from "../handler.js";
import { helpCatalog, MAX_FOUND_TOOLS } from "../help-tools.js";
import type { Scope } from "../scope.js";
import { paragraphs } from "./guidance.js";
import type { CheckedToolsetOptions } from "./options.js";
import { type Request, RequestBuilder } from "./request.js";
import { type AcceptedCall, Runner } from "./runner.js";
import { CALL_READ_ONLY_TOOL, CALL_TOOL, lenientSearchCatalog } from "./search-tools.js";
import {
  type DispatchOptions,
  type DispatchResult,
  dispatchFailure,
  type OfferedTool,
  type ToolCall,
  type ToolsetMode,
  type ToolsetSettings,
  type ToolsetState,
} from "./types.js";

/** What a toolset needs of its registry, all within the toolset's own filter. */
export interface ToolsetBackend {
  scope: Scope;
  targets: readonly AnyTarget[];
  handle(call: HelpToolCall): Promise<HelpToolReply | undefined>;
  callOptions: CallOptions;
  /** Absent without a history. */
  record?(event: HistoryEvent): void;
}

/** Definitions in a reply are plain JSON Schema with the authors' own keys, which is how this target reads calls. */
const PLAIN_TARGET = "mcp";

/** One conversation's tools: what to send to the model, and how to answer its calls. */
export class Toolset<Target extends string = TargetName> {
  readonly target: Target;
  readonly mode: ToolsetMode;
  readonly #backend: ToolsetBackend;
  readonly #scope: Scope;
  readonly #settings: ToolsetSettings<Target>;
  readonly #builder: RequestBuilder;
  readonly #runner: Runner;
  /** The tools that a reply has shown, oldest first, with the goal that found each. */
  readonly #shown = new Map<Tool, string | undefined>();
  #request: Request | undefined;

  constructor(backend: ToolsetBackend, { settings, hooks, state }: CheckedToolsetOptions<Target>) {
    const { scope } = backend;
    this.#backend = backend;
    this.#scope = scope;
    this.#settings = settings;
    this.#builder = new RequestBuilder(scope, settings, backend.targets);
    this.#runner = new Runner(scope, hooks);
    this.target = settings.target;
    this.mode = this.#builder.mode;
    // Under another build, the guidance that a search gave may be out of date. On demand, it is in the instructions.
    if (!state || (this.mode !== "on-demand" && state.digest !== scope.manifest.digest)) return;
    for (const { tool_id, goal } of state.shown) {
      const tool = scope.tool(tool_id);
      if (tool) this.#shown.set(tool, goal);
    }
  }

  /** The whole system text. Only in the on-demand mode can it change. */
  get instructions(): string {
    return this.#nextRequest().instructions;
  }

  /** The `tools` of the next request. */
  get tools(): WireTool<Target>[] {
    this.#builder.checkSize();
    return [...this.#nextRequest().tools] as unknown as WireTool<Target>[];
  }

  /** The names in `tools`. */
  get toolNames(): string[] {
    return this.#nextRequest().adapted.map(({ name }) => name);
  }

  /** Every tool that can ever be in `tools`, for a framework that must know them all from the start. */
  definitions(): OfferedTool[] {
    this.#builder.checkSize();
    const { adapted } = this.mode === "on-demand" ? this.#builder.bundle(this.#scope.tools) : this.#nextRequest();
    return adapted.map(({ name, description, schema, strict }) =>
      withoutUndefined({ name, description, inputSchema: structuredClone(schema) as JsonObject, strict }),
    );
  }

  /** JSON from which `registry.toolset({ state })` continues the conversation. */
  state(): ToolsetState<Target> {
    const shown = [...this.#shown].map(([{ tool_id }, goal]) => withoutUndefined({ tool_id, goal }));
    return { settings: structuredClone(this.#settings), digest: this.#scope.manifest.digest, shown };
  }

  /** Checks a model's call and runs it. It never throws: each failure is a result that is worded for the model. */
  readonly dispatch = async (call: ToolCall, options: DispatchOptions = {}): Promise<DispatchResult> => {
    try {
      const { name = "", input, args, arguments: sent = input ?? args } = call ?? {};
      // `calls.map(toolset.dispatch)` passes an index as the options.
      return await this.#route({ target: this.target, name, arguments: sent }, isRecord(options) ? options : {});
    } catch (error) {
      return this.#runner.failure(error);
    }
  };

  #route(call: ModelCall, options: DispatchOptions): DispatchResult | Promise<DispatchResult> {
    const resolved = this.#builder.ownNames.has(call.name) ? undefined : this.#resolve(call);
    if (resolved && (this.mode === "all" || !isUnknownTool(resolved))) return this.#run(resolved, options);

    // A name that needs repair may still be one of the mode's own.
    const { manifest } = this.#scope;
    const catalog = this.mode === "search" ? lenientSearchCatalog(manifest) : helpCatalog(manifest);
    const own = this.#resolve({ ...call, bigIntegers: markNumber }, catalog);
    if (!own.ok) return resolved && isUnknownTool(own) ? this.#run(resolved, options) : own;
    const name = own.tool_id.slice(helpPrefix(manifest).length);
    if (name !== CALL_TOOL && name !== CALL_READ_ONLY_TOOL) return this.#lookUp(own);

    const { name: innerName, arguments: given } = own.arguments;
    // Arguments that came as text go on as text, so that their own tool sees every digit.
    const sent = typeof call.arguments === "string" && isRecord(given) ? restoreNumbers(JSON.stringify(given)) : given;
    const inner = this.#resolve({ target: PLAIN_TARGET, name: String(innerName), arguments: sent });
    if (inner.ok && name === CALL_READ_ONLY_TOOL && !isReadOnly(this.#scope.tool(inner.tool_id) as Tool)) {
      const message = `${inner.tool_id} is not read-only, so it did not run. Use ${helpPrefix(manifest)}${CALL_TOOL}.`;
      return dispatchFailure("not-read-only", message, inner.tool_id);
    }
    return this.#run(inner, options);
  }

  /** Against the scope's tools, or against those of `catalog`. */
  #resolve(call: ModelCall, catalog?: Manifest): ResolvedCall {
    const { manifest, tools } = catalog ? { manifest: catalog, tools: catalog.tools } : this.#scope;
    return resolveCall(manifest, tools, { ...this.#backend.callOptions, ...call }, this.#backend.targets);
  }

  async #run(call: ResolvedCall, options: DispatchOptions): Promise<DispatchResult> {
    if (!call.ok) {
      if (this.mode === "all" || !isUnknownTool(call)) return call;
      const advice = `${helpPrefix(this.#scope.manifest)}find_tools finds the tools for a goal.`;
      return { ...call, errors: call.errors.map((error) => ({ ...error, message: `${error.message} ${advice}` })) };
    }
    const tool = this.#scope.tool(call.tool_id) as Tool;
    if (!this.#mayRun(tool)) return this.#introduce(tool);
    const outcome = await this.#runner.run(tool, call, options);
    this.#record(tool, outcome);
    return outcome;
  }

  /** Whether the model has had the tool's guidance, and in the on-demand mode also its definition. */
  #mayRun(tool: Tool): boolean {
    const { fixed, guidance, hasAllPrompts } = this.#builder;
    if (fixed.has(tool) || this.#shown.has(tool) || this.#settings.stateless) return true;
    if (this.mode === "on-demand" || tool.limitations) return false;
    const prompt = guidance.promptOf(tool);
    if (hasAllPrompts || prompt === undefined) return true;
    return [...fixed, ...this.#shown.keys()].some((other) => guidance.promptOf(other) === prompt);
  }

  /** Refuses a call that came too early, and tells the model what it had not yet read. */
  async #introduce(tool: Tool): Promise<DispatchResult> {
    const tools = this.#scope.withDependencies([tool]);
    const message = paragraphs([
      `${tool.tool_id} did not run, because it was not loaded. Now it is. If the call is still right, send it again.`,
      this.#guidanceFor(tools),
    ]);
    // Calls that were sent together with this one have not seen the reply either, so they must be checked first.
    await Promise.resolve();
    this.#show(tools);
    return dispatchFailure("not-loaded", message, tool.tool_id);
  }

  /** Answers `help`, `find_tools` and the like, and loads the tools that the answer shows. */
  async #lookUp({ arguments: input, ...call }: AcceptedCall): Promise<DispatchResult> {
    const { maxTools, current, goal } = input;
    // The core tools are in every new selection, and must not use up its room.
    const core = Array.isArray(current) && current.length > 0 ? 0 : this.#builder.fixed.size;
    const room = typeof maxTools === "number" && { maxTools: Math.min(MAX_FOUND_TOOLS, maxTools + core) };
    const reply = (await this.#backend.handle({
      name: call.tool_id,
      arguments: { ...input, ...room },
    })) as HelpToolReply;
    if (!reply.success) {
      const suggestions = "suggestions" in reply ? ` Suggestions: ${listWords(reply.suggestions)}.` : "";
      return dispatchFailure("lookup-failed", reply.error + suggestions, call.tool_id);
    }
    const isPage = "kind" in reply && reply.kind === "tool";
    const ids = "matched" in reply ? reply.tools.map(({ tool_id }) => tool_id) : isPage ? [reply.tool_id] : [];
    const tools = this.#scope.withDependencies(ids.flatMap((id) => this.#scope.tool(id) ?? []));
    let result: object = reply;
    if (this.mode === "search" && "matched" in reply) result = { ...reply, tools: this.#definitionsIn(reply) };
    if (this.mode === "search" && isPage && isReadOnly(tools[0] as Tool)) result = { ...reply, read_only: true };
    const instructions = this.#guidanceFor(tools);
    this.#show(tools, typeof goal === "string" ? goal : undefined);
    return { ...call, result: { ...result, ...(instructions && { instructions }) } };
  }

  #definitionsIn(found: FoundTools): object[] {
    return found.tools.flatMap(({ tool_id, reason }): object | [] => {
      const tool = this.#scope.tool(tool_id) as Tool;
      if (this.#builder.fixed.has(tool)) {
        // The model has it already, so it is only named, and only if a match follows its role in the reason.
        return reason.includes("; ") ? { tool_id, note: `You have it already, as ${this.#builder.nameOf(tool)}.` } : [];
      }
      const [compressed] = compressTools(this.#scope.manifest, [tool], this.#settings.level ?? "lossless").tools;
      return withoutUndefined({
        tool_id,
        description: compressed?.description || undefined,
        parameters: structuredClone(compressed?.input_schema),
        read_only: isReadOnly(tool) || undefined,
        stability: tool.stability,
      });
    });
  }

  /** The guidance for `tools` that the first instructions lacked. It is repeated, as a host may drop old replies. */
  #guidanceFor(tools: readonly Tool[]): string {
    const { fixed, guidance, hasAllPrompts } = this.#builder;
    const others = tools.filter((tool) => !fixed.has(tool));
    // A stateless toolset stands behind a server, and some MCP clients never give a model a server's instructions.
    return guidance.text(hasAllPrompts && !this.#settings.stateless ? [] : others, others);
  }

  #show(tools: readonly Tool[], goal?: string): void {
    // The order stays as it is while all tools fit, because a new order misses the prompt cache.
    const isFull = this.#shown.size + tools.length > this.#builder.room;
    for (const tool of tools) {
      const known = this.#shown.get(tool);
      if (this.mode === "on-demand" && (isFull || !this.#shown.has(tool))) this.#request = undefined;
      if (isFull) this.#shown.delete(tool);
      this.#shown.set(tool, goal ?? known);
    }
  }

  #record(tool: Tool, outcome: DispatchResult): void {
    const hasRun = outcome.ok || outcome.errors.some(({ code }) => code === "handler-failed" || code === "timed-out");
    if (!hasRun || !this.#backend.record) return;
    const goal = this.#shown.get(tool) ?? this.#settings.goal ?? "";
    const success = outcome.ok && !(isRecord(outcome.result) && outcome.result.isError === true);
    try {
      this.#backend.record({ goal, tools: [tool.tool_id], success });
    } catch (error) {
      // The call has had its effect, so the model must still get its result.
      this.#runner.report(error, tool.tool_id);
    }
  }

  #nextRequest(): Request {
    const shown = this.mode === "on-demand" ? [...this.#shown.keys()] : [];
    this.#request ??= this.#builder.build(shown.filter((tool) => !this.#builder.fixed.has(tool)));
    return this.#request;
  }
}

function isUnknownTool(call: ResolvedCall): boolean {
  return !call.ok && call.errors[0]?.code === "unknown-tool";
}
