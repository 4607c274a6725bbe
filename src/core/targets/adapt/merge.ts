import type { Schema, SchemaObject, TypeName } from "../../model/index.js";
import { asObject, getOwn, jsonEqual, setOwn } from "../../model/index.js";
import { coversType, resolveRef } from "../../schema/index.js";
import { asType, isConstraint, typesOf } from "./nodes.js";

/**
 * One schema with what `node`, its reference and its `allOf` say together. Adds each reference that it follows to
 * `followed`. What cannot be combined, such as two patterns, is left in `allOf`.
 */
export function foldSchema(root: SchemaObject, node: Schema, followed = new Set<string>()): SchemaObject {
  let folded: SchemaObject = {};
  const seen = new Set<string>();
  const parts = [node];
  for (const part of parts) {
    const { $ref, allOf = [], $defs: _, ...own } = asObject(part);
    folded = mergeSchemas(folded, own);
    if ($ref !== undefined && !seen.has($ref)) {
      seen.add($ref);
      followed.add($ref);
      parts.push(resolveRef(root, $ref) ?? true);
    }
    for (const branch of allOf) parts.push(branch);
  }
  return folded;
}

/** May accept more than both did, never less: the properties of closed objects are pooled. */
export function mergeSchemas(first: SchemaObject, second: SchemaObject): SchemaObject {
  const merged = { ...first };
  const leftOver: SchemaObject = {};
  for (const keyword of Object.keys(second)) {
    const [mine, theirs] = [getOwn(first, keyword), second[keyword]];
    const combined = mine === undefined || jsonEqual(mine, theirs) ? theirs : combine(keyword, first, second);
    setOwn(combined === undefined ? leftOver : merged, keyword, combined === undefined ? theirs : combined);
  }
  if (Object.keys(leftOver).length > 0) merged.allOf = [...(merged.allOf ?? []), leftOver];
  return merged;
}

function combine(keyword: string, first: SchemaObject, second: SchemaObject): unknown {
  const [mine, theirs] = [first[keyword], second[keyword]];
  if (keyword === "description") return `${mine} ${theirs}`;
  if (!isConstraint(keyword)) return mine;
  if (/^(min|exclusiveMin)/.test(keyword)) return Math.max(mine as number, theirs as number);
  if (/^(max|exclusiveMax)/.test(keyword)) return Math.min(mine as number, theirs as number);
  switch (keyword) {
    case "type": {
      const shared = sharedTypes(typesOf(first), typesOf(second));
      return shared.length > 0 ? asType(shared) : undefined;
    }
    case "enum": {
      const shared = first.enum?.filter((a) => second.enum?.some((b) => jsonEqual(a, b)));
      return shared?.length ? shared : undefined;
    }
    case "required":
    case "allOf":
      return [...new Set([...(mine as unknown[]), ...(theirs as unknown[])])];
    case "items":
    case "additionalProperties":
      return both(mine as Schema, theirs as Schema);
    case "properties": {
      const properties = { ...first.properties };
      for (const [key, schema] of Object.entries(second.properties ?? {})) {
        setOwn(properties, key, both(getOwn(first.properties, key) ?? true, schema));
      }
      return properties;
    }
    default:
      return undefined;
  }
}

function both(first: Schema, second: Schema): Schema {
  if (first === true || second === false || jsonEqual(first, second)) return second;
  return second === true || first === false ? first : { allOf: [first, second] };
}

export function sharedTypes(first: readonly TypeName[], second: readonly TypeName[]): TypeName[] {
  return [...first.filter((type) => coversType(second, type)), ...second.filter((type) => coversType(first, type))];
}
