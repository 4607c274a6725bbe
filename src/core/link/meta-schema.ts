import { createRequire } from "node:module";
import type { Ajv2020, ErrorObject } from "ajv/dist/2020.js";
import type { SchemaObject } from "../model/index.js";
import { didYouMean, fromPointer, isRecord, isTypeName, type Path, TYPE_NAMES, valueAt } from "../model/index.js";
import type { SchemaProblem } from "../schema/index.js";
import { patternProblem, walkSchema } from "../schema/index.js";
import { isPlainlyValid } from "./plainly-valid.js";

const KINDS: Record<string, string> = {
  "object,boolean": "a schema",
  object: "a map",
  array: "a list",
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
};

let ajv: Ajv2020 | undefined;

/** What makes a schema in normal form invalid under JSON Schema 2020-12. */
export function metaSchemaProblems(schema: SchemaObject): SchemaProblem[] {
  if (isPlainlyValid(schema)) return [];
  ajv ??= loadAjv();
  if (ajv.validateSchema(schema)) return patternProblems(schema);
  // Each branch of the meta-schema that fails has its say. The first is the most direct.
  const firsts = new Map<string, ErrorObject>();
  for (const error of ajv.errors ?? []) {
    const pointer = error.instancePath.replace(/\/type\/\d+$/, "/type");
    if (!firsts.has(pointer)) firsts.set(pointer, error);
  }
  return [...firsts].map(([pointer, error]) => explain(schema, fromPointer(pointer), error));
}

function loadAjv(): Ajv2020 {
  const library: typeof import("ajv/dist/2020.js") = createRequire(import.meta.url)("ajv/dist/2020.js");
  // Only the meta-schema is ever compiled, and it runs too briefly to repay optimising.
  return new library.Ajv2020({ allErrors: true, validateFormats: false, code: { optimize: false } });
}

function explain(schema: SchemaObject, path: string[], error: ErrorObject): SchemaProblem {
  const value = valueAt(schema, path);
  const found = isRecord(value) ? "a map" : Array.isArray(value) ? "a list" : JSON.stringify(value);
  const [holder, last = ""] = [path.at(-2), path.at(-1)];
  const subject = /^\d+$/.test(last) && holder !== "properties" ? `An entry of "${holder}"` : `"${last}"`;
  const problem = (message: string, fix: string): SchemaProblem => ({ code: "invalid-schema", message, path, fix });

  const unknownType = [value].flat().find((name) => !isTypeName(name));
  if (last === "type" && error.keyword === "enum" && typeof unknownType === "string") {
    const fix = didYouMean(unknownType, TYPE_NAMES) ?? `Choose from ${TYPE_NAMES.join(", ")}.`;
    return problem(`"${unknownType}" is not a type of JSON Schema.`, fix);
  }
  if (last === "type" && error.keyword === "enum") {
    const fix = isRecord(value) ? 'Put a parameter named "type" under `properties`.' : "Name each type once.";
    return problem(`"type" must be a type's name or a list of distinct ones, not ${found}.`, fix);
  }
  if (error.keyword !== "type") return problem(`${subject} ${error.message}.`, "Correct it or remove it.");
  const wanted = KINDS[String(error.params.type)] ?? String(error.params.type);
  return problem(`${subject} must be ${wanted}, not ${found}.`, fixFor(wanted, value, holder));
}

function fixFor(wanted: string, value: unknown, holder: string | undefined): string {
  if (wanted === "a schema" && isTypeName(value)) return `Write { type: ${value} }.`;
  if (wanted === "a schema" && holder === "properties") return "If this is a keyword, move it out of `properties`.";
  if (wanted === "text" && value !== null) return "Put it in quotes.";
  return typeof value === "string" && /number|true/.test(wanted) ? "Remove the quotes." : `Write ${wanted} here.`;
}

function patternProblems(schema: SchemaObject): SchemaProblem[] {
  const problems: SchemaProblem[] = [];
  const check = (source: string, path: Path) => {
    const cause = patternProblem(source);
    const fix = "JSON Schema takes the regular expressions of JavaScript.";
    if (cause) problems.push({ code: "invalid-schema", message: `The pattern is not valid: ${cause}`, path, fix });
  };
  walkSchema(schema, ({ pattern, patternProperties }, path) => {
    if (pattern !== undefined) check(pattern, [...path, "pattern"]);
    for (const source in patternProperties) check(source, [...path, "patternProperties", source]);
  });
  return problems;
}
