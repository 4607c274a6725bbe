import { jsonEqual, type Schema, type SchemaObject } from "../../model/index.js";
import { withoutKeywords } from "../edit.js";
import { isAssertion } from "../keywords.js";

/**
 * `outer` with `keyword` replaced by the content of `inner`, or nothing if the two cannot be one object. Keywords such
 * as `additionalProperties` depend on their neighbours, so `outer` may assert no more than the same type.
 */
export function absorb(outer: SchemaObject, keyword: string, inner: Schema): SchemaObject | undefined {
  if (typeof inner === "boolean") return undefined;
  const rest = withoutKeywords(outer, (other) => other === keyword);
  const clashes = (other: string) => {
    if (other === "description") return false;
    if (isAssertion(other) && other !== "type") return true;
    return Object.hasOwn(inner, other) && !jsonEqual(rest[other], inner[other]);
  };
  if (Object.keys(rest).some(clashes)) return undefined;
  const descriptions = [...new Set([rest.description, inner.description])].filter(Boolean);
  return { ...inner, ...rest, ...(descriptions.length > 1 && { description: descriptions.join("\n\n") }) };
}
