import { getOwn, type Path, type Schema, type SchemaObject } from "../model/index.js";
import { definitionName, resolveRef } from "../schema/index.js";

interface Site {
  schema: Schema | undefined;
  path: Path;
}

/** Turns a path into a value into the path of the schema that declares it, or of the nearest one around it. */
export function propertyPath(root: SchemaObject, steps: readonly string[]): Path {
  let site: Site = { schema: root, path: [] };
  for (const step of steps) {
    const inner = memberSite(root, site, step);
    if (inner === undefined) break;
    site = inner;
  }
  return site.path;
}

function memberSite(root: SchemaObject, start: Site, step: string): Site | undefined {
  const queue = [start];
  const seen = new Set<Schema>();
  for (const { schema, path } of queue) {
    if (typeof schema !== "object" || seen.has(schema)) continue;
    seen.add(schema);
    const property = getOwn(schema.properties, step);
    if (property !== undefined) return { schema: property, path: [...path, "properties", step] };
    if (schema.items !== undefined && /^\d+$/.test(step)) return { schema: schema.items, path: [...path, "items"] };
    if (schema.$ref !== undefined) {
      const name = definitionName(schema.$ref);
      queue.push({ schema: resolveRef(root, schema.$ref), path: name === undefined ? [] : ["$defs", name] });
    }
    for (const keyword of ["allOf", "anyOf", "oneOf"] as const) {
      for (const [index, branch] of schema[keyword]?.entries() ?? []) {
        queue.push({ schema: branch, path: [...path, keyword, index] });
      }
    }
  }
  return undefined;
}
