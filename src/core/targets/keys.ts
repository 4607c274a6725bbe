import { asObject, cachedByPair, type Schema, type SchemaObject, setOwn } from "../model/index.js";
import { IN_PLACE, mapSubschemas, walkSchema } from "../schema/index.js";
import { flattenObject, withSentences } from "./adapt/index.js";
import { legalNames } from "./names.js";
import type { KeyRule } from "./target.js";

/** The wire key of each illegal key. It is read from the manifest's schema, so that every level agrees on it. */
export const renamedKeys = cachedByPair((rule: KeyRule, schema: SchemaObject): ReadonlyMap<string, string> => {
  const keys = new Set<string>();
  const collect = (node: SchemaObject) => {
    for (const key of Object.keys(node.properties ?? {})) keys.add(key);
  };
  if (rule.nested) walkSchema(schema, collect);
  else collect(schema.$ref || schema.allOf || schema.anyOf || schema.oneOf ? flattenObject(schema, schema) : schema);
  return legalNames(keys, rule);
});

/** Each renamed parameter says what it stands for, since descriptions and instructions still use that name. */
export function renameKeys(schema: SchemaObject, renamed: ReadonlyMap<string, string>, rule: KeyRule): SchemaObject {
  const wireKey = (key: string) => renamed.get(key) ?? key;
  const rekey = <T>(record: Record<string, T>, change: (value: T, key: string) => T = (value) => value) => {
    const rekeyed: Record<string, T> = {};
    for (const [key, value] of Object.entries(record)) setOwn(rekeyed, wireKey(key), change(value, key));
    return rekeyed;
  };
  const labelled = (property: Schema, key: string) =>
    renamed.has(key) ? withSentences(asObject(property), [`Stands for ${JSON.stringify(key)}.`]) : property;

  const node = mapSubschemas(schema, (child, keyword) =>
    typeof child !== "boolean" && (rule.nested || IN_PLACE.has(keyword)) ? renameKeys(child, renamed, rule) : child,
  );
  if (node.properties) node.properties = rekey(node.properties, labelled);
  if (node.required) node.required = node.required.map(wireKey);
  if (node.dependentRequired) node.dependentRequired = rekey(node.dependentRequired, (keys) => keys.map(wireKey));
  if (node.dependentSchemas) node.dependentSchemas = rekey(node.dependentSchemas);
  return node;
}
