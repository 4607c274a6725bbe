import { getOwn, type Path, type SchemaObject } from "../../model/index.js";
import { mapSubschemas } from "../../schema/index.js";
import type { SchemaLoss, Subset } from "../target.js";
import { parameterAt, pickKeywords } from "./nodes.js";
import { moveToDescription } from "./wording.js";

/** Leaves a simplified schema only the keywords of `subset`, and says the rest in descriptions. */
export function restrict(schema: SchemaObject, subset: Subset, losses: SchemaLoss[], path: Path = []): SchemaObject {
  const respelt = respell(schema, subset);
  const refused = Object.keys(respelt).filter((keyword) => {
    const rule = getOwn(subset.keywords, keyword);
    return rule !== true && !rule?.(respelt);
  });
  // Left alone, it would apply to the keys that the patterns had taken.
  if (refused.includes("patternProperties") && respelt.additionalProperties !== undefined) {
    if (!refused.includes("additionalProperties")) refused.push("additionalProperties");
  }
  const allowed = moveToDescription(respelt, refused, (keyword) => {
    losses.push({ kind: "moved", parameter: parameterAt(path), keyword });
  });
  const { $ref, ...beside } = allowed;
  if ($ref !== undefined && subset.refs === "bare" && Object.keys(beside).length > 0) {
    return { ...beside, anyOf: [{ $ref }] };
  }
  return mapSubschemas(allowed, (child, keyword, key) =>
    typeof child === "boolean"
      ? child
      : restrict(child, subset, losses, key === undefined ? [...path, keyword] : [...path, keyword, key]),
  );
}

/** Says the same in keywords that the subset has. */
function respell(node: SchemaObject, { keywords }: Subset): SchemaObject {
  let respelt = node;
  const replace = (old: string, by: SchemaObject) => {
    respelt = { ...pickKeywords(respelt, (keyword) => keyword !== old), ...by };
  };
  if (node.const !== undefined && !keywords.const) replace("const", { enum: [node.const] });
  if (node.type !== "integer" || !keywords.minimum || keywords.exclusiveMinimum) return respelt;
  const { exclusiveMinimum: above, exclusiveMaximum: below, minimum, maximum } = node;
  if (above !== undefined) replace("exclusiveMinimum", { minimum: Math.max(Math.floor(above) + 1, minimum ?? above) });
  if (below !== undefined) replace("exclusiveMaximum", { maximum: Math.min(Math.ceil(below) - 1, maximum ?? below) });
  return respelt;
}

/** The rule for a subset that lists its formats. */
export function formatAmong(...formats: string[]): (node: SchemaObject) => boolean {
  return ({ format = "" }) => formats.includes(format);
}
