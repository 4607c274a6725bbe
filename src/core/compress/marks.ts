import { memoize, type SchemaObject } from "../model/index.js";
import { definitionName } from "../schema/index.js";
import { editSchema, withoutKeywords } from "./edit.js";

/** `x-keep` exempts a description from every pass. */
export function isKept(node: SchemaObject): boolean {
  return Boolean(node["x-keep"]);
}

/** `x-keep` beside a reference also covers the description of what it refers to, so that gets the mark too. */
export function markReferredDefinitions(root: SchemaObject): SchemaObject {
  if (!root.$defs) return root;
  const referred = new Set<unknown>();
  editSchema(root, (node) => {
    if (isKept(node) && node.$ref !== undefined) referred.add(definitionName(node.$ref));
    return node;
  });
  if (referred.size === 0) return root;
  return editSchema(root, (node, slot) =>
    slot?.keyword === "$defs" && referred.has(slot.key) ? { ...node, "x-keep": true } : node,
  );
}

/** The marks are for toolreg, not for a model. */
export const withoutMarks = memoize((schema: SchemaObject) =>
  editSchema(schema, (node) =>
    Object.hasOwn(node, "x-keep") ? withoutKeywords(node, (keyword) => keyword === "x-keep") : node,
  ),
);
