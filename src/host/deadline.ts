import { ToolregError } from "../core/model/index.js";

export const DEFAULT_CALL_SECONDS = 120;
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Stops waiting for `work` when `signal` aborts. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Runs `work` with a signal that aborts with `reason()` after `seconds`, or when `outer` does. */
export async function withDeadline<T>(
  seconds: number,
  reason: () => Error,
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal, extend: () => void) => Promise<T>,
): Promise<T> {
  outer?.throwIfAborted();
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(reason()), Math.min(seconds * 1000, LONGEST_TIMER_MS));
  const follow = () => stop.abort(outer?.reason);
  outer?.addEventListener("abort", follow);
  try {
    return await work(stop.signal, () => timer.refresh());
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener("abort", follow);
  }
}

export function callTimeout(seconds: number): ToolregError {
  return new ToolregError(
    `The server did not answer within ${seconds} s. The call may still have taken effect.`,
    "If it is only slow, raise its `timeout` in the catalog.",
  );
}
