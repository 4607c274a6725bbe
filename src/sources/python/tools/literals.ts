import { isOpaque, itemsOf, stringOf, type Value, type ValueOf } from "../evaluate/index.js";
import { libraryName, originOf } from "../schema/index.js";
import { optionOf, SCHEMA_KEYS, type Site } from "./site.js";

const TYPE_WORD = /^(str(ing)?|int(eger)?|number|float|bool(ean)?|array|list|object|dict)$/i;

/** Dicts in the shape of any provider's tool. */
export function literalSites(dicts: readonly ValueOf<"dict">[]): Site[] {
  const entry = (dict: ValueOf<"dict">, key: string) => dict.entries.get(key)?.value;
  const isFunction = (dict: ValueOf<"dict">) => stringOf(entry(dict, "type")) === "function";
  const wrapped = new Set(
    dicts.map((dict) => (isFunction(dict) ? (entry(dict, "function") ?? dict) : entry(dict, "toolSpec"))),
  );
  return dicts.flatMap((dict): Site | [] => {
    const name = entry(dict, "name");
    if (!name || (stringOf(name) === undefined && !isOpaque(name))) return [];
    const options = new Map([...dict.entries].map(([key, { value }]) => [key, value]));
    const isTool = wrapped.has(dict)
      ? options.has("description") || options.has("parameters")
      : hasToolShape(name, options);
    const { at, unknownPart: rest, condition } = dict;
    return isTool ? { form: "literal", at, name, options, rest, mayForward: true, object: dict, condition } : [];
  });
}

/** Much that is not a tool has a name, a description and parameters, so those must look like a schema. */
export function hasToolShape(name: Value, options: Site["options"]): boolean {
  const schema = optionOf(options, SCHEMA_KEYS);
  if (!schema) return false;
  const isPlainKey = schema === options.get("parameters") || schema === options.get("inputs");
  if (!isPlainKey) return options.has("description") || !isOpaque(schema);
  if (!options.has("description")) return false;
  return isOpaque(schema)
    ? schema === options.get("parameters") && /^[\w.-]+$/.test(stringOf(name) ?? "")
    : mayBeSchema(schema);
}

/** JSON Schema, a model, or a map or list of parameters that each have a type. */
export function mayBeSchema(value: Value): boolean {
  const isTyped = (item: Value) => item.kind === "dict" && item.entries.has("type");
  if (value.kind === "sequence") return value.items.length > 0 && (itemsOf(value) ?? []).every(isTyped);
  if (value.kind !== "dict") return value.kind === "class";
  const { entries } = value;
  if (entries.has("properties") || /^object$/i.test(stringOf(entries.get("type")?.value) ?? "")) return true;
  return [...entries.values()].every(
    ({ value }) => isTyped(value) || TYPE_WORD.test(stringOf(value) ?? libraryName(originOf(value)) ?? ""),
  );
}
