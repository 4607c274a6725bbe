import { isRecord, type Schema, type SchemaObject, type TypeName } from "../../model/index.js";
import { ASSERTIONS } from "../keywords.js";

/** Whether a keyword can reject a value, under its present or an older name. */
export function isAssertion(keyword: string): boolean {
  return ASSERTIONS.has(keyword) || keyword === "additionalItems" || keyword === "dependencies";
}

/** Each takes a copy of a schema object that has its keyword, and may change or replace the copy. */
type Upgrade = (node: SchemaObject, keyword: string) => SchemaObject;

const drop: Upgrade = (node, keyword) => replace(node, keyword, {});

const UPGRADES = new Map<string, Upgrade>([
  ...["$schema", "$id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "$vocabulary"].map(
    (keyword) => [keyword, drop] as const,
  ),
  ...["minItems", "maxItems", "minLength", "maxLength", "minProperties", "maxProperties"].map(
    (keyword) => [keyword, numericCount] as const,
  ),
  ["id", (node, keyword) => (typeof node.id === "string" ? drop(node, keyword) : node)],
  ["type", lowerCaseType],
  ["exclusiveMinimum", (node, keyword) => numericBound(node, keyword, "minimum")],
  ["exclusiveMaximum", (node, keyword) => numericBound(node, keyword, "maximum")],
  ["items", tuple],
  // Without a tuple it has never meant anything.
  ["additionalItems", (node, keyword) => (Array.isArray(node.items) ? node : drop(node, keyword))],
  ["dependencies", splitDependencies],
  ["example", listExample],
]);

/** Gives one schema object the keywords of 2020-12. `node` is a copy of `authored` whose subschemas are done. */
export function upgradeKeywords(node: SchemaObject, authored: SchemaObject): SchemaObject {
  let upgraded = node;
  for (const keyword of Object.keys(node)) upgraded = UPGRADES.get(keyword)?.(upgraded, keyword) ?? upgraded;
  upgraded = gatherRequired(upgraded, authored);
  if (typeof upgraded.nullable !== "boolean") return upgraded;
  return upgraded.nullable ? allowNull(drop(upgraded, "nullable")) : drop(upgraded, "nullable");
}

/** Puts `members` where `keyword` was. */
function replace(node: SchemaObject, keyword: string, members: Record<string, unknown>): SchemaObject {
  return Object.fromEntries(
    Object.entries(node).flatMap((entry) => {
      if (entry[0] === keyword) return Object.entries(members);
      return Object.hasOwn(members, entry[0]) ? [] : [entry];
    }),
  );
}

/** Gemini writes 64-bit counts as strings. */
function numericCount(node: SchemaObject, keyword: string): SchemaObject {
  const count = node[keyword];
  if (typeof count === "string" && /^\d+$/.test(count)) node[keyword] = Number(count);
  return node;
}

function lowerCaseType(node: SchemaObject): SchemaObject {
  const type: unknown = node.type;
  if (type === "TYPE_UNSPECIFIED") return drop(node, "type");
  const lower = (name: unknown) =>
    (typeof name === "string" && /^(NULL|BOOLEAN|INTEGER|NUMBER|STRING|ARRAY|OBJECT)$/.test(name)
      ? name.toLowerCase()
      : name) as TypeName;
  node.type = Array.isArray(type) ? type.map(lower) : lower(type);
  return node;
}

function numericBound(node: SchemaObject, keyword: string, inclusive: "minimum" | "maximum"): SchemaObject {
  if (typeof node[keyword] !== "boolean") return node;
  const bound = node[inclusive];
  return node[keyword] && bound !== undefined ? replace(node, inclusive, { [keyword]: bound }) : drop(node, keyword);
}

function tuple(node: SchemaObject): SchemaObject {
  const { items, additionalItems, prefixItems } = node;
  if (!Array.isArray(items) || prefixItems !== undefined) return node;
  return replace(drop(node, "additionalItems"), "items", {
    ...(items.length > 0 && { prefixItems: items }),
    ...(additionalItems !== undefined && { items: additionalItems }),
  });
}

function splitDependencies(node: SchemaObject): SchemaObject {
  if (!isRecord(node.dependencies)) return node;
  const entries = Object.entries(node.dependencies);
  const names = entries.filter(([, value]) => Array.isArray(value));
  const schemas = entries.filter(([, value]) => !Array.isArray(value));
  const members = {
    ...(names.length > 0 && { dependentRequired: Object.fromEntries(names) }),
    ...(schemas.length > 0 && { dependentSchemas: Object.fromEntries(schemas) }),
  };
  const clashes = Object.keys(members).some((keyword) => keyword in node);
  return clashes
    ? alsoRequire(drop(node, "dependencies"), members as SchemaObject)
    : replace(node, "dependencies", members);
}

/** Adds `schema` to the node's `allOf`, unless that is malformed and has to be reported as it is. */
export function alsoRequire(node: SchemaObject, schema: Schema): SchemaObject {
  const { allOf = [] } = node;
  return Array.isArray(allOf) ? { ...node, allOf: [...allOf, schema] } : node;
}

function listExample(node: SchemaObject): SchemaObject {
  const { example, examples = [] } = node;
  return Array.isArray(examples) ? replace(node, "example", { examples: [...examples, example] }) : node;
}

/** Draft-03 marked each property `required: true`, and hand-written schemas still do. */
function gatherRequired(node: SchemaObject, { properties }: SchemaObject): SchemaObject {
  const upgraded = typeof node.required === "boolean" ? drop(node, "required") : node;
  if (!isRecord(properties)) return upgraded;
  const isMarked = (property: unknown) => isRecord(property) && property.required === true;
  const marked = Object.keys(properties).filter((name) => isMarked(properties[name]));
  const { required = [] } = upgraded;
  if (marked.length > 0 && Array.isArray(required)) upgraded.required = [...new Set([...required, ...marked])];
  return upgraded;
}

/** Authors of `nullable: true` mean that null is accepted, whatever else the schema says. */
function allowNull(node: SchemaObject): SchemaObject {
  const { type, enum: values, anyOf } = node;
  if (["$ref", "allOf", "oneOf", "not", "if", "const"].some((keyword) => keyword in node)) {
    const entries = Object.entries(node);
    const assertions = Object.fromEntries(entries.filter(([keyword]) => isAssertion(keyword)));
    const rest = Object.fromEntries(entries.filter(([keyword]) => !isAssertion(keyword)));
    return { anyOf: [assertions, { type: "null" }], ...rest };
  }
  if (type !== undefined && ![type].flat().includes("null")) node.type = [type, "null" as const].flat();
  if (Array.isArray(values) && !values.includes(null)) node.enum = [...values, null];
  if (Array.isArray(anyOf) && !anyOf.some((branch) => isRecord(branch) && branch.type === "null")) {
    node.anyOf = [...anyOf, { type: "null" }];
  }
  return node;
}
