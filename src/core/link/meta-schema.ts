import type { SchemaObject } from "../model/index.js";
import { didYouMean, isRecord, isTypeName, TYPE_NAMES } from "../model/index.js";
import type { SchemaProblem } from "../schema/index.js";
import { patternProblem } from "../schema/index.js";

// The meta-schema of JSON Schema 2020-12, written out so that it needs no `eval` and can say how to fix a mistake.

const KINDS = {
  "a schema": (value: unknown) => isRecord(value) || typeof value === "boolean",
  "a map": isRecord,
  "a list": Array.isArray,
  text: (value: unknown) => typeof value === "string",
  "a number": (value: unknown) => typeof value === "number",
  "a whole number": Number.isInteger,
  "true or false": (value: unknown) => typeof value === "boolean",
};

type Complaint = [message: string, fix: string];

/** What one keyword may hold. */
interface Shape {
  kind?: keyof typeof KINDS;
  /** Only called with a value of that kind. */
  check?(value: never, subject: () => string): Complaint | undefined;
  /** For a list's items or a map's values. */
  members?: Shape;
  keys?: Shape;
}

const demand =
  <T>(holds: (value: T) => boolean, clause: string) =>
  (value: T, subject: () => string): Complaint | undefined =>
    holds(value) ? undefined : [`${subject()} must ${clause}.`, "Correct it or remove it."];

const isDistinct = (list: unknown[]) => new Set(list).size === list.length;

const SCHEMA: Shape = { kind: "a schema" };
const TEXT: Shape = { kind: "text" };
const NAMES: Shape = { kind: "a list", members: TEXT, check: demand(isDistinct, "NOT have duplicate items") };
const PATTERN: Shape = { kind: "text", check: checkPattern };

const KEYWORDS_BY_SHAPE: [keywords: string, Shape][] = [
  ["type", { check: checkType }],
  ["$ref $dynamicRef $recursiveRef $comment title description format contentEncoding contentMediaType", TEXT],
  ["deprecated readOnly writeOnly uniqueItems", { kind: "true or false" }],
  ["minimum maximum exclusiveMinimum exclusiveMaximum", { kind: "a number" }],
  ["multipleOf", { kind: "a number", check: demand((value: number) => value > 0, "be > 0") }],
  [
    "minLength maxLength minItems maxItems minProperties maxProperties minContains maxContains",
    { kind: "a whole number", check: demand((value: number) => value >= 0, "be >= 0") },
  ],
  ["pattern", PATTERN],
  ["enum examples", { kind: "a list" }],
  ["required", NAMES],
  ["dependentRequired", { kind: "a map", members: NAMES }],
  // Normalisation has replaced any that was a map.
  ["dependencies", { kind: "a map" }],
  ["items contains additionalProperties propertyNames unevaluatedItems unevaluatedProperties", SCHEMA],
  ["not if then else contentSchema", SCHEMA],
  [
    "allOf anyOf oneOf prefixItems",
    { kind: "a list", members: SCHEMA, check: demand((list: []) => list.length > 0, "NOT have fewer than 1 items") },
  ],
  ["properties $defs definitions dependentSchemas", { kind: "a map", members: SCHEMA }],
  ["patternProperties", { kind: "a map", members: SCHEMA, keys: PATTERN }],
];

const SHAPES = new Map(KEYWORDS_BY_SHAPE.flatMap(([names, shape]) => names.split(" ").map((name) => [name, shape])));

/** What makes a schema in normal form invalid under JSON Schema 2020-12. */
export function metaSchemaProblems(schema: SchemaObject): SchemaProblem[] {
  const problems: SchemaProblem[] = [];
  const path: string[] = [];
  const subject = () => {
    const [holder, last = ""] = [path.at(-2), path.at(-1)];
    return /^\d+$/.test(last) && holder !== "properties" ? `An entry of "${holder}"` : `"${last}"`;
  };
  const visit = (key: string, value: unknown, shape: Shape | undefined) => {
    if (shape === undefined) return;
    path.push(key);
    const { kind, check, members, keys } = shape;
    const isOfKind = kind === undefined || KINDS[kind](value);
    const [message, fix] = isOfKind
      ? (check?.(value as never, subject) ?? [])
      : [`${subject()} must be ${kind}, not ${describe(value)}.`, fixFor(kind, value, path.at(-2))];
    if (message) problems.push({ code: "invalid-schema", message, path: [...path], fix });
    for (const [name, member] of isOfKind && (members || shape === SCHEMA) ? Object.entries(value as object) : []) {
      visit(name, name, keys);
      visit(name, member, members ?? SHAPES.get(name));
    }
    path.pop();
  };
  for (const [keyword, value] of Object.entries(schema)) visit(keyword, value, SHAPES.get(keyword));
  return problems;
}

function describe(value: unknown): string {
  return isRecord(value) ? "a map" : Array.isArray(value) ? "a list" : JSON.stringify(value);
}

function fixFor(wanted: string, value: unknown, holder: string | undefined): string {
  if (wanted === "a schema" && isTypeName(value)) return `Write { type: ${value} }.`;
  if (wanted === "a schema" && holder === "properties") return "If this is a keyword, move it out of `properties`.";
  if (wanted === "text" && value !== null) return "Put it in quotes.";
  return `Write ${wanted} here.`;
}

function checkType(value: unknown): Complaint | undefined {
  const names = Array.isArray(value) ? value : [value];
  if (names.length > 0 && names.every(isTypeName) && isDistinct(names)) return undefined;
  const unknown = names.find((name) => !isTypeName(name));
  if (typeof unknown === "string") {
    const fix = didYouMean(unknown, TYPE_NAMES) ?? `Choose from ${TYPE_NAMES.join(", ")}.`;
    return [`"${unknown}" is not a type of JSON Schema.`, fix];
  }
  const fix = isRecord(value) ? 'Put a parameter named "type" under `properties`.' : "Name each type once.";
  return [`"type" must be a type's name or a list of distinct ones, not ${describe(value)}.`, fix];
}

function checkPattern(source: string): Complaint | undefined {
  const cause = patternProblem(source);
  if (cause === undefined) return undefined;
  return [`The pattern is not valid: ${cause}`, "JSON Schema takes the regular expressions of JavaScript."];
}
