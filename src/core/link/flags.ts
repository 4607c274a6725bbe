import type { Json, JsonObject, Schema, SchemaObject } from "../model/index.js";
import { getOwn, isRecord, mapValues } from "../model/index.js";
import { resolveRef } from "../schema/index.js";

const WORDS = new Map(Object.entries({ yes: true, on: true, true: true, no: false, off: false, false: false }));

/** A boolean for the words that YAML 1.1 and most authors take for one. Any other value comes back as it is. */
export function asFlag<T>(value: T): T | boolean {
  return typeof value === "string" ? (WORDS.get(value.toLowerCase()) ?? value) : value;
}

/** Arguments that a catalog gives, with such words made booleans wherever the schema takes no text but a boolean. */
export function withFlags(root: SchemaObject, call: JsonObject): JsonObject {
  const convert = (value: Json, schemas: Schema[]): Json => {
    const found = new Set(schemas);
    const nodes: SchemaObject[] = [];
    for (const node of found) {
      if (typeof node === "boolean") continue;
      nodes.push(node);
      if (node.$ref !== undefined) found.add(resolveRef(root, node.$ref) ?? true);
      for (const part of [node.allOf, node.anyOf, node.oneOf].flatMap((parts) => parts ?? [])) found.add(part);
    }
    const below = (pick: (node: SchemaObject) => Schema | undefined) =>
      nodes.flatMap<Schema>((node) => pick(node) ?? []);
    if (Array.isArray(value))
      return value.map((item, i) =>
        convert(
          item,
          below((node) => node.prefixItems?.[i] ?? node.items),
        ),
      );
    if (isRecord(value)) {
      return mapValues(value, (member, key) =>
        convert(
          member,
          below((node) => getOwn(node.properties, key) ?? node.additionalProperties),
        ),
      );
    }
    const types = nodes.flatMap(({ type = [] }) => type);
    const takesText =
      types.includes("string") || nodes.some((node) => node.const === value || node.enum?.includes(value));
    return types.includes("boolean") && !takesText ? asFlag(value) : value;
  };
  return convert(call, [root]) as JsonObject;
}
