import { memoize, type Schema, type SchemaObject } from "../model/index.js";
import { nameText, referenceText, typesOf } from "./type-text.js";

/** Keywords that the outline shows in its own way. Any other is shown as it is, so that no constraint is lost. */
const LAID_OUT = new Set([
  ...["type", "$ref", "$defs", "description", "enum", "const", "properties", "required", "items"],
  ...["additionalProperties", "anyOf", "oneOf", "allOf", "x-keep", "x-mcp-header"],
]);

const COMBINATIONS = [
  ["anyOf", "either", "or"],
  ["oneOf", "exactly one of", "or"],
  ["allOf", "also", "and"],
] as const;

/** A tool's parameters as a nested list, with all their constraints and descriptions. */
export const parameterOutline = memoize((schema: SchemaObject): string => {
  const { description = "", type: _, ...rest } = schema;
  const facts = constraintsOf(rest);
  const members = childLines(schema, "");
  const heading = `Parameters${facts.length > 0 ? ` (${facts.join(", ")})` : ""}: ${description}`.trimEnd();
  const lines = members.length + facts.length > 0 || description ? [heading, ...members] : ["Parameters: none"];
  const types = Object.entries(schema.$defs ?? {}).flatMap(([name, type]) => entry(nameText(name), type, ""));
  return [...lines, ...(types.length > 0 ? ["Types:", ...types] : [])].join("\n");
});

function entry(label: string, schema: Schema, indent: string, isRequired = false): string[] {
  const node = typeof schema === "boolean" ? {} : schema;
  const facts = [kindOf(schema), isRequired ? "required" : "", ...constraintsOf(node)].filter(Boolean);
  const prose = node.description ? `: ${node.description.replace(/\n+/g, `\n${indent}  `)}` : "";
  const head = `${indent}- ${label}${facts.length > 0 ? ` (${facts.join(", ")})` : ""}${prose}`;
  return [head, ...childLines(node, `${indent}  `)];
}

function childLines(schema: SchemaObject, indent: string): string[] {
  const { properties = {}, items, additionalProperties } = schema;
  const required = new Set(schema.required);
  const undeclared = [...required].filter((name) => !Object.hasOwn(properties, name));
  return [
    ...Object.entries(properties).flatMap(([name, member]) =>
      entry(nameText(name), member, indent, required.has(name)),
    ),
    ...undeclared.map((name) => `${indent}- ${nameText(name)} (required)`),
    ...(typeof additionalProperties === "object" ? entry("any other key", additionalProperties, indent) : []),
    ...(items === undefined || isBare(items) ? [] : entry("each item", items, indent)),
    ...COMBINATIONS.flatMap(([keyword, first, next]) =>
      (schema[keyword] ?? []).flatMap((branch, index) => entry(index === 0 ? first : next, branch, indent)),
    ),
  ];
}

function kindOf(schema: Schema): string {
  if (typeof schema === "boolean") return schema ? "" : "not allowed";
  const values = schema.const !== undefined ? [schema.const] : schema.enum;
  if (values) return values.map((value) => JSON.stringify(value)).join("|");
  const { items, $ref } = schema;
  const element = items !== undefined && isBare(items) ? kindOf(items) : "";
  const types = (schema.type ? typesOf(schema) : []).map((type) =>
    type === "array" && element ? `array of ${element}` : type,
  );
  return [types.join(" or "), $ref === undefined ? "" : referenceText($ref)].filter(Boolean).join(", ");
}

/** Whether `kindOf` says all that there is to say. */
function isBare(schema: Schema): boolean {
  if (typeof schema === "boolean") return schema;
  return Object.keys(schema).every((keyword) => ["type", "$ref", "enum", "const"].includes(keyword));
}

function constraintsOf(schema: SchemaObject): string[] {
  const facts = Object.keys(schema)
    .filter((keyword) => !LAID_OUT.has(keyword))
    .map((keyword) => `${keyword} ${JSON.stringify(schema[keyword])}`);
  return schema.additionalProperties === false ? [...facts, "no other keys"] : facts;
}
