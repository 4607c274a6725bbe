import type { JsonObject, Manifest, Path, Tool } from "../model/index.js";
import { didYouMean, isRecord, isTooDeep, listWords, looseName, toPointer } from "../model/index.js";
import type { Violation } from "../schema/index.js";
import { freeTextOf } from "./free-text.js";
import { toolIdOf, wireName } from "./names.js";
import { targetNamed } from "./providers/index.js";
import type { CallError, CallOptions, ModelCall, Repair, ResolvedCall } from "./resolve/index.js";
import {
  CallSchema,
  decode,
  deliverNumbers,
  parseExactly,
  repairName,
  repairValues,
  restoreNulls,
  type Slip,
  undeclaredArguments,
  WireKeys,
} from "./resolve/index.js";
import { strictObstacle } from "./strict.js";
import type { Target } from "./target.js";

export type { CallError, CallOptions, ModelCall, Repair, ResolvedCall } from "./resolve/index.js";

const MAX_ERRORS = 20;
const MAX_TOOLS_NAMED = 20;

/** Undoes what a bundle did to a tool, and checks the call against the full schema. Only `tools` can be called. */
export function resolveCall(
  manifest: Manifest,
  tools: readonly Tool[],
  call: ModelCall,
  available?: readonly Target[],
): ResolvedCall {
  const target = targetNamed(call.target, available);
  const repairs: Repair[] = [];
  const tool = findTool(manifest, tools, target, call, repairs);
  if (typeof tool === "string") return failure("unknown-tool", tool);
  const text = target.takesFreeText && typeof call.arguments === "string" ? freeTextOf(tool) : undefined;
  const sent = text ? { value: { [text.parameter]: String(call.arguments) } } : readArguments(call, repairs);
  if (typeof sent === "string") return failure("malformed-arguments", sent);
  const checked = checkArguments(tool, target, sent, call, repairs);
  if (Array.isArray(checked)) return { ok: false, errors: checked };
  const { tool_id, binding } = tool;
  const all = isRecord(binding?.fixed_arguments)
    ? { ...checked, ...structuredClone(binding.fixed_arguments) }
    : checked;
  return { ok: true, tool_id, arguments: all, ...(binding && { binding }), ...(call.repair && { repairs }) };
}

function failure(code: CallError["code"], message: string): ResolvedCall {
  return { ok: false, errors: [{ code, path: "", message }] };
}

/** The tool, or why there is none. */
function findTool(
  manifest: Manifest,
  tools: readonly Tool[],
  target: Target,
  call: ModelCall,
  repairs: Repair[],
): Tool | string {
  const named = (name: string, among = tools) => {
    const id = toolIdOf(manifest, target.names, name);
    return among.find(({ tool_id }) => tool_id === id);
  };
  const name = String(call.name);
  const tool = named(name);
  if (tool) return tool;

  const meant = repairName(name, (reading) => named(reading) !== undefined);
  // The name of a tool that may not be called must not run another.
  if (call.repair && meant !== undefined && !named(name, manifest.tools)) {
    repairs.push({ kind: "renamed", path: "", message: `The name ${JSON.stringify(name)} was read as "${meant}".` });
    return named(meant) as Tool;
  }
  const names = tools.map(({ tool_id }) => wireName(manifest, target.names, tool_id));
  const choice =
    names.length === 0 || names.length > MAX_TOOLS_NAMED
      ? "Call only the tools that you were given."
      : `Choose from ${listWords(names)}.`;
  return `There is no tool ${JSON.stringify(name)}. ${didYouMean(meant ?? name, names) ?? choice}`;
}

interface Sent {
  value: JsonObject;
  literals?: ReadonlyMap<string, string>;
}

