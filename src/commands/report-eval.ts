import { resolve } from "node:path";
import type { Diagnostic, Manifest, SchemaObject } from "../core/model/index.js";
import { diagnostic, isRecord, LEVELS, listWords, oneLine, ToolregError } from "../core/model/index.js";
import { TEXT, TOOLSET_MODES } from "../core/runtime/index.js";
import { validate } from "../core/schema/index.js";
import { disk } from "../host/files/index.js";
import { openInput } from "../pipeline/index.js";
import { type Accuracy, type EvalResults, summariseAccuracy } from "../report/index.js";

const FIX = "Save the results with `toolreg eval CASES --model NAME --format json > results.json`.";

const record = (needed: Record<string, SchemaObject>, optional: Record<string, SchemaObject> = {}): SchemaObject => ({
  type: "object",
  properties: { ...needed, ...optional },
  required: Object.keys(needed),
});
const listOf = (items: SchemaObject): SchemaObject => ({ type: "array", items });
const COUNT: SchemaObject = { type: "integer", minimum: 0 };
const SHARE: SchemaObject = { type: ["number", "null"], minimum: 0, maximum: 1 };
const INTERVAL: SchemaObject = { ...listOf({ type: "number" }), minItems: 2, maxItems: 2 };
const LEVEL: SchemaObject = { enum: [...LEVELS] };
const CASE = { goal: TEXT, tools: listOf(TEXT), reason: TEXT };
const SCORE = record(
  {
    level: LEVEL,
    mode: { enum: [...TOOLSET_MODES] },
    answered: COUNT,
    failed: COUNT,
    right_tool: SHARE,
    valid_arguments: SHARE,
    right_call: SHARE,
    right_call_interval: { ...INTERVAL, type: ["array", "null"] },
    tokens: { type: ["number", "null"] },
    lost: listOf(record({ ...CASE, dropped: listOf(TEXT) })),
    misses: listOf(record(CASE)),
  },
  { difference: record({ from: LEVEL, right_call: { type: "number" }, interval: INTERVAL, won: COUNT, lost: COUNT }) },
);
const RESULTS = record(
  { model: TEXT, cases: COUNT, levels: listOf(SCORE) },
  { manifest_version: TEXT, manifest_digest: TEXT },
);

/** Reads what `eval --model --format json` printed, from a file, `-` or `git:REF:PATH`. */
export async function readEvalResults(input: string, cwd: string): Promise<EvalResults> {
  const refusal = (problem: string) => new ToolregError(`${input} ${problem}.`, FIX);
  if (disk.stat(resolve(cwd, input))?.isDirectory) throw refusal("is a folder");
  const { file, workspace } = await openInput(input, cwd);
  if (!file) {
    const { message = `${input} cannot be read.`, fix = FIX } = workspace.diagnostics[0] ?? {};
    throw new ToolregError(message, fix);
  }
  if (file.text.trim() === "") throw refusal("is empty");
  let value: unknown;
  try {
    value = JSON.parse(file.text);
  } catch (error) {
    throw refusal(`is not one JSON document: ${oneLine((error as Error).message)}`);
  }
  if (isRecord(value) && "strategies" in value) throw refusal("scores selection: `eval` was run without --model");
  const [fault] = validate(RESULTS, value);
  if (fault) throw refusal(`holds no results of \`eval --model\`: ${fault.path.join(".") || "it"} ${fault.message}`);
  const results = value as EvalResults;
  if (results.levels.length === 0) throw refusal("holds no scores: that run was a dry run, or its input had errors");
  return results;
}

/** The results as the page shows them, with a warning if they were measured on other tools than `manifest`'s. */
export function accuracyOf(
  results: EvalResults,
  manifest: Manifest,
  file?: string,
): { accuracy: Accuracy; diagnostics: Diagnostic[] } {
  const accuracy = summariseAccuracy(results, manifest);
  if (accuracy.measured_on !== "other-tools") return { accuracy, diagnostics: [] };
  const message =
    accuracy.unknown.length > 0
      ? `These results are about other tools: the report has no ${listWords(accuracy.unknown, 3, "or")}.`
      : "These results were measured on other tools, or on another version of these.";
  const fix = "Run `toolreg eval --model` again, with the same --from as the report.";
  return { accuracy, diagnostics: [diagnostic("stale-eval", message, { file, fix })] };
}
