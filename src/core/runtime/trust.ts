import type { Manifest } from "../model/index.js";
import { isRecord, isTooDeep, manifestProblem, ToolregError } from "../model/index.js";

const trusted = new WeakSet<object>();

/** A checked copy of a manifest or of its JSON text, which the caller's later edits cannot reach. */
export function trustedManifest(value: unknown, subject = "The manifest"): Manifest {
  if (isRecord(value) && trusted.has(value)) return value as unknown as Manifest;
  const fix = "Give the text or the parsed JSON of a gpt_tools_manifest.json that `toolreg build` wrote, unchanged.";
  const refuse = (problem: string) => new ToolregError(`${subject} is refused: ${problem}.`, fix);
  if (typeof value === "string" && /^[^{\n]*\.json$/.test(value))
    throw refuse("it is a path, and the runtime reads no files");
  if (isRecord(value) && isRecord(value.manifest)) throw refuse("it is a result, whose `manifest` is the manifest");
  const copy = jsonCopy(value instanceof Uint8Array ? new TextDecoder().decode(value) : value, refuse);
  const problem = manifestProblem(copy);
  if (problem) throw refuse(problem);
  trusted.add(copy as Manifest);
  return copy as Manifest;
}

/** `value` as plain JSON data that is shallow enough for recursive code. Text is parsed. */
export function jsonCopy(value: unknown, refuse: (problem: string) => Error): unknown {
  let copy: unknown;
  try {
    copy = JSON.parse(typeof value === "string" ? value.replace(/^\ufeff/, "") : JSON.stringify(value ?? null));
  } catch (error) {
    // The parser's own words quote the text, which may be a hidden tool's.
    throw refuse(error instanceof RangeError ? "it is nested too deeply" : "it is not valid JSON");
  }
  if (isTooDeep(copy)) throw refuse("it is nested too deeply");
  return copy;
}
