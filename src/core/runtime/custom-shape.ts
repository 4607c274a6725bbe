import type { SchemaObject } from "../model/index.js";
import { mapValues } from "../model/index.js";
import { FLAG, MAP, TEXT, TEXTS } from "./options.js";

// The build checks these shapes with Ajv, which needs eval. Here they are data for the runtime's own validator.

const each = (keys: string, schema: SchemaObject) => Object.fromEntries(keys.split(" ").map((key) => [key, schema]));

export const TOOL_FIELDS: Record<string, SchemaObject> = {
  ...each("tool_id title description summary usage limitations input_format output_type category group", TEXT),
  ...each("tags dependencies related goals", TEXTS),
  ...each("input_schema output_schema annotations metadata binding", MAP),
  ...each("core internal enabled", FLAG),
  stability: { enum: ["experimental", "stable", "deprecated"] },
  when: { type: "object", additionalProperties: { type: "array", items: { type: ["string", "number", "boolean"] } } },
  example_call: { type: "object", properties: { input: MAP }, required: ["input"] },
};

/** The catalog's and the providers' spellings of the manifest's fields. */
export const ALIASES: Record<string, string> = {
  name: "tool_id",
  id: "tool_id",
  schema: "input_schema",
  inputSchema: "input_schema",
  parameters: "input_schema",
  outputSchema: "output_schema",
  output_format: "output_type",
  sample_call: "example_call",
};

export const GROUP: SchemaObject = {
  type: "object",
  properties: {
    ...each("name description system_prompt_active system_prompt_inactive", TEXT),
    sort_order: { type: "number" },
    categories: TEXTS,
  },
  additionalProperties: false,
};

const SCHEMA: SchemaObject = { type: ["object", "boolean"] };
const NAMES: SchemaObject = { ...TEXTS, uniqueItems: true };
const TYPE_NAME: SchemaObject = { enum: ["null", "boolean", "integer", "number", "string", "array", "object"] };

/** The keywords of one node of a schema in normal form. Its subschemas are checked in their turn. */
export const SCHEMA_NODE: SchemaObject = {
  properties: {
    ...each("title description pattern format $ref", TEXT),
    ...each("minimum maximum exclusiveMinimum exclusiveMaximum", { type: "number" }),
    ...each("minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties", {
      type: "integer",
      minimum: 0,
    }),
    ...each("uniqueItems deprecated", FLAG),
    ...each("items contains additionalProperties propertyNames unevaluatedItems unevaluatedProperties", SCHEMA),
    ...each("not if then else", SCHEMA),
    ...each("allOf anyOf oneOf prefixItems", { type: "array", items: SCHEMA, minItems: 1 }),
    ...each("properties patternProperties dependentSchemas $defs", { type: "object", additionalProperties: SCHEMA }),
    type: { if: { type: "array" }, then: { items: TYPE_NAME, minItems: 1, uniqueItems: true }, else: TYPE_NAME },
    enum: { type: "array", minItems: 1 },
    examples: { type: "array" },
    multipleOf: { type: "number", exclusiveMinimum: 0 },
    required: NAMES,
    dependentRequired: { type: "object", additionalProperties: NAMES },
  },
};

/** Makes a list of each single value that stands where the manifest has a list. */
export function withLists(fields: Record<string, unknown>): Record<string, unknown> {
  return mapValues(fields, (value, key) => {
    if (key === "when" && typeof value === "object") return mapValues({ ...value }, (values) => [values].flat());
    return TOOL_FIELDS[key] === TEXTS ? [value].flat() : value;
  });
}