/** The arguments, or why they are no object. */
function readArguments({ arguments: given, repair }: ModelCall, repairs: Repair[]): Sent | string {
  let sent: { value: unknown; literals?: Sent["literals"] } = { value: given };
  try {
    if (typeof given === "string") sent = given.trim() === "" ? { value: {} } : parseExactly(given);
  } catch (error) {
    return `The arguments are not valid JSON (${(error as SyntaxError).message}). Send one JSON object.`;
  }
  const inner = typeof sent.value === "string" ? decode(sent.value) : undefined;
  if (inner && isRecord(inner.value)) {
    if (!repair) return "The arguments must be one JSON object. Send it without the quotes around it.";
    repairs.push({ kind: "decoded", path: "", message: "The arguments were encoded twice, and were decoded." });
    sent = inner;
  }
  const value = sent.value ?? {};
  if (!isRecord(value)) return "The arguments must be one JSON object.";
  return isTooDeep(value)
    ? "The arguments are nested too deeply."
    : { value: value as JsonObject, literals: sent.literals };
}

function checkArguments(
  tool: Tool,
  target: Target,
  sent: Sent,
  options: CallOptions,
  repairs: Repair[],
): JsonObject | CallError[] {
  const { repair = false, unknownArguments = "near-miss", bigIntegers = "refuse" } = options;
  const schema = CallSchema.of(tool);
  const keys = new WireKeys(schema, target.keys);
  let value = keys.restore(withoutFixed(tool, sent.value));
  // A model carries the habit of sending null over to the non-strict tools of the same request.
  if (target.strict?.nullMeansOmitted) value = restoreNulls(schema, value, !strictObstacle(target.strict, schema.root));

  let violations = schema.violations(value);
  const mended = violations.length > 0 ? repairValues(schema, value) : { value, slips: [] };
  if (repair && mended.slips.length > 0) {
    // Text that was decoded may hold more of the target's keys.
    value = keys.restore(mended.value);
    violations = schema.violations(value);
    for (const { kind, path, done } of mended.slips) repairs.push({ kind, ...describe(keys.wirePath(path), done) });
  } else {
    violations = withAdvice(violations, mended.slips);
  }

  const numbers = deliverNumbers(schema, value, bigIntegers, (path) =>
    sent.literals?.get(toPointer(keys.wirePath(path))),
  );
  const own = [...numbers.violations, ...undeclaredArguments(schema, value, unknownArguments, keys)];
  if (own.length + violations.length === 0) return numbers.value;
  const places = new Set(own.map(({ path }) => toPointer(path)));
  return [...own, ...violations.filter(({ path }) => !places.has(toPointer(path)))]
    .slice(0, MAX_ERRORS)
    .map(({ path, message }) => ({ code: "invalid-argument", ...describe(keys.wirePath(path), message) }));
}

/** The model's own value for a fixed argument never reaches the tool, not even in a spelling that it may take for it. */
function withoutFixed({ binding, input_schema }: Tool, sent: JsonObject): JsonObject {
  if (!binding?.fixed_arguments) return sent;
  const fixed = new Set(Object.keys(binding.fixed_arguments).map(looseName));
  const isFree = (key: string) => !fixed.has(looseName(key)) || Object.hasOwn(input_schema.properties ?? {}, key);
  return Object.fromEntries(Object.entries(sent).filter(([key]) => isFree(key)));
}

function withAdvice(violations: Violation[], slips: Slip[]): Violation[] {
  const advice = new Map(slips.map((slip) => [toPointer(slip.path), slip.advice]));
  return violations.map((violation) => {
    const mend = advice.get(toPointer(violation.path));
    return mend ? { ...violation, message: `${asSentence(violation.message)} ${mend}` } : violation;
  });
}

const asSentence = (text: string) => (/[.?]$/.test(text) ? text : `${text}.`);

function describe(path: Path, clause: string): { path: string; message: string } {
  const subject = path.map((step, i) => (typeof step === "number" ? `[${step}]` : i === 0 ? step : `.${step}`));
  const message = asSentence(`${path.length === 0 ? "The arguments" : JSON.stringify(subject.join(""))} ${clause}`);
  return { path: toPointer(path), message };
}
