import type { Site } from "../modules/index.js";
import { derived, type External, is, isPrimitive, type Value } from "../values/index.js";
import { keyword, SchemaBuilder } from "./schema.js";

const PLAIN_TYPES = new Set(["String", "Number", "Integer", "Boolean", "Null"]);

/** TypeBox's builders make plain JSON Schema, so they need no library. Nothing if `callee` is not one of them. */
export function callTypeBox({ from, path }: External, [first, second, third]: Value[], site: Site): Value {
  if (!/^(?:@sinclair\/)?typebox(?:$|\/)/.test(from) && (path[0] !== "Type" || from === "")) return undefined;
  const [name, build] = [path.at(-1) ?? "", new SchemaBuilder("typebox", site)];
  if (PLAIN_TYPES.has(name)) return build.schema({ type: name.toLowerCase() }, first);
  switch (name) {
    case "Any":
    case "Unknown":
    case "Unsafe":
      return build.schema({}, first);
    case "Literal":
      return isPrimitive(first) ? build.schema({ type: typeof first, const: first }, second) : derived(first, site);
    case "Array":
      return build.schema({ type: "array", items: first }, second);
    case "Union":
      return build.schema({ anyOf: first }, second);
    case "Intersect":
      return build.schema({ allOf: first }, second);
    case "Record": {
      const isAnyText = is(first, "object") && first.slots.size === 1 && keyword(first, "type") === "string";
      return isAnyText ? build.schema({ type: "object", additionalProperties: second }, third) : build.unsupported();
    }
    case "Enum":
      return build.schema({ enum: build.choices(first) }, second);
    case "Readonly":
      return first;
    case "Optional":
      return build.extend(first, {}, true);
    case "Object":
      return build.object(first, second);
    default:
      return build.unsupported();
  }
}
