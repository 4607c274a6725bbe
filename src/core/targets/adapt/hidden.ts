import type { Schema, SchemaObject } from "../../model/index.js";
import { forEachSubschema, resolveRef } from "../../schema/index.js";
import { concerns, typesOf } from "./nodes.js";

/** The keywords whose schemas offer properties to a caller. `if` and `not` only test for them. */
const OFFERING = new Set("properties items prefixItems allOf anyOf oneOf then else dependentSchemas".split(" "));

/** A property that `schema` declares, perhaps only under a condition, and that `adapted` has nowhere. */
export function hiddenProperty(schema: SchemaObject, adapted: SchemaObject): string | undefined {
  const shown = offeredNames(adapted);
  return [...offeredNames(schema)].find((name) => !shown.has(name));
}

function offeredNames(root: SchemaObject): Set<string> {
  const names = new Set<string>();
  const nodes = new Set<Schema>([root]);
  for (const node of nodes) {
    if (typeof node === "boolean") continue;
    if (node.$ref !== undefined) nodes.add(resolveRef(root, node.$ref) ?? true);
    forEachSubschema(node, (child, keyword, key) => {
      const applies = node.type === undefined || concerns(keyword, typesOf(node));
      if (!applies || !OFFERING.has(keyword) || child === false) return;
      if (keyword === "properties") names.add(key as string);
      nodes.add(child);
    });
  }
  return names;
}
