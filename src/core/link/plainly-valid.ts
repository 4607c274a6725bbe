import { isRecord, isTypeName } from "../model/index.js";
import { patternProblem } from "../schema/index.js";

type Check = (value: unknown) => boolean;

const isText = (value: unknown) => typeof value === "string";
const isNumber = (value: unknown) => typeof value === "number";
const isPattern: Check = (value) => isText(value) && patternProblem(value) === undefined;
const isDistinct = (list: unknown[]) => new Set(list).size === list.length;
const isSchemaMap: Check = (value) => isRecord(value) && Object.values(value).every(isPlainlyValid);

const KEYWORDS_BY_CHECK: [keywords: string, Check][] = [
  ["type", (v) => isTypeName(v) || (Array.isArray(v) && v.length > 0 && v.every(isTypeName) && isDistinct(v))],
  ["$ref $comment title description format contentEncoding contentMediaType", isText],
  ["deprecated readOnly writeOnly uniqueItems", (value) => typeof value === "boolean"],
  ["minimum maximum exclusiveMinimum exclusiveMaximum", isNumber],
  ["multipleOf", (value) => isNumber(value) && value > 0],
  [
    "minLength maxLength minItems maxItems minProperties maxProperties minContains maxContains",
    (value) => isNumber(value) && Number.isInteger(value) && value >= 0,
  ],
  ["pattern", isPattern],
  ["enum examples", Array.isArray],
  ["required", (value) => Array.isArray(value) && value.every(isText) && isDistinct(value)],
  [
    "items contains additionalProperties propertyNames not if then else unevaluatedItems unevaluatedProperties contentSchema",
    isPlainlyValid,
  ],
  ["allOf anyOf oneOf prefixItems", (value) => Array.isArray(value) && value.length > 0 && value.every(isPlainlyValid)],
  ["properties $defs dependentSchemas", isSchemaMap],
  ["patternProperties", (value) => isSchemaMap(value) && Object.keys(value as object).every(isPattern)],
  ["dependentRequired definitions dependencies", () => false],
];

const CHECKS = new Map(KEYWORDS_BY_CHECK.flatMap(([names, check]) => names.split(" ").map((name) => [name, check])));

/**
 * True only of valid schemas, and of nearly all. It spares most builds Ajv, which takes longer to load and to compile
 * the meta-schema than a hundred tools take to link. For the rest Ajv decides.
 */
export function isPlainlyValid(schema: unknown): boolean {
  if (!isRecord(schema)) return typeof schema === "boolean";
  for (const keyword in schema) {
    const check = CHECKS.get(keyword);
    if (check ? !check(schema[keyword]) : keyword.startsWith("$")) return false;
  }
  return true;
}
