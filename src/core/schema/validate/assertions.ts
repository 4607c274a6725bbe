import type { Json, SchemaObject, TypeName } from "../../model/index.js";
import { canonicalJson, didYouMean, isRecord, jsonEqual, listWords, plural } from "../../model/index.js";
import { isMultiple } from "../decimal.js";
import { formatExample } from "../formats.js";
import type { TextRules } from "./text-rules.js";

// The keywords that judge a value without a subschema.

export interface Reporter {
  /** The message is built only if someone reads it: most failures are of union branches that do not matter. */
  fail(keyword: string, message: () => string, key?: string | number): void;
  readonly text: TextRules;
}

export function typeOf(value: unknown): TypeName {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return Number.isInteger(value) || typeof value === "bigint" ? "integer" : (typeof value as TypeName);
}

export function typesOf({ type }: SchemaObject): readonly TypeName[] | undefined {
  return typeof type === "string" ? [type] : type;
}

/** No list of types allows every type. */
export function coversType(types: readonly TypeName[] | undefined, type: TypeName): boolean {
  return types === undefined || types.includes(type) || (type === "integer" && types.includes("number"));
}

export function valuesOf(schema: SchemaObject): Json[] | undefined {
  return schema.const === undefined ? schema.enum : [schema.const];
}

const withArticle = (type: string) => (type === "null" ? type : `${/^[aiou]/.test(type) ? "an" : "a"} ${type}`);

/** "a string or null" */
export function listTypes(types: readonly TypeName[]): string {
  return listWords(types.map(withArticle), undefined, "or");
}

export function wrongType(types: readonly TypeName[], value: unknown): string {
  return `must be ${listTypes(types)}, not ${withArticle(typeOf(value))}`;
}

export function wrongValue(allowed: readonly unknown[], value: unknown): string {
  const shown = [...new Set(allowed.map((option) => JSON.stringify(option)))];
  const words = allowed.filter((option) => typeof option === "string");
  const hint = typeof value === "string" ? didYouMean(value, words) : undefined;
  return `must be ${shown.length > 1 ? "one of " : ""}${listWords(shown, 30, "or")}${hint ? `. ${hint}` : ""}`;
}

export function lengthOf(text: string): number {
  return text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0);
}

/** The index of the first item that equals an earlier one, or -1. */
export function firstRepeat(items: readonly unknown[]): number {
  const seen = new Set<string>();
  return items.findIndex((item) => seen.size === seen.add(canonicalJson(item)).size);
}

function checkNumber(schema: SchemaObject, value: number | bigint, report: Reporter): void {
  const { minimum, maximum, exclusiveMinimum: above, exclusiveMaximum: below, multipleOf } = schema;
  if (minimum !== undefined && value < minimum) report.fail("minimum", () => `must be at least ${minimum}`);
  if (maximum !== undefined && value > maximum) report.fail("maximum", () => `must be at most ${maximum}`);
  if (above !== undefined && value <= above) report.fail("exclusiveMinimum", () => `must be greater than ${above}`);
  if (below !== undefined && value >= below) report.fail("exclusiveMaximum", () => `must be less than ${below}`);
  if (multipleOf === undefined) return;
  if (!isMultiple(value, multipleOf)) report.fail("multipleOf", () => `must be a multiple of ${multipleOf}`);
}

const SIZES = {
  Length: ["character", "characters"],
  Items: ["item", "items"],
  Properties: ["property", "properties"],
} as const;

function checkSize(schema: SchemaObject, of: keyof typeof SIZES, measure: () => number, report: Reporter): void {
  const [min, max] = [schema[`min${of}`], schema[`max${of}`]];
  if (min === undefined && max === undefined) return;
  const size = measure();
  const [one, many] = SIZES[of];
  if (min !== undefined && size < min) {
    report.fail(`min${of}`, () => `must have at least ${plural(min, one, many)}, not ${size}`);
  }
  if (max !== undefined && size > max) {
    report.fail(`max${of}`, () => `must have at most ${plural(max, one, many)}, not ${size}`);
  }
}

function checkString(schema: SchemaObject, value: string, report: Reporter): void {
  checkSize(schema, "Length", () => lengthOf(value), report);
  if (schema.pattern === undefined) return;
  if (report.text.matches(schema.pattern, value) === false)
    report.fail("pattern", () => `must match the pattern ${schema.pattern}`);
}

function checkArray(schema: SchemaObject, value: unknown[], report: Reporter): void {
  checkSize(schema, "Items", () => value.length, report);
  const repeat = schema.uniqueItems ? firstRepeat(value) : -1;
  if (repeat >= 0) report.fail("uniqueItems", () => `must not repeat an item, as it does at index ${repeat}`);
}

export const hasKey = (value: Record<string, unknown>, key: string): boolean =>
  Object.hasOwn(value, key) && value[key] !== undefined;

function checkObject(schema: SchemaObject, value: Record<string, unknown>, report: Reporter): void {
  for (const name of schema.required ?? []) {
    if (!hasKey(value, name)) report.fail("required", () => "is required", name);
  }
  for (const [given, names] of Object.entries(schema.dependentRequired ?? {})) {
    for (const name of hasKey(value, given) ? names : []) {
      if (!hasKey(value, name)) report.fail("dependentRequired", () => `is required when "${given}" is given`, name);
    }
  }
  checkSize(schema, "Properties", () => Object.keys(value).length, report);
}

export function checkAssertions(schema: SchemaObject, value: unknown, report: Reporter): void {
  const types = typesOf(schema);
  if (types !== undefined && !coversType(types, typeOf(value))) {
    report.fail("type", () => wrongType(types, value));
    return;
  }
  const { enum: options, const: only, format } = schema;
  // A schema's own numbers are doubles.
  const plain = typeof value === "bigint" ? Number(value) : value;
  if (only !== undefined && !jsonEqual(only, plain)) report.fail("const", () => wrongValue([only], value));
  if (options?.every((option) => !jsonEqual(option, plain))) report.fail("enum", () => wrongValue(options, value));

  if (typeof value === "number" || typeof value === "bigint") checkNumber(schema, value, report);
  else if (typeof value === "string") checkString(schema, value, report);
  else if (Array.isArray(value)) checkArray(schema, value, report);
  else if (isRecord(value)) checkObject(schema, value, report);

  const canHaveFormat = typeof plain === "string" || typeof plain === "number";
  if (format !== undefined && canHaveFormat && !report.text.hasFormat(format, plain)) {
    const example = formatExample(format);
    report.fail("format", () => `must have the format ${format}${example ? `, such as "${example}"` : ""}`);
  }
}
