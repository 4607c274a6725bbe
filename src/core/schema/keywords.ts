import type { TypeName } from "../model/index.js";

/** The assertions that bind values of one type and let every other value pass. */
export const KEYWORDS_OF_TYPE = {
  object: [
    ...["properties", "required", "additionalProperties", "patternProperties", "propertyNames", "minProperties"],
    ...["maxProperties", "dependentRequired", "dependentSchemas", "unevaluatedProperties"],
  ],
  array: [
    ...["items", "prefixItems", "minItems", "maxItems", "uniqueItems", "contains", "minContains", "maxContains"],
    "unevaluatedItems",
  ],
  string: ["minLength", "maxLength", "pattern", "format"],
  number: ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"],
} satisfies Partial<Record<TypeName, string[]>>;

/** The keywords of 2020-12 that can reject a value. */
export const ASSERTIONS: ReadonlySet<string> = new Set([
  ...Object.values(KEYWORDS_OF_TYPE).flat(),
  ...["type", "enum", "const", "$ref", "allOf", "anyOf", "oneOf", "not", "if", "then", "else"],
]);

/** The keywords whose schemas describe the same value as the schema that holds them. */
export const IN_PLACE: ReadonlySet<string> = new Set([
  "allOf",
  "anyOf",
  "oneOf",
  "not",
  "if",
  "then",
  "else",
  "dependentSchemas",
]);

/** What a string holds. No validator checks these, but a caller has to know them. */
export const CONTENT_KEYWORDS = ["contentEncoding", "contentMediaType", "contentSchema"];

/** Bounds on dates and times. They are Ajv's own, so a host may enforce them though toolreg does not. */
export const FORMAT_LIMITS = ["formatMinimum", "formatMaximum", "formatExclusiveMinimum", "formatExclusiveMaximum"];
