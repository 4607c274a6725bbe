import published from "../../../../schemas/catalog.schema.json" with { type: "json" };
import type { SchemaObject } from "../../model/index.js";
import { looseName } from "../../model/index.js";
import { resolveRef } from "../../schema/index.js";

/** The published schema is also the reader's only list of keys, aliases and types, so the two cannot drift. */
export const CATALOG_SCHEMA = published as SchemaObject;

export const TOOL_SCHEMA = CATALOG_SCHEMA.$defs?.tool as SchemaObject;

export function resolved(node: SchemaObject): SchemaObject {
  return node.$ref === undefined ? node : (resolveRef(CATALOG_SCHEMA, node.$ref) as SchemaObject);
}

const spellings = new WeakMap<SchemaObject, Map<string, string>>();

/** The key of `node` that `written` spells, in any letter case or by an alias. */
export function knownKey(node: SchemaObject, written: string): string | undefined {
  if (node.properties && Object.hasOwn(node.properties, written)) return written;
  let known = spellings.get(node);
  if (!known) {
    known = new Map(spellingsOf(node).map(([spelling, key]) => [looseName(spelling), key]));
    spellings.set(node, known);
  }
  // `_meta` and `_class` are somebody's own keys, not sloppy spellings of ours.
  return written.startsWith("_") ? undefined : known.get(looseName(written));
}

/**
 * Keys that came after the first release are marked `x-yields`: a file may already use such a name for something else.
 * They are no sign of a tool or a catalog, and a value of another kind is read as if the key were unknown.
 */
export function yields(node: SchemaObject, key: string): boolean {
  return (node.properties?.[key] as SchemaObject | undefined)?.["x-yields"] === true;
}

/** Like `knownKey`, for guessing what a value is. */
export function establishedKey(node: SchemaObject, written: string): string | undefined {
  const key = knownKey(node, written);
  return key === undefined || yields(node, key) ? undefined : key;
}

/** Each way to write a key of `node`, with the key. */
export function spellingsOf(node: SchemaObject): [spelling: string, key: string][] {
  return Object.entries(node.properties ?? {}).flatMap(([key, property]) => {
    const aliases = ((property as SchemaObject)["x-aliases"] ?? []) as string[];
    return [key, ...aliases].map((spelling): [string, string] => [spelling, key]);
  });
}
