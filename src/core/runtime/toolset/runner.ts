import { closest, isReadOnly, type JsonObject, listWords, plural, type Tool, ToolregError } from "../../model/index.js";
import type { ResolvedCall } from "../../targets/index.js";
import type { Scope } from "../scope.js";
import {
  type DispatchOptions,
  type DispatchResult,
  dispatchFailure,
  type HandlerContext,
  type ToolHandler,
  type ToolsetHooks,
} from "./types.js";

const DEFAULT_TIMEOUT_MS = 5 * 60 * 1000;
/** A timer with a longer delay fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;
const MAX_ERROR_LENGTH = 2000;

export type AcceptedCall = Extract<ResolvedCall, { ok: true }>;

/** Asks for approval and runs the handler. Whatever goes wrong becomes a result for the model. */
export class Runner {
  readonly #scope: Scope;
  readonly #hooks: ToolsetHooks;

  constructor(scope: Scope, hooks: ToolsetHooks) {
    this.#scope = scope;
    this.#hooks = hooks;
    if (hooks.handlers === undefined) return;
    const missing = scope.tools.map(({ tool_id }) => tool_id).filter((id) => !this.#handlerOf(id));
    if (missing[0] === undefined) return;
    const near = closest(
      missing[0],
      Object.keys(hooks.handlers).filter((key) => !scope.tool(key)),
    );
    throw new ToolregError(
      `toolset: there is no handler for ${listWords(missing, 10)}.`,
      near
        ? `Is "${near}" meant to be "${missing[0]}"?`
        : "Add a function for each, or leave the tools out with `exclude`.",
    );
  }

  run(tool: Tool, call: AcceptedCall, { signal, context }: DispatchOptions): Promise<DispatchResult> | DispatchResult {
    const { arguments: input, binding, ...accepted } = call;
    const { tool_id } = tool;
    const { approve, handlers, timeoutMs = DEFAULT_TIMEOUT_MS } = this.#hooks;
    const handler = this.#handlerOf(tool_id);
    if (!handler) return dispatchFailure("no-handler", `${tool_id} cannot be run here.`, tool_id);
    if (signal?.aborted) return dispatchFailure("cancelled", "The call was cancelled before it ran.", tool_id);

    const hasLimit = timeoutMs <= MAX_TIMER_MS;
    // A signal is costly to make, so the caller's own is passed on where it will do.
    const own = signal && !hasLimit ? undefined : new AbortController();
    const handlerContext = {
      tool_id,
      binding: copyOf(binding),
      signal: own?.signal ?? (signal as AbortSignal),
      context,
    };
    return new Promise((resolve) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const settle = (result: DispatchResult) => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", cancel);
        resolve(result);
      };
      const cancel = () => {
        settle(dispatchFailure("cancelled", "The call was cancelled. It may have had its effect.", tool_id));
        own?.abort(signal?.reason);
      };
      const timeOut = () => {
        const limit = timeoutMs < 2000 ? `${timeoutMs} ms` : plural(timeoutMs / 1000, "second");
        const message = `${tool_id} did not finish in ${limit}. It may have had its effect, so check before you repeat it.`;
        settle(dispatchFailure("timed-out", message, tool_id));
        own?.abort(new DOMException(message, "TimeoutError"));
      };
      const attempt = async () => {
        if (approve && !isReadOnly(tool)) {
          const denial = await this.#denial(tool, input, handlerContext);
          if (denial !== undefined) return settle(dispatchFailure("not-approved", denial, tool_id));
          if (handlerContext.signal.aborted) return;
        }
        // The time that a person takes to approve does not count.
        if (hasLimit) timer = setTimeout(timeOut, timeoutMs);
        settle({ ...accepted, result: await handler.call(handlers, input, handlerContext) });
      };
      signal?.addEventListener("abort", cancel);
      attempt().catch((error) => handlerContext.signal.aborted || settle(this.failure(error, tool_id)));
    });
  }

  /** The model gets an error's message, never its stack. */
  failure(error: unknown, tool_id?: string): DispatchResult {
    this.report(error, tool_id);
    const text = typeof error === "string" ? error : (error as Partial<Error> | null | undefined)?.message;
    const cause =
      typeof text === "string" && text !== "" ? text.slice(0, MAX_ERROR_LENGTH).toWellFormed() : "No reason was given.";
    return dispatchFailure("handler-failed", `${tool_id ?? "The call"} failed: ${this.#scope.masked(cause)}`, tool_id);
  }

  report(error: unknown, tool_id?: string): void {
    try {
      this.#hooks.onError?.(error, tool_id);
    } catch {
      // There is nobody left to tell, and dispatch must not throw.
    }
  }

  async #denial(
    { tool_id, annotations }: Tool,
    input: JsonObject,
    context: HandlerContext,
  ): Promise<string | undefined> {
    const { binding } = context;
    let verdict: unknown;
    try {
      verdict = await this.#hooks.approve?.(
        { tool_id, arguments: input, binding, annotations: copyOf(annotations) },
        context,
      );
    } catch (error) {
      this.report(error, tool_id);
    }
    if (verdict === true) return undefined;
    const reason = typeof verdict === "string" && verdict !== "" ? verdict : "Do not repeat it unless the user asks.";
    return `The call was not approved, and did not run. ${reason}`;
  }

  #handlerOf(id: string): ToolHandler | undefined {
    const { handlers } = this.#hooks;
    if (typeof handlers !== "object") return handlers;
    // Methods of a class count, but not those that every object has.
    const isInherited = id in Object.prototype && !Object.hasOwn(handlers, id);
    return !isInherited && typeof handlers[id] === "function" ? handlers[id] : undefined;
  }
}

/** So that the host's code cannot edit the manifest. Most such objects are flat, and need no deep copy. */
function copyOf<T extends object>(value: T | undefined): T | undefined {
  return (
    value && (Object.values(value).some((member) => typeof member === "object") ? structuredClone(value) : { ...value })
  );
}
