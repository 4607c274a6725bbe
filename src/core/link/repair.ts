import type { SchemaObject } from "../model/index.js";
import { isRecord, mapValues, type Path } from "../model/index.js";
import type { SchemaProblem } from "../schema/index.js";
import { isAssertion, rewriteSchema } from "../schema/index.js";
import { asFlag } from "./flags.js";

/** What hand-written schemas call JSON's types. */
const TYPE_NAMES = new Map(
  Object.entries({
    str: "string",
    int: "integer",
    long: "integer",
    float: "number",
    double: "number",
    bool: "boolean",
    list: "array",
    tuple: "array",
    dict: "object",
    none: "null",
  }),
);

const ANNOTATIONS = new Set(["title", "description", "examples", "deprecated", "$defs", "definitions", "$schema"]);

const FLAGS = new Set(
  [
    "required",
    "nullable",
    "deprecated",
    "readOnly",
    "writeOnly",
    "uniqueItems",
    "exclusiveMinimum",
    "exclusiveMaximum",
  ].concat(["additionalProperties", "unevaluatedProperties", "additionalItems", "unevaluatedItems", "items"]),
);

const BOUND = /^((min|max)(imum|Length|Items|Properties|Contains)|exclusiveM(in|ax)imum|multipleOf)$/;

const LOST_REFERENCE = {
  code: "invalid-schema",
  message: "This `$ref` is empty. In YAML, a # after a space starts a comment.",
  fix: "Put the reference in quotes.",
} as const;

type Mend = (node: SchemaObject, note: (keyword: string, message: string, fix: string) => void) => void;

/** Mends the slips of tool lists in the wild whose meaning is beyond doubt. The rest is left for the meta-schema. */
export function repairSchema(authored: SchemaObject): { schema: SchemaObject; problems: SchemaProblem[] } {
  const problems: SchemaProblem[] = [];
  const mend = (node: SchemaObject, path: Path) => {
    const note: Parameters<Mend>[1] = (keyword, message, fix) =>
      problems.push({ code: "repaired-schema", message, path: [...path, keyword], fix });
    if (node.$ref === null) problems.push({ ...LOST_REFERENCE, path: [...path, "$ref"] });
    for (const step of MENDS) step(node, note);
    return node;
  };
  return { schema: rewriteSchema(authored, mend), problems };
}

const nullKeywords: Mend = (node, note) => {
  for (const keyword in node) {
    const mayBeNull = keyword === "const" || keyword === "type" || !(isAssertion(keyword) || ANNOTATIONS.has(keyword));
    if (node[keyword] !== null || mayBeNull) continue;
    delete node[keyword];
    if (keyword !== "$ref")
      note(keyword, `"${keyword}" is null, and is read as absent.`, "Remove it, or give it a value.");
  }
};

const foreignTypes: Mend = (node, note) => {
  const written: unknown[] = [node.type].flat();
  // YAML reads the type name `null` as a value. Alone, it is as likely an exporter's way of saying nothing.
  const isOpen = (name: unknown) => /^any$/i.test(String(name)) || node.type === null;
  const meant = (name: unknown) => (name === null ? "null" : (TYPE_NAMES.get(String(name).toLowerCase()) ?? name));
  if (written.some(isOpen)) {
    const fix = node.type === null ? 'Remove it, or write "null" in quotes if only null is allowed.' : "Remove it.";
    note("type", `The type ${JSON.stringify(node.type)} is read as any type.`, fix);
    delete node.type;
  } else if (written.some((name) => meant(name) !== name)) {
    const type = Array.isArray(node.type) ? [...new Set(written.map(meant))] : meant(node.type);
    const [before, after] = [JSON.stringify(node.type), JSON.stringify(type)];
    note("type", `The type ${before} is read as ${after}.`, `Write ${after}.`);
    node.type = type as SchemaObject["type"];
  }
};

const looseProperties: Mend = (node, note) => {
  // PHP and Lua write an empty map as an empty list.
  if (Array.isArray(node.properties) && node.properties.length === 0) {
    node.properties = {};
    note("properties", '"properties" is an empty list, and is read as an empty map.', "Write {}.");
  }
  if (!isRecord(node.properties) || !Object.values<unknown>(node.properties).includes(null)) return;
  node.properties = mapValues(node.properties, (property, name) => {
    if (property === null) note("properties", `"${name}" has no schema, so it takes any value.`, "Give it a `type`.");
    return property ?? {};
  });
};

const looseRequired: Mend = (node, note) => {
  const { required } = node as { required?: unknown };
  if (typeof required === "string") node.required = [required];
  if (!Array.isArray(required) || new Set(required).size === required.length) return;
  node.required = [...new Set(required)];
  note("required", '"required" names a parameter twice.', "Remove the repeat.");
};

const yamlWords: Mend = (node) => {
  for (const keyword in node) {
    const value = node[keyword];
    if (typeof value !== "string" || !FLAGS.has(keyword)) continue;
    // `required: on` may also name a property.
    const isName = keyword === "required" && isRecord(node.properties) && Object.hasOwn(node.properties, value);
    if (!isName) node[keyword] = asFlag(value);
  }
  if (hasOnlyTypes(node, "boolean")) mapLiterals(node, asFlag);
};

const quotedNumbers: Mend = (node, note) => {
  // Gemini writes its counts and the enum of an integer as text, and its types in capitals.
  const isGemini = typeof node.type === "string" && node.type === node.type.toUpperCase();
  for (const keyword in node) {
    if (!BOUND.test(keyword) || asNumber(node[keyword]) === node[keyword]) continue;
    node[keyword] = asNumber(node[keyword]);
    if (!isGemini)
      note(keyword, `"${keyword}" is text, and is read as the number ${node[keyword]}.`, "Remove the quotes.");
  }
  const isQuoted = Array.isArray(node.enum) && node.enum.some((value) => asNumber(value) !== value);
  if (!isQuoted || !hasOnlyTypes(node, "integer", "number")) return;
  mapLiterals(node, asNumber);
  if (node.format === "enum") delete node.format;
  else if (!isGemini)
    note("enum", `"enum" holds text, and is read as ${JSON.stringify(node.enum)}.`, "Remove the quotes.");
};

function asNumber(value: unknown): unknown {
  return typeof value === "string" && /^-?\d+(\.\d+)?(e[-+]?\d\d?)?$/i.test(value) && value.length < 100
    ? Number(value)
    : value;
}

/** Apart from null. */
function hasOnlyTypes({ type = [] }: SchemaObject, ...names: string[]): boolean {
  const types = [type]
    .flat()
    .map((name) => (typeof name === "string" ? name.toLowerCase() : ""))
    .filter((name) => name !== "null");
  return types.length > 0 && types.every((name) => names.includes(name));
}

function mapLiterals(node: SchemaObject, change: (value: unknown) => unknown): void {
  for (const keyword of ["enum", "const", "default", "example", "examples"].filter((one) => one in node)) {
    const value = node[keyword];
    node[keyword] = Array.isArray(value) ? value.map(change) : change(value);
  }
}

const MENDS = [nullKeywords, foreignTypes, looseProperties, yamlWords, quotedNumbers, looseRequired];
