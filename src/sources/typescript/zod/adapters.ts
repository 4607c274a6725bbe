import type { Site } from "../modules/index.js";
import { nameOf } from "../syntax/index.js";
import { type Closure, type External, is, toJson, unknown, type Value } from "../values/index.js";
import { jsonSchemaValue } from "./convert.js";

const CONVERTERS = new Set(["zodToJsonSchema", "zod-to-json-schema", "toJsonSchemaCompat", "toJsonSchema"]);
const OWN_CONVERTER = /json_?schema|to_?\w*schema|zod_?to|convert/i;
/** These only dress a schema for a framework. */
const WRAPPERS = new Set([
  "jsonSchema",
  "zodSchema",
  "asSchema",
  "fromJsonSchema",
  "fromJSONSchema",
  "completable",
  "toStandardJsonSchema",
  "valibotSchema",
]);

/** A package's function that takes a schema and gives it back in another form. Nothing for any other. */
export function callSchemaAdapter({ from, path }: External, [schema]: Value[], site: Site): Value {
  const name = path.at(-1) ?? from;
  if (WRAPPERS.has(name)) return schema;
  if (!CONVERTERS.has(name)) return undefined;
  return is(schema, "object") ? { ...schema, builder: undefined } : jsonSchemaValue(schema, "input", site);
}

/**
 * Many projects have a converter of their own, which looks inside Zod or tidies its output. Where that cannot be
 * followed, Zod's own conversion is the nearest thing.
 */
export function orPlainConversion(result: Value, callee: Closure, [schema]: Value[], site: Site): Value {
  if (!is(schema, "zod") || !OWN_CONVERTER.test(nameOf(callee.node) ?? "")) return result;
  let isRead = true;
  toJson(result, site, ({ warning }) => {
    isRead &&= warning !== undefined;
    return undefined;
  });
  if (isRead || is(result, "zod")) return result;
  const cause = unknown(site, "cannot be followed, so its argument is converted as Zod would", [callee]);
  return jsonSchemaValue(schema, "input", site, [{ ...cause, warning: "dynamic-value" }]);
}
