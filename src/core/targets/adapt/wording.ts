import { type Json, jsonEqual, listWords, plural, type Schema, type SchemaObject } from "../../model/index.js";
import { FORMAT_LIMITS } from "../../schema/index.js";
import { acceptsAnything, isConstraint, pickKeywords } from "./nodes.js";

/** Called with each constraint that is no longer enforced by the schema. */
export type OnMoved = (keyword: string) => void;

const json = (value: unknown) => JSON.stringify(value);
const jsonList = (values: readonly Json[] = []) => values.map(json).join(", ");

/** Rules that toolreg does not check, whose move is still reported. */
const UNCHECKED_RULES = new Set(["contentSchema", ...FORMAT_LIMITS]);

/** An empty sentence means that the keyword, with this value, tells a model nothing. */
const SENTENCES = new Map<string, (node: SchemaObject) => string>(
  Object.entries({
    minimum: (node) => `At least ${node.minimum}.`,
    maximum: (node) => `At most ${node.maximum}.`,
    exclusiveMinimum: (node) => `Greater than ${node.exclusiveMinimum}.`,
    exclusiveMaximum: (node) => `Less than ${node.exclusiveMaximum}.`,
    multipleOf: (node) => `A multiple of ${node.multipleOf}.`,
    minLength: ({ minLength }) => (minLength ? `At least ${plural(minLength, "character")}.` : ""),
    maxLength: ({ maxLength = 0 }) => `At most ${plural(maxLength, "character")}.`,
    pattern: (node) => `Must match /${node.pattern}/.`,
    format: (node) => `Format: ${node.format}.`,
    contentEncoding: (node) => `Encoding: ${node.contentEncoding}.`,
    contentMediaType: (node) => `Media type: ${node.contentMediaType}.`,
    contentSchema: ({ contentSchema }) =>
      acceptsAnything(contentSchema as Schema) ? "" : `Its content must match ${json(contentSchema)}.`,
    formatMinimum: (node) => `Not before ${node.formatMinimum}.`,
    formatMaximum: (node) => `Not after ${node.formatMaximum}.`,
    formatExclusiveMinimum: (node) => `After ${node.formatExclusiveMinimum}.`,
    formatExclusiveMaximum: (node) => `Before ${node.formatExclusiveMaximum}.`,
    enum: (node) => `One of ${jsonList(node.enum)}.`,
    const: (node) => `Must be ${json(node.const)}.`,
    minItems: ({ minItems }) => (minItems ? `At least ${plural(minItems, "item")}.` : ""),
    maxItems: ({ maxItems = 0 }) => `At most ${plural(maxItems, "item")}.`,
    uniqueItems: (node) => (node.uniqueItems ? "No item may repeat." : ""),
    prefixItems: (node) => `The first items, in order: ${json(node.prefixItems)}.`,
    minProperties: ({ minProperties }) => (minProperties ? `Give at least ${plural(minProperties, "key")}.` : ""),
    maxProperties: ({ maxProperties = 0 }) => `Give at most ${plural(maxProperties, "key")}.`,
    required: ({ required = [] }) => (required.length > 0 ? `Give ${listWords(required.map(json))}.` : ""),
    propertyNames: ({ propertyNames }) =>
      acceptsAnything(propertyNames) || jsonEqual(propertyNames, { type: "string" })
        ? ""
        : `Each key must match ${json(propertyNames)}.`,
    additionalProperties: (node) => otherKeys(node, "additionalProperties"),
    unevaluatedProperties: (node) => otherKeys(node, "unevaluatedProperties"),
    dependentRequired: ({ dependentRequired = {} }) =>
      Object.entries(dependentRequired)
        .filter(([, needed]) => needed.length > 0)
        .map(([key, needed]) => `With ${json(key)}, also give ${listWords(needed.map(json))}.`)
        .join(" "),
    not: (node) => `Must not match ${json(node.not)}.`,
    default: (node) => (node.default === null ? "" : `Default: ${json(node.default)}.`),
    examples: ({ examples }) => (examples?.length ? `For example ${jsonList(examples)}.` : ""),
    deprecated: (node) => (node.deprecated ? "Deprecated." : ""),
  } satisfies Record<string, (node: SchemaObject) => string>),
);

/** A model keeps to the declared keys without being told, and `resolveCall` enforces it. */
function otherKeys(node: SchemaObject, keyword: "additionalProperties" | "unevaluatedProperties"): string {
  const values = node[keyword];
  if (values === false || acceptsAnything(values)) return "";
  const listsKeys = Object.keys({ ...node.properties, ...node.patternProperties }).length > 0;
  return `${listsKeys ? "Any other" : "Any"} key takes ${json(values)}.`;
}

/** `node` without `keywords`, and with what they said in its description. Vendor extensions just go. */
export function moveToDescription(node: SchemaObject, keywords: readonly string[], onMoved?: OnMoved): SchemaObject {
  if (keywords.length === 0) return node;
  const sentences: string[] = [];
  const unworded: SchemaObject = {};
  for (const keyword of keywords) {
    const sentence = SENTENCES.get(keyword)?.(node);
    if (sentence) sentences.push(sentence);
    if (sentence === "" || !(isConstraint(keyword) || UNCHECKED_RULES.has(keyword))) continue;
    if (sentence === undefined) unworded[keyword] = node[keyword];
    onMoved?.(keyword);
  }
  if (Object.keys(unworded).length > 0) sentences.push(`Must also match ${json(unworded)}.`);
  return withSentences(
    pickKeywords(node, (keyword) => !keywords.includes(keyword)),
    sentences,
  );
}

export function withSentences(node: SchemaObject, sentences: readonly string[]): SchemaObject {
  return sentences.length === 0 ? node : { ...node, description: appendSentences(node.description, sentences) };
}

export function appendSentences(text: string | undefined, sentences: readonly string[]): string {
  if (sentences.length === 0) return text ?? "";
  const start = text?.trimEnd() ?? "";
  // A full stop after a URL or an example value would read as a part of it.
  const gap = start === "" ? "" : /[.!?。!?]$/.test(start) && !start.includes("\n") ? " " : "\n";
  return start + gap + sentences.join(" ");
}
