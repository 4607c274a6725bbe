import type { SchemaObject } from "../model/index.js";
import { isRecord, mapValues, type Path } from "../model/index.js";
import type { SchemaProblem } from "../schema/index.js";
import { isAssertion, rewriteSchema } from "../schema/index.js";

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

const MENDS = [nullKeywords, foreignTypes, looseProperties, looseRequired];
