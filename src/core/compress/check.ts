import type { SchemaObject } from "../model/index.js";
import { compareSchemas } from "../schema/index.js";

/** Why two schemas are not shown to accept the same calls, as the end of a sentence. Nothing if they are. */
export function whyNotEquivalent(before: SchemaObject, after: SchemaObject): string | undefined {
  if (before === after) return undefined;
  return whyNotSubset(before, after) ?? whyNotSubset(after, before);
}

function whyNotSubset(old: SchemaObject, next: SchemaObject): string | undefined {
  const comparison = compareSchemas(old, next, { exact: true });
  if (comparison.verdict === "safe") return undefined;
  if (comparison.verdict === "unproven") return comparison.reason;
  return `it would change the verdict on ${JSON.stringify(comparison.witness)}.`;
}
