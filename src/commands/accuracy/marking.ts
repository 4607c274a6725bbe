import { fromPointer, type Json, type JsonObject, listWords } from "../../core/model/index.js";
import type { DispatchError } from "../../core/runtime/index.js";
import { firstMismatch, type Mismatch } from "./arguments.js";
import type { Case, Outcome } from "./case.js";

/** A call with its checked arguments, or with the reason that it was refused. */
export interface MadeCall {
  /** The id of the tool that the model meant, or the name that it made up. */
  tool: string;
  arguments?: JsonObject;
  error?: DispatchError;
}

/** Every call must be a valid one to a tool of the case, and one of them must have the case's arguments. */
export function mark(one: Case, calls: readonly MadeCall[], isTruncated = false): Outcome {
  if (calls.length === 0) {
    return { verdict: "wrong-tool", reason: isTruncated ? "Reached the length limit with no call." : "Made no call." };
  }
  const stray = calls.find(({ tool }) => !one.tools.includes(tool));
  if (stray) {
    const reason = `Called ${stray.tool}, not ${listWords(one.tools, 3, "or")}.`;
    return { verdict: "wrong-tool", reason, called: stray.tool };
  }
  const outcomes = calls.map((call) => markCall(one, call));
  const withVerdict = (verdict: Outcome["verdict"]) => outcomes.find((outcome) => outcome.verdict === verdict);
  return withVerdict("invalid-arguments") ?? withVerdict("right") ?? (outcomes[0] as Outcome);
}

function markCall(
  { arguments: expected, manifest, normalise }: Case,
  { tool, arguments: sent, error }: MadeCall,
): Outcome {
  if (!sent) {
    return { verdict: "invalid-arguments", reason: error?.message, called: tool, path: fromPointer(error?.path ?? "") };
  }
  const schema = manifest.tools.find(({ tool_id }) => tool_id === tool)?.input_schema ?? {};
  const mismatch = expected && firstMismatch(expected, sent, schema, normalise);
  if (!mismatch) return { verdict: "right" };
  return { verdict: "wrong-arguments", reason: describe(mismatch), called: tool, path: mismatch.path };
}

function describe({ path, wanted, got }: Mismatch): string {
  const name = path.join(".");
  const show = (value: Json) => JSON.stringify(value);
  if (wanted === undefined) return `Sent ${name}: ${show(got ?? null)}, which the case does not have.`;
  const choices = (wanted as { any_of?: unknown } | null)?.any_of;
  const right = Array.isArray(choices) ? listWords(choices.map(show), 3, "or") : show(wanted);
  return got === undefined ? `Left out ${name}: ${right}.` : `Sent ${name}: ${show(got)}, not ${right}.`;
}
