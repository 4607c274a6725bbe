import type { ExampleCall } from "../../model/index.js";
import { isRecord, type Json, type JsonObject, withoutUndefined } from "../../model/index.js";
import type { ParseText } from "./input.js";
import { findKey } from "./shape.js";

/** `input` with `expected_output`, or the arguments alone; as a map or as YAML text. `rest` is any other key. */
export function readSampleCall(
  written: Json,
  parseText: ParseText,
): { call: ExampleCall; rest?: JsonObject } | { problem: string } {
  const { value: sample, problem } = typeof written === "string" ? parseText(written) : { value: written };
  if (problem !== undefined) return { problem };
  if (!isRecord(sample)) return { problem: "It is not a map of arguments." };

  const inputKey = findKey(sample, "input", "arguments") ?? "";
  const outputKey = findKey(sample, "expectedoutput", "output") ?? "";
  const { [inputKey]: input, [outputKey]: output, ...rest } = sample;
  const hasRest = Object.keys(rest).length > 0;
  // A tool may have parameters named `input` and `output` of its own.
  const isWrapped =
    findKey(sample, "expectedoutput") !== undefined || (!hasRest && (isRecord(input) || input === null));
  if (!isWrapped) return { call: { input: sample } };
  if (!isRecord(input ?? {})) return { problem: "Its `input` is not a map of arguments." };
  const call = withoutUndefined({ input: (input ?? {}) as JsonObject, expected_output: output ?? undefined });
  return { call, rest: hasRest ? rest : undefined };
}
