import { fromPointer, getOwn, type Schema, type SchemaObject, toPointer } from "../model/index.js";
import { forEachSubschema } from "./walk.js";

// These work on schemas in normal form, where a reference is `#` or `#/$defs/<name>`.

export function refTo(definition: string): string {
  return `#${encodeURI(toPointer(["$defs", definition]).toWellFormed()).replaceAll("#", "%23")}`;
}

/** The definition that `ref` names; nothing for the root. */
export function definitionName(ref: string): string | undefined {
  return fromPointer(decodeURIComponent(ref.slice(1)))[1];
}

export function resolveRef(root: SchemaObject, ref: string): Schema | undefined {
  const name = definitionName(ref);
  return name === undefined ? root : getOwn(root.$defs, name);
}

/** How often each reference occurs in the part of `root` that a call can reach. */
export function countRefs(root: SchemaObject): Map<string, number> {
  const counts = new Map<string, number>();
  const pending: Schema[] = [root];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (typeof node === "boolean") continue;
    forEachSubschema(node, (child, keyword) => keyword !== "$defs" && pending.push(child));
    if (node.$ref === undefined) continue;
    const seen = counts.get(node.$ref) ?? 0;
    counts.set(node.$ref, seen + 1);
    if (seen === 0 && node.$ref !== "#") pending.push(resolveRef(root, node.$ref) ?? true);
  }
  return counts;
}
