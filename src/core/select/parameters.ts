import type { SchemaObject } from "../model/index.js";
import { memoize } from "../model/index.js";
import { forEachSubschema, resolveRef } from "../schema/index.js";

/** The words of a schema, at any depth. */
export interface Parameters {
  names: string[];
  descriptions: string[];
  /** The strings of every `enum` and `const`. */
  values: string[];
  /** Those of `values` that choose a format, such as `csv`. */
  formats: string[];
}

/** Nodes nearest the top come first, and a schema with more than this says little more about its tool. */
const MAX_NODES = 400;

export const parametersOf = memoize(collect);

function collect(root: SchemaObject): Parameters {
  const found: Parameters = { names: [], descriptions: [], values: [], formats: [] };
  // A Map's iterator also visits what is added on the way, which makes this a queue without repeats.
  const nodes = new Map([[root, ""]]);
  const reach = (node: unknown, name: string) => {
    if (typeof node === "object" && nodes.size < MAX_NODES) nodes.set(node as SchemaObject, name);
  };
  for (const [node, name] of nodes) {
    if (typeof node.description === "string") found.descriptions.push(node.description);
    for (const value of node.enum ?? [node.const]) {
      if (typeof value !== "string") continue;
      found.values.push(value);
      if (/format$/i.test(name)) found.formats.push(value);
    }
    if (node.$ref !== undefined) reach(resolveRef(root, node.$ref), name);
    forEachSubschema(node, (child, keyword, key) => {
      if (keyword === "properties") found.names.push(String(key));
      if (keyword !== "$defs") reach(child, keyword === "properties" ? String(key) : name);
    });
  }
  return found;
}
