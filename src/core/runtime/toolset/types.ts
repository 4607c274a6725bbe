import type { Binding, JsonObject, Level } from "../../model/index.js";
import type { CallError, CallOptions, ResolvedCall } from "../../targets/index.js";
import type { Narrowing } from "../scope.js";

export const TOOLSET_MODES = ["all", "on-demand", "search"] as const;
export type ToolsetMode = (typeof TOOLSET_MODES)[number];

/** A call that has passed its schema, and is about to run. */
export interface CheckedCall {
  tool_id: string;
  arguments: JsonObject;
  binding?: Binding;
  annotations?: JsonObject;
}

export interface HandlerContext {
  tool_id: string;
  binding?: Binding;
  /** Aborted when the call is cancelled or runs out of time. */
  signal: AbortSignal;
  /** What the host gave to `dispatch`. */
  context?: unknown;
}

// biome-ignore lint/suspicious/noExplicitAny: Each handler declares the arguments that its tool's schema guarantees.
export type ToolHandler = (input: any, context: HandlerContext) => unknown;

/** The options that are plain JSON, and so are part of a toolset's state. */
export interface ToolsetSettings<Target extends string>
  extends Narrowing,
    Pick<CallOptions, "repair" | "unknownArguments"> {
  target: Target;
  /** The default is `lossless`. */
  level?: Level;
  /** The default is `all`. */
  mode?: ToolsetMode;
  /** Overrides the catalog's `build.defer_loading`. */
  deferLoading?: boolean;
  /** False keeps each description in its tool, for a host that cannot update the instructions. */
  shareDescriptions?: boolean;
  /** For a toolset that serves many conversations: every group prompt and limitation is in the instructions. */
  stateless?: boolean;
  /** What the user asked for. Outcomes are recorded under it, unless `find_tools` gave the tool a goal of its own. */
  goal?: string;
}

export interface ToolsetHooks extends Pick<CallOptions, "bigIntegers"> {
  /** By tool id, or one function for all tools. Without it, the toolset only describes tools. */
  handlers?: Readonly<Record<string, ToolHandler>> | ToolHandler;
  /** Asked before each call that is not read-only. Only `true` lets it run; a string tells the model why not. */
  approve?(call: CheckedCall, context: HandlerContext): boolean | string | Promise<boolean | string>;
  /** For one handler. The default is five minutes; `Infinity` is no limit. */
  timeoutMs?: number;
  /** Told what a handler or a hook threw. The model gets only the message. */
  onError?(error: unknown, tool_id: string | undefined): void;
}

export type ToolsetOptions<Target extends string> = ToolsetHooks &
  (
    | (ToolsetSettings<Target> & { state?: undefined })
    | (Partial<ToolsetSettings<Target>> & { state: ToolsetState<Target> })
  );

export interface ToolsetState<Target extends string = string> {
  settings: ToolsetSettings<Target>;
  /** Of the manifest that the conversation began with. */
  digest: string;
  /** The tools whose definitions and instructions the model has been given, oldest first. */
  shown: { tool_id: string; goal?: string }[];
}

/** A tool as its target gets it, without the provider's envelope. */
export interface OfferedTool {
  name: string;
  description?: string;
  inputSchema: JsonObject;
  strict: boolean;
}

/** A call as a provider's SDK returns it. Anthropic calls the arguments `input`, and Gemini `args`. */
export interface ToolCall {
  name?: string;
  arguments?: unknown;
  input?: unknown;
  args?: unknown;
}

export interface DispatchOptions {
  signal?: AbortSignal;
  /** Passed on to the handler and to `approve`. */
  context?: unknown;
}

export interface DispatchError extends Omit<CallError, "code"> {
  code:
    | CallError["code"]
    | "not-loaded"
    | "not-read-only"
    | "not-approved"
    | "no-handler"
    | "handler-failed"
    | "timed-out"
    | "cancelled"
    | "lookup-failed";
}

export type DispatchResult =
  | (Omit<Extract<ResolvedCall, { ok: true }>, "arguments" | "binding"> & { result: unknown })
  | { ok: false; tool_id?: string; errors: DispatchError[] };

export function dispatchFailure(code: DispatchError["code"], message: string, tool_id?: string): DispatchResult {
  return { ok: false, ...(tool_id !== undefined && { tool_id }), errors: [{ code, path: "", message }] };
}
