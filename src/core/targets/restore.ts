import type { Schema, SchemaObject } from "../model/index.js";
import { asObject, getOwn, type Json, type JsonObject, jsonEqual, LIMITS, setOwn } from "../model/index.js";
import { accepts, resolveRef } from "../schema/index.js";
import { literalsOf } from "./adapt/index.js";
import { defaultsToNull } from "./strict.js";

/** What a target did to a tool's calls. */
export interface WireForm {
  /** From wire key to parameter name. */
  keys: ReadonlyMap<string, string>;
  /**
   * Which nulls stand for an omitted parameter. `invalid`: those that the schema refuses. `default`: also those that
   * only repeat the default. `all`: also those that one alternative of a union requires.
   */
  omittedNulls: "none" | "invalid" | "default" | "all";
}

/** The arguments as the tool's own schema has them. The schema leads the way, so data in an open map is left alone. */
export function restoreArguments(root: SchemaObject, value: JsonObject, form: WireForm): JsonObject {
  const restore = (value: Json, schemas: Schema[], depth: number): Json => {
    if (typeof value !== "object" || value === null || schemas.length === 0 || depth > LIMITS.nesting) return value;
    const all = applicable(root, schemas, (branches) => branches);
    if (Array.isArray(value)) {
      const itemSchemas = (i: number) => all.flatMap<Schema>((node) => node.prefixItems?.[i] ?? node.items ?? []);
      return value.map((item, i) => restore(item, itemSchemas(i), depth + 1));
    }
    const named = withOwnKeys(value, all, form.keys);
    const likely = applicable(root, schemas, (branches) => likelyBranches(root, branches, named));
    const restored: JsonObject = {};
    for (const [key, member] of Object.entries(named)) {
      if (member === null && declared(all, key).length > 0 && isOmitted(root, likely, key, form)) continue;
      const own = declared(likely, key);
      const below = own.length > 0 ? own : likely.flatMap<Schema>((node) => node.additionalProperties ?? []);
      setOwn(restored, key, restore(member, below, depth + 1));
    }
    return restored;
  };
  return form.keys.size === 0 && form.omittedNulls === "none" ? value : (restore(value, [root], 0) as JsonObject);
}

/** The schemas that describe the same value as `schemas` do. */
function applicable(root: SchemaObject, schemas: Schema[], choose: (branches: Schema[]) => Schema[]): SchemaObject[] {
  const nodes = new Set<Schema>(schemas);
  for (const node of nodes) {
    if (typeof node === "boolean") continue;
    if (node.$ref !== undefined) nodes.add(resolveRef(root, node.$ref) ?? true);
    for (const part of [node.allOf, node.anyOf && choose(node.anyOf), node.oneOf && choose(node.oneOf)]) {
      for (const branch of part ?? []) nodes.add(branch);
    }
  }
  return [...nodes].filter((node) => typeof node !== "boolean");
}

function declared(nodes: readonly SchemaObject[], key: string): Schema[] {
  return nodes.flatMap<Schema>((node) => getOwn(node.properties, key) ?? []);
}

function withOwnKeys(value: JsonObject, nodes: readonly SchemaObject[], keys: WireForm["keys"]): JsonObject {
  const named: JsonObject = {};
  for (const [wireKey, member] of Object.entries(value)) {
    const key = keys.get(wireKey);
    const isRenamed = key !== undefined && declared(nodes, key).length > 0 && declared(nodes, wireKey).length === 0;
    setOwn(named, isRenamed ? key : wireKey, member);
  }
  return named;
}

/** The alternatives that a value was most likely written for: by its tags, then its keys, and last its nulls. */
function likelyBranches(root: SchemaObject, branches: Schema[], value: JsonObject): Schema[] {
  const entries = Object.entries(value);
  const hasTag = (schema: Schema, member: Json) =>
    member === null || (literalsOf(asObject(schema))?.some((tag) => jsonEqual(tag, member)) ?? true);
  const isGiven = (nodes: SchemaObject[], key: string) =>
    Object.hasOwn(value, key) && (value[key] !== null || declared(nodes, key).some((one) => accepts(root, null, one)));
  const tests = [
    (nodes: SchemaObject[]) =>
      entries.every(([key, member]) => {
        const schemas = declared(nodes, key);
        return schemas.length === 0 || schemas.some((schema) => hasTag(schema, member));
      }),
    (nodes: SchemaObject[]) => entries.every(([key, member]) => member === null || declared(nodes, key).length > 0),
    (nodes: SchemaObject[]) => nodes.every((node) => (node.required ?? []).every((key) => isGiven(nodes, key))),
    (nodes: SchemaObject[]) => entries.every(([key]) => declared(nodes, key).length > 0),
  ];
  let likely = branches.map((branch) => ({ branch, nodes: applicable(root, [branch], (inner) => inner) }));
  for (const test of tests) {
    const passing = likely.filter(({ nodes }) => test(nodes));
    if (passing.length > 0) likely = passing;
  }
  return likely.map(({ branch }) => branch);
}

function isOmitted(root: SchemaObject, nodes: readonly SchemaObject[], key: string, form: WireForm): boolean {
  if (form.omittedNulls === "none") return false;
  const nullable = declared(nodes, key).filter((schema) => accepts(root, null, schema));
  if (nullable.length === 0 || form.omittedNulls === "all") return true;
  if (form.omittedNulls === "invalid" || nodes.some((node) => node.required?.includes(key))) return false;
  return nullable.some((schema) => defaultsToNull(root, schema));
}
