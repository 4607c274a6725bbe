import type { Path, Schema, SchemaObject } from "../../core/model/index.js";
import { getOwn, isRecord, type Json, type JsonObject, jsonEqual } from "../../core/model/index.js";
import { resolveRef } from "../../core/schema/index.js";

/** The first argument that a case does not accept. */
export interface Mismatch {
  path: Path;
  /** Absent if the case has no such argument. */
  wanted?: Json;
  /** Absent if the call left it out. */
  got?: Json;
}

/** `{ any_of: […] }`, `{ any_of: […], optional: true }`, or `{ optional: true }` for any value or none. */
function choiceIn(value: Json | undefined): { any_of?: Json[]; optional?: boolean } | undefined {
  if (!isRecord(value) || !Object.keys(value).every((key) => key === "any_of" || key === "optional")) return undefined;
  return Array.isArray(value.any_of) || (value.any_of === undefined && value.optional === true) ? value : undefined;
}

/** Leaving an argument out is the same as sending its default. `normalise` is applied to both sides' strings. */
export function firstMismatch(
  expected: JsonObject,
  sent: JsonObject,
  root: SchemaObject,
  normalise: (text: string) => string = (text) => text,
): Mismatch | undefined {
  const compare = (wanted: Json | undefined, given: Json | undefined, schema: SchemaObject, path: Path): Mismatch[] => {
    const fallback = schema.default ?? null;
    const got = given ?? (wanted === null ? null : fallback);
    const mismatch = [{ path, wanted, got: given }];
    const isLeftOut = given === undefined || given === null || jsonEqual(given, fallback);
    if (wanted === undefined) return isLeftOut ? [] : mismatch;
    const choice = path.length > 0 ? choiceIn(wanted) : undefined;
    if (choice) {
      if (!choice.any_of || (choice.optional && isLeftOut)) return [];
      const results = choice.any_of.map((one) => compare(one, given, schema, path));
      if (results.some((found) => found.length === 0)) return [];
      return results.length === 1 ? results.flat() : mismatch;
    }
    if (Array.isArray(wanted) && Array.isArray(got) && wanted.length === got.length) {
      return wanted.flatMap((item, i) => compare(item, got[i], followed(schema.items, root), [...path, i]));
    }
    if (isRecord(wanted) && isRecord(got)) {
      return [...new Set([...Object.keys(wanted), ...Object.keys(got)])].flatMap((key) =>
        compare(getOwn(wanted, key), getOwn(got, key), followed(getOwn(schema.properties, key), root), [...path, key]),
      );
    }
    const isText = typeof wanted === "string" && typeof got === "string";
    return (isText ? normalise(wanted) === normalise(got) : wanted === got) ? [] : mismatch;
  };
  return compare(expected, sent, followed(root, root), [])[0];
}

/** A subschema together with what it refers to and, for an optional value, its one branch that is not null. */
export function followed(schema: Schema | undefined, root: SchemaObject): SchemaObject {
  if (typeof schema !== "object") return {};
  const branches = (schema.anyOf ?? schema.oneOf)?.filter((one) => typeof one === "object" && one.type !== "null");
  const own = branches?.length === 1 ? { ...(branches[0] as SchemaObject), ...schema } : schema;
  const target = own.$ref === undefined ? undefined : resolveRef(root, own.$ref);
  return typeof target === "object" ? { ...target, ...own } : own;
}
