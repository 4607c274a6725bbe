import type { Binding, Manifest, Tool } from "../model/index.js";
import { didYouMean, isRecord, type JsonObject, listWords, type Path, toPointer } from "../model/index.js";
import { type Violation, validate } from "../schema/index.js";
import { renamedKeys } from "./keys.js";
import { toolIdOf, wireName } from "./names.js";
import { type AnyTargetName, targetNamed } from "./providers/index.js";
import { restoreArguments, type WireForm } from "./restore.js";
import { strictObstacle } from "./strict.js";
import type { Target } from "./target.js";

export interface ModelCall {
  /** The target of the bundle that the model was given. Its level makes no difference. */
  target: AnyTargetName;
  name: string;
  /** An object, or the JSON text that OpenAI sends. Absent or empty means no arguments. */
  arguments?: unknown;
}

export type ResolvedCall =
  { ok: true; tool_id: string; arguments: JsonObject; binding?: Binding } | { ok: false; errors: CallError[] };

/** Worded for the model, in the names that it was given. */
export interface CallError {
  code: "unknown-tool" | "malformed-arguments" | "invalid-argument";
  /** A JSON Pointer into the arguments as the model sent them. */
  path: string;
  message: string;
}

const MOST_ERRORS = 20;
const MOST_TOOLS_NAMED = 20;

/** Undoes what a bundle did to a tool, and checks the call against the full schema. Only `tools` can be called. */
export function resolveCall(
  manifest: Manifest,
  tools: readonly Tool[],
  call: ModelCall,
  available?: readonly Target[],
): ResolvedCall {
  const target = targetNamed(call.target, available);
  const id = toolIdOf(manifest, target.names, call.name);
  const tool = tools.find(({ tool_id }) => tool_id === id);
  if (tool === undefined) {
    const names = tools.map(({ tool_id }) => wireName(manifest, target.names, tool_id));
    return failure("unknown-tool", unknownTool(String(call.name), names));
  }

  let sent = call.arguments ?? {};
  try {
    if (typeof sent === "string") sent = sent.trim() === "" ? {} : (JSON.parse(sent) ?? {});
  } catch (error) {
    const cause = (error as SyntaxError).message;
    return failure("malformed-arguments", `The arguments are not valid JSON (${cause}). Send one JSON object.`);
  }
  if (!isRecord(sent)) return failure("malformed-arguments", "The arguments must be one JSON object.");

  const keys = target.keys ? renamedKeys(target.keys, tool.input_schema) : new Map<string, string>();
  const ownKeys = new Map([...keys].map(([key, wireKey]) => [wireKey, key]));
  let violations: Violation[] = [];
  for (const omittedNulls of readingsOfNull(target, tool)) {
    const restored = restoreArguments(tool.input_schema, sent as JsonObject, { keys: ownKeys, omittedNulls });
    const found = validate(tool.input_schema, restored);
    if (found.length === 0) {
      return { ok: true, tool_id: tool.tool_id, arguments: restored, ...(tool.binding && { binding: tool.binding }) };
    }
    if (violations.length === 0) violations = found.slice(0, MOST_ERRORS);
  }
  return { ok: false, errors: violations.map((one) => callError(one, keys, target.keys?.nested === true)) };
}

function failure(code: CallError["code"], message: string): ResolvedCall {
  return { ok: false, errors: [{ code, path: "", message }] };
}

function unknownTool(name: string, names: readonly string[]): string {
  const choice =
    names.length === 0 || names.length > MOST_TOOLS_NAMED
      ? "Call only the tools that you were given."
      : `Choose from ${listWords(names)}.`;
  return `There is no tool ${JSON.stringify(name)}. ${didYouMean(name, names) ?? choice}`;
}

/** The likeliest first. */
function readingsOfNull({ strict }: Target, tool: Tool): WireForm["omittedNulls"][] {
  if (!strict?.nullMeansOmitted) return ["none"];
  // A model carries the habit of sending null over to the non-strict tools of the same request.
  return strictObstacle(strict, tool.input_schema) ? ["invalid"] : ["default", "all"];
}

function callError(violation: Violation, keys: ReadonlyMap<string, string>, nested: boolean): CallError {
  const path: Path = violation.path.map((step, depth) =>
    typeof step === "string" && (nested || depth === 0) ? (keys.get(step) ?? step) : step,
  );
  const subject = path.map((step, i) => (typeof step === "number" ? `[${step}]` : i === 0 ? step : `.${step}`));
  const sentence = `${path.length === 0 ? "The arguments" : JSON.stringify(subject.join(""))} ${violation.message}`;
  return {
    code: "invalid-argument",
    path: toPointer(path),
    message: /[.?]$/.test(sentence) ? sentence : `${sentence}.`,
  };
}
