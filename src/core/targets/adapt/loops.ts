import type { Schema, SchemaObject } from "../../model/index.js";
import { countRefs, definitionName, forEachSubschema, resolveRef } from "../../schema/index.js";

/**
 * A loop of references, as names from its start back to it. With `onlyRequired`, one that passes an optional property
 * or an array that may be empty does not count.
 */
export function findLoop(root: SchemaObject, onlyRequired: boolean): string[] | undefined {
  const cleared = new Set<string>();
  for (const start of countRefs(root).keys()) {
    // Depth first, on a stack of its own: a chain of definitions can be longer than the call stack allows.
    const open = new Set<string>();
    const stack: { ref: string; unvisited: string[] }[] = [];
    const enter = (ref: string) => {
      open.add(ref);
      stack.push({ ref, unvisited: refsWithin(resolveRef(root, ref) ?? true, onlyRequired) });
    };
    if (!cleared.has(start)) enter(start);
    for (let top = stack.at(-1); top !== undefined; top = stack.at(-1)) {
      const next = top.unvisited.pop();
      if (next === undefined) {
        open.delete(top.ref);
        cleared.add(top.ref);
        stack.pop();
      } else if (open.has(next)) {
        const trail = [...open, next];
        return trail.slice(trail.indexOf(next)).map((ref) => definitionName(ref) ?? "#");
      } else if (!cleared.has(next)) enter(next);
    }
  }
  return undefined;
}

function refsWithin(schema: Schema, onlyRequired: boolean, refs: string[] = []): string[] {
  if (typeof schema === "boolean") return refs;
  if (schema.$ref !== undefined) refs.push(schema.$ref);
  forEachSubschema(schema, (child, keyword, key) => {
    const isOptional =
      keyword === "properties"
        ? !schema.required?.includes(key as string)
        : keyword === "additionalProperties" || (keyword === "items" && !schema.minItems);
    if (keyword !== "$defs" && !(onlyRequired && isOptional)) refsWithin(child, onlyRequired, refs);
  });
  return refs;
}
