import { isRecord, ToolregError } from "../model/index.js";
import type { HistoryEvent } from "./types.js";

/** Why `value` is no event; nothing when it is one. Other keys are the application's own, or a later release's. */
export function eventProblem(value: unknown): string | undefined {
  if (!isRecord(value)) return "it is not an object";
  if (typeof value.goal !== "string") return '"goal" is not a string';
  const tools = [value.tools].flat();
  if (!tools.every((name) => typeof name === "string")) return '"tools" is not a list of tool names';
  return typeof (value.success ?? true) === "boolean" ? undefined : '"success" is neither true nor false';
}

/** A copy of the event with only the fields that are stored. */
export function checkedEvent(value: unknown): Required<HistoryEvent> {
  const problem = eventProblem(value);
  if (problem) throw new ToolregError(`The event cannot be recorded: ${problem}.`, "Give { goal, tools, success }.");
  const { goal, tools, success } = value as HistoryEvent;
  return { goal, tools: [...new Set([tools].flat())], success: success ?? true };
}
