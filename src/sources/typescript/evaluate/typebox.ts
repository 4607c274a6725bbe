import type { Json } from "../../../core/model/index.js";
import type { Site } from "../modules/index.js";
import {
  blame,
  derived,
  type Env,
  type External,
  fromJson,
  is,
  isPrimitive,
  listOf,
  type ObjectValue,
  objectOf,
  slotOf,
  unknown,
  type Value,
} from "../values/index.js";
import { assign } from "./literals.js";

const PLAIN_TYPES = new Set(["String", "Number", "Integer", "Boolean", "Null"]);
/** TypeBox keeps this out of the JSON too. */
const optionals = new WeakSet<ObjectValue>();

/** TypeBox's builders make plain JSON Schema, so they need no library. Nothing if `callee` is not one of them. */
export function callTypeBox({ from, path }: External, args: Value[], site: Site, env: Env): Value {
  if (!/^(?:@sinclair\/)?typebox(?:$|\/)/.test(from) && (path[0] !== "Type" || from === "")) return undefined;
  const name = path.at(-1) ?? "";
  const [first, second, third] = args;
  const schema = (keywords: Record<string, Value>, ...extras: Value[]) => {
    const made = objectOf(
      site,
      Object.entries(keywords).map(([key, value]) => [key, slotOf(site, value)]),
    );
    for (const extra of extras) assign(made, extra, site, env);
    return made;
  };
  if (PLAIN_TYPES.has(name)) return schema({ type: name.toLowerCase() }, first);
  switch (name) {
    case "Any":
    case "Unknown":
    case "Unsafe":
      return schema({}, first);
    case "Literal":
      return isPrimitive(first) ? schema({ type: typeof first, const: first }, second) : derived(first, site);
    case "Array":
      return schema({ type: "array", items: first }, second);
    case "Union":
      return schema({ anyOf: first }, second);
    case "Intersect":
      return schema({ allOf: first }, second);
    case "Record":
      return isAnyText(first) ? schema({ type: "object", additionalProperties: second }, third) : unsupported(site);
    case "Enum":
      return schema(
        {
          enum: is(first, "object")
            ? listOf(
                site,
                [...first.slots.values()].map(({ get }) => get()),
                first.gaps,
              )
            : first,
        },
        second,
      );
    case "Readonly":
      return first;
    case "Optional": {
      const copy = schema({}, first);
      optionals.add(copy);
      return copy;
    }
    case "Object": {
      if (!is(first, "object")) return blame(first, site);
      const required: Json[] = [...first.slots].flatMap(([key, { get }]) =>
        optionals.has(get() as ObjectValue) ? [] : key,
      );
      return schema(
        { type: "object", properties: first, required: required.length > 0 ? fromJson(required, site) : undefined },
        second,
      );
    }
    default:
      return unsupported(site);
  }
}

function isAnyText(key: Value): boolean {
  return is(key, "object") && key.slots.size === 1 && key.slots.get("type")?.get() === "string";
}

function unsupported(site: Site): Value {
  return unknown(site, "is not a call of TypeBox that toolreg can follow");
}
