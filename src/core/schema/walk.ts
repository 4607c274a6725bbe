import { isRecord, mapValues, type Path, type Schema, type SchemaObject } from "../model/index.js";

/**
 * The keywords that hold schemas, and how. Everything else is data, which is why a parameter named `title`, or a
 * `default` that looks like a schema, is never taken for one. Older dialects' keywords are here for normalisation.
 */
const CONTAINERS = new Map<string, "schemas" | "map">([
  ...["properties", "patternProperties", "dependentSchemas", "$defs", "definitions", "dependencies"].map(
    (keyword) => [keyword, "map"] as const,
  ),
  ...["items", "prefixItems", "additionalItems", "contains", "unevaluatedItems"]
    .concat("additionalProperties", "propertyNames", "unevaluatedProperties", "contentSchema")
    .concat("allOf", "anyOf", "oneOf", "not", "if", "then", "else")
    .map((keyword) => [keyword, "schemas"] as const),
]);

/** Nothing for a keyword whose value is data. */
export function containerKind(keyword: string): "schemas" | "map" | undefined {
  return CONTAINERS.get(keyword);
}

export function isSchema(value: unknown): value is Schema {
  return typeof value === "boolean" || isRecord(value);
}

/** Calls `visit` with each direct subschema, its keyword, and its name or index under that keyword if it has one. */
export function forEachSubschema(
  schema: SchemaObject,
  visit: (child: Schema, keyword: string, key?: string | number) => void,
): void {
  for (const keyword of Object.keys(schema)) {
    const holds = CONTAINERS.get(keyword);
    if (holds === undefined) continue;
    const value = schema[keyword];
    if (holds === "map") {
      if (!isRecord(value)) continue;
      for (const name of Object.keys(value)) {
        const child = value[name];
        if (isSchema(child)) visit(child, keyword, name);
      }
    } else if (Array.isArray(value)) {
      for (const [index, child] of value.entries()) if (isSchema(child)) visit(child, keyword, index);
    } else if (isSchema(value)) {
      visit(value, keyword);
    }
  }
}

/** A shallow copy of `schema` with each direct subschema replaced. Keys keep their order. */
export function mapSubschemas(
  schema: SchemaObject,
  transform: (child: Schema, keyword: string, key?: string | number) => Schema,
): SchemaObject {
  const copy = { ...schema };
  for (const keyword of Object.keys(schema)) {
    const holds = CONTAINERS.get(keyword);
    if (holds === undefined) continue;
    const value = schema[keyword];
    const apply = (child: unknown, key?: string | number) => (isSchema(child) ? transform(child, keyword, key) : child);
    if (holds === "map") copy[keyword] = isRecord(value) ? mapValues(value, apply) : value;
    else copy[keyword] = Array.isArray(value) ? value.map(apply) : apply(value);
  }
  return copy;
}

const extend = (path: Path, keyword: string, key?: string | number): Path =>
  key === undefined ? [...path, keyword] : [...path, keyword, key];

/** Visits `schema` and every schema object inside it, parents first. Does not follow `$ref`. */
export function walkSchema(schema: Schema, visit: (node: SchemaObject, path: Path) => void, path: Path = []): void {
  if (typeof schema === "boolean") return;
  visit(schema, path);
  forEachSubschema(schema, (child, keyword, key) => walkSchema(child, visit, extend(path, keyword, key)));
}

/** Rebuilds `schema`, children first. `rewrite` gets a fresh copy of each object, which it may change or replace. */
export function rewriteSchema(
  schema: SchemaObject,
  rewrite: (node: SchemaObject, path: Path) => SchemaObject,
  path: Path = [],
): SchemaObject {
  const copy = mapSubschemas(schema, (child, keyword, key) =>
    typeof child === "boolean" ? child : rewriteSchema(child, rewrite, extend(path, keyword, key)),
  );
  return rewrite(copy, path);
}
