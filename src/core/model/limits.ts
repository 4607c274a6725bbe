import { type Diagnostic, diagnostic, type Place } from "./diagnostic.js";
import { formatNumber } from "./text.js";

/** Far above real use. They turn a hang or a stack overflow into a quick refusal; docs/limits.md lists them. */
export const LIMITS = {
  fileBytes: 64 * 1024 * 1024,
  /** What one file's syntax tree may hold and still fit in a 1 GB heap. */
  yamlEntries: 1_000_000,
  yamlTokens: 3_000_000,
  jsonValues: 1_500_000,
  tools: 50_000,
  /** Characters in one description, or any other text in a file of data. */
  text: 1_000_000,
  /** Levels of maps and lists in a file. */
  nesting: 200,
  /** Values that YAML aliases may add to one file, and schemas that the `$ref`s of an OpenAPI document may reach. */
  expansion: 1_000_000,
  /** Schemas that the catalog's `$defs` may add to its tools: so many, and so many more for each tool. */
  sharedSchemas: 200_000,
  sharedSchemasForEachTool: 50,
  outputFiles: 50_000,
  /** In the definitions of all bundles, those of the profiles too. */
  bundleCharacters: 1_000_000_000,
} as const;

export function tooManyTools(count: number, place: Place = {}): Diagnostic {
  const message = `There are ${formatNumber(count)} tools, and the limit is ${formatNumber(LIMITS.tools)}.`;
  return diagnostic("limit-exceeded", message, { ...place, fix: "Split them into several catalogs." });
}

/** Too deep for recursive code, or circular. A manifest wraps a few levels around what the compiler accepted. */
export function isTooDeep(value: unknown, levels = 2 * LIMITS.nesting): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isTooDeep(child, levels - 1));
}
