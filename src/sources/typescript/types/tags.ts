import { closest, type Json, type JsonObject, setOwn } from "../../../core/model/index.js";
import { readBoolean } from "../../doc-tags.js";
import { type Module, textSite } from "../modules/index.js";
import { type DocTag, findTag, looseJson, reflow } from "../syntax/index.js";
import type { Unknown } from "../values/index.js";

const NUMBERS = "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems";
const NUMBER_TAGS = new Set([...NUMBERS.split(" "), "minProperties", "maxProperties"]);
const OTHER_TAGS = "min max pattern format default defaultValue integer int uniqueItems keep";

/** The tags that constrain a value. */
export const VALUE_TAGS = new Set([...NUMBER_TAGS, ...OTHER_TAGS.split(" ")]);

export function badTag(tag: Pick<DocTag, "name" | "offset">, module: Module, reason: string): Unknown {
  const site = textSite(module, tag.offset, tag.offset + tag.name.length + 1);
  return { kind: "unknown", site, reason, warning: "invalid-doc-tag" };
}

/** Adds what a comment says to the schema of the value that it describes. */
export function applyDoc(
  schema: JsonObject,
  { text, tags }: { text: string; tags: DocTag[] },
  module: Module,
  problems: Unknown[],
): JsonObject {
  const result = { ...schema };
  const description = reflow(findTag({ tags }, "description")?.text ?? text);
  if (description) result.description = description;
  for (const tag of tags) {
    const problem = applyTag(result, tag);
    if (problem) problems.push(badTag(tag, module, problem));
  }
  return result;
}

function applyTag(schema: JsonObject, { name, text }: DocTag): string | undefined {
  const types = [schema.type].flat();
  const measure = types.includes("string") ? "Length" : types.includes("array") ? "Items" : "imum";
  const keyword = name === "min" || name === "max" ? name + measure : name;
  const value = (): Json => {
    const parsed = looseJson(text.replace(/^`(.*)`$/s, "$1"));
    return parsed === undefined || (schema.type === "string" && typeof parsed !== "string") ? text : parsed;
  };
  if (NUMBER_TAGS.has(keyword)) {
    const number = Number(text.replaceAll("_", "").split(/\s/)[0] || Number.NaN);
    if (!Number.isFinite(number)) return "needs a number";
    setOwn<Json>(schema, keyword, number);
  } else if (name === "pattern" || name === "format") {
    if (text === "") return "needs a value";
    schema[name] = text.replace(/^\/(.*)\/$|^"(.*)"$/s, "$1$2");
  } else if (name === "integer" || name === "int") {
    if (!types.includes("number")) return "needs a parameter of the type number";
    schema.type = Array.isArray(schema.type)
      ? types.map((type) => (type === "number" ? "integer" : (type as Json)))
      : "integer";
  } else if (name === "default" || name === "defaultValue") schema.default = value();
  else if (name === "example") schema.examples = [...(Array.isArray(schema.examples) ? schema.examples : []), value()];
  else if (name === "deprecated") schema.deprecated = !/^false$/i.test(text);
  else if (name === "uniqueItems") {
    const read = readBoolean(text);
    if ("problem" in read) return read.problem;
    schema.uniqueItems = read.value;
  } else if (name === "keep") schema["x-keep"] = true;
  else return misspelt(name, VALUE_TAGS);
  return undefined;
}

/** Tags of other tools are left alone, unless they look like a slip for one of ours. */
export function misspelt(name: string, known: Iterable<string>): string | undefined {
  const meant = closest(name, known);
  return meant === undefined ? undefined : `is not known (did you mean \`@${meant}\`?)`;
}
