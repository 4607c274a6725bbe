import { fromPointer, type Json, listWords, type SchemaObject } from "../../core/model/index.js";
import type { ResolvedCall } from "../../core/targets/index.js";
import { firstMismatch, type Mismatch } from "./arguments.js";
import type { Case, Outcome } from "./case.js";

export interface MadeCall {
  /** The id of the tool that the model meant, or the name that it made up. */
  tool: string;
  resolved: ResolvedCall;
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

function markCall({ arguments: expected, offered, normalise }: Case, { tool, resolved }: MadeCall): Outcome {
  if (!resolved.ok) {
    const { message, path = "" } = resolved.errors[0] ?? {};
    return { verdict: "invalid-arguments", reason: message, called: tool, path: fromPointer(path) };
  }
  const schema = offered.find(({ tool_id }) => tool_id === tool)?.input_schema as SchemaObject;
  const mismatch = expected && firstMismatch(expected, resolved.arguments, schema, normalise);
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
