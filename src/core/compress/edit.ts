import { approximateTokens, type Path, type Schema, type SchemaObject, setOwn } from "../model/index.js";
import { forEachSubschema, mapSubschemas } from "../schema/index.js";

/** Where a subschema sits in its parent. The root has no slot. */
export interface Slot {
  keyword: string;
  key?: string | number;
  /** The schema that has the keyword, before any edit. */
  holder: SchemaObject;
  parent?: Slot;
}

export type Edit = (node: SchemaObject, slot?: Slot) => SchemaObject;

/**
 * Applies `edit` to every schema object, children first. Unlike `rewriteSchema` it keeps whatever did not change, so
 * `===` tells whether a pass did anything, and the levels share most of their memory. `edit` must not mutate.
 */
export function editSchema(schema: SchemaObject, edit: Edit, slot?: Slot): SchemaObject {
  const children: Schema[] = [];
  let changed = false;
  forEachSubschema(schema, (child, keyword, key) => {
    const edited =
      typeof child === "boolean" ? child : editSchema(child, edit, { keyword, key, holder: schema, parent: slot });
    changed ||= edited !== child;
    children.push(edited);
  });
  let next = 0;
  return edit(changed ? mapSubschemas(schema, (child) => children[next++] ?? child) : schema, slot);
}

/** `node` itself when it has no keyword to drop. */
export function withoutKeywords(node: SchemaObject, isDropped: (keyword: string) => boolean): SchemaObject {
  const keywords = Object.keys(node);
  if (!keywords.some(isDropped)) return node;
  const rest: SchemaObject = {};
  for (const keyword of keywords) if (!isDropped(keyword)) setOwn(rest, keyword, node[keyword]);
  return rest;
}

export function withDescription(node: SchemaObject, description: string): SchemaObject {
  if (description === (node.description ?? "")) return node;
  return description ? { ...node, description } : withoutKeywords(node, (keyword) => keyword === "description");
}

/** The name under which a call passes the value, if the slot is a parameter's own. */
export function parameterName(slot: Slot | undefined): string | undefined {
  return slot?.keyword === "properties" ? String(slot.key) : undefined;
}

/** The names of the parameters and definitions that lead to a slot, innermost first. */
export function namesAbove(slot: Slot | undefined): string[] {
  const names: string[] = [];
  for (let step = slot; step; step = step.parent) {
    if (step.keyword === "properties" || step.keyword === "$defs") names.push(String(step.key));
  }
  return names;
}

export function pathOf(slot: Slot | undefined): Path {
  if (!slot) return [];
  return [...pathOf(slot.parent), slot.keyword, ...(slot.key === undefined ? [] : [slot.key])];
}

export function costOf(value: unknown): number {
  return approximateTokens(JSON.stringify(value));
}
