import { closest, isReadOnly, listWords, plural, type Tool, ToolregError } from "../../model/index.js";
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

  async run(tool: Tool, call: AcceptedCall, { signal, context }: DispatchOptions): Promise<DispatchResult> {
    const { arguments: input, binding, ...accepted } = call;
    const { tool_id } = tool;
    const { approve, handlers, timeoutMs = DEFAULT_TIMEOUT_MS } = this.#hooks;
    const handler = this.#handlerOf(tool_id);
    if (!handler) return dispatchFailure("no-handler", `${tool_id} cannot be run here.`, tool_id);
    const cancelled = () =>
      dispatchFailure("cancelled", "The call was cancelled. It may have had its effect.", tool_id);
    if (signal?.aborted) return dispatchFailure("cancelled", "The call was cancelled before it ran.", tool_id);

    const controller = new AbortController();
    const handlerContext: HandlerContext = { tool_id, binding, signal: controller.signal, context };
    let settle: (result: DispatchResult) => void;
    const settled = new Promise<DispatchResult>((resolve) => {
      settle = resolve;
    });
    const stop = (result: DispatchResult, reason: unknown) => {
      settle(result);
      controller.abort(reason);
    };
    const cancel = () => stop(cancelled(), signal?.reason);
    const timeOut = () => {
      const limit = timeoutMs < 2000 ? `${timeoutMs} ms` : plural(timeoutMs / 1000, "second");
      const message = `${tool_id} did not finish in ${limit}. It may have had its effect, so check before you repeat it.`;
      stop(dispatchFailure("timed-out", message, tool_id), new DOMException(message, "TimeoutError"));
    };

    let timer: ReturnType<typeof setTimeout> | undefined;
    const attempt = async (): Promise<DispatchResult> => {
      if (approve && !isReadOnly(tool)) {
        const denial = await this.#denial(tool, call, handlerContext);
        if (denial !== undefined) return dispatchFailure("not-approved", denial, tool_id);
        if (controller.signal.aborted) return cancelled();
      }
      // The time that a person takes to approve does not count.
      if (timeoutMs <= MAX_TIMER_MS) timer = setTimeout(timeOut, timeoutMs);
      return { ...accepted, result: await handler.call(handlers, input, handlerContext) };
    };
    signal?.addEventListener("abort", cancel);
    attempt().then(
      (result) => settle(result),
      (error) => controller.signal.aborted || settle(this.failure(error, tool_id)),
    );
    const result = await settled;
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
    return result;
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
    call: AcceptedCall,
    context: HandlerContext,
  ): Promise<string | undefined> {
    const { arguments: input, binding } = call;
    let verdict: unknown;
    try {
      verdict = await this.#hooks.approve?.(
        { tool_id, arguments: input, binding, annotations: structuredClone(annotations) },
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
