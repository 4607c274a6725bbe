import type { Diagnostic } from "../../core/model/index.js";
import { isRecord, isTypeName, type Json, type JsonObject, jsonEqual, setOwn } from "../../core/model/index.js";
import { isSchema, patternProblem } from "../../core/schema/index.js";
import type { Part } from "../workspace/index.js";

/** They speak to documentation tools, or they name places that a tool's own schema no longer has. */
const LEFT_OUT =
  /^(x-(?!keep$).*|xml|externalDocs|discriminator|readOnly|writeOnly|collectionFormat|definitions|\$(defs|id|schema|anchor|dynamicAnchor))$/i;

const OTHER_TYPES = new Map(
  Object.entries({ int: "integer", long: "integer", float: "number", double: "number", bool: "boolean" }),
);

/** The keyword's value in the form that JSON Schema wants; nothing if it cannot be had. */
type KeywordReader = (part: Part) => Json | undefined;

const number: KeywordReader = ({ text }) => (Number.isFinite(Number(text)) ? Number(text) : undefined);
const numberThat = (fits: (value: number) => boolean): KeywordReader => {
  return (part) => (fits(Number(part.text)) ? number(part) : undefined);
};
const list: KeywordReader = ({ value }) => (Array.isArray(value) ? value : undefined);

const READERS = new Map<string, KeywordReader>(
  Object.entries<KeywordReader>({
    "title description format contentMediaType contentEncoding": ({ value, text }) =>
      typeof value === "string" ? value : text,
    "minimum maximum": number,
    "exclusiveMinimum exclusiveMaximum": (part) => part.flag ?? number(part),
    multipleOf: numberThat((value) => value > 0),
    "minLength maxLength minItems maxItems minProperties maxProperties": numberThat(
      (value) => Number.isInteger(value) && value >= 0,
    ),
    "uniqueItems deprecated nullable": ({ flag }) => flag,
    enum: list,
    // Many write them as a map, like the examples of a parameter.
    examples: (part) => list(part) ?? exampleValues(part),
    required: (part) => part.flag ?? (isRecord(part.value) ? undefined : [...new Set(part.texts())]),
    pattern: ({ value }) => (typeof value === "object" || patternProblem(String(value)) ? undefined : String(value)),
    "allOf anyOf oneOf": ({ value }) =>
      Array.isArray(value) && value.length > 0 && value.every(isSchema) ? value : undefined,
    "additionalProperties not": ({ value, flag }) => (isRecord(value) ? value : flag),
    items: ({ value }) => ([value].flat().every(isSchema) ? value : undefined),
    properties: ({ value }) => (isRecord(value) ? value : undefined),
    type: (part) => {
      const names = part.items().map(({ text = "null" }) => OTHER_TYPES.get(text) ?? text.toLowerCase());
      if (names.length === 0 || !names.every(isTypeName)) return undefined;
      return Array.isArray(part.value) ? [...new Set(names)] : names[0];
    },
  }).flatMap(([keywords, reader]) => keywords.split(" ").map((keyword) => [keyword, reader] as const)),
);

export function exampleValues(examples: Part): Json[] {
  if (!isRecord(examples.value)) return examples.items().map(({ value = null }) => value);
  return examples.members().flatMap((example) => {
    const { value } = isRecord(example.value)
      ? example.at("dataValue" in example.value ? "dataValue" : "value")
      : example;
    return value === undefined ? [] : [value];
  });
}

/**
 * The keywords among `members` that a request needs. Most API descriptions are somebody else's, so a keyword that is
 * malformed costs a warning and not the build.
 */
export function readKeywords(members: Part[], found: Diagnostic[]): JsonObject {
  const keywords: JsonObject = {};
  for (const member of members) {
    const key = member.key === "x-nullable" ? "nullable" : member.key;
    const reader = READERS.get(key);
    if (LEFT_OUT.test(key) || (reader && !member.exists)) continue;
    if (key === "type" && member.text === "file") {
      Object.assign(keywords, { type: "string", format: "binary" });
      continue;
    }
    const value = reader ? reader(member) : member.value;
    if (value !== undefined) setOwn(keywords, key, value);
    else found.push(malformed(member));
  }
  for (const member of members) {
    const isAltered = typeof member.value === "number" && member.text !== String(member.value);
    if (/^(default|enum|const)$/.test(member.key) || (member.key === "example" && isAltered))
      retype(keywords, member, found);
  }
  return keywords;
}

/** Generators write `default: "100"` for a number, and YAML makes a number of the text in `enum: [1.0]`. */
function retype(keywords: JsonObject, keyword: Part, found: Diagnostic[]): void {
  const { type } = keywords;
  const asTyped = (part: Part): Json => {
    const { value = null } = part;
    if (type === "string")
      return typeof value === "number" || typeof value === "boolean" ? (part.text as string) : value;
    if (typeof value !== "string") return value;
    if (type === "boolean") return part.flag ?? value;
    return (type === "integer" || type === "number") && /^-?\d{1,15}(\.\d+)?$/.test(value) ? Number(value) : value;
  };
  const written = keywords[keyword.key];
  const meant = keyword.key === "enum" ? keyword.items().map(asTyped) : asTyped(keyword);
  if (written === undefined || jsonEqual(written, meant)) return;
  keywords[keyword.key] = meant;
  const message = `"${keyword.key}" does not have the type ${type}, and is read as ${JSON.stringify(meant)}.`;
  found.push(keyword.diagnostic("repaired-schema", message, type === "string" ? "Add quotes." : "Remove the quotes."));
}

export function malformed(keyword: Part): Diagnostic {
  const { key, value, text } = keyword;
  const cause = key === "pattern" && typeof value === "string" && patternProblem(value);
  const message = cause
    ? `This pattern is no regular expression of JavaScript, so it is not checked: ${cause}`
    : `"${key}" cannot be ${text === undefined ? "what is written here" : JSON.stringify(value)}, and is ignored.`;
  return keyword.diagnostic("repaired-schema", message, "Correct it or remove it.");
}
