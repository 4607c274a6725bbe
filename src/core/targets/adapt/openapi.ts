import { asObject, getOwn, type SchemaObject, type TypeName } from "../../model/index.js";
import { rewriteSchema } from "../../schema/index.js";
import type { SchemaLoss } from "../target.js";
import { mergeSchemas } from "./merge.js";
import { parameterAt, pickKeywords } from "./nodes.js";
import { moveToDescription } from "./wording.js";

/** These are 64-bit integers, which Google's JSON writes as strings. */
const COUNTS = ["minItems", "maxItems", "minLength", "maxLength", "minProperties", "maxProperties"];

const NOT_ARRAYS = (["string", "number", "boolean", "object"] as const).map((type) => ({ type }));
/** The nearest to "any value" where every node needs a type. */
const ANY_VALUE: SchemaObject = {
  anyOf: [...NOT_ARRAYS, { type: "array", items: { anyOf: NOT_ARRAYS, nullable: true } }],
  nullable: true,
};

/** Writes a restricted schema as Gemini's `Schema` type has it. */
export function toOpenApi(schema: SchemaObject, losses: SchemaLoss[]): SchemaObject {
  const typed = rewriteSchema(schema, (node, path) => {
    const parameter = parameterAt(path);
    if (node.anyOf) return withNullable(node);
    if (node.type === undefined) {
      losses.push({ kind: "untyped", parameter });
      return { ...node, ...ANY_VALUE };
    }
    if (node.type === "array" && typeof node.items !== "object") {
      losses.push({ kind: "untyped", parameter: `${parameter}[]` });
      return { ...node, items: ANY_VALUE };
    }
    return withDeclaredRequired(node, (keyword) => losses.push({ kind: "moved", parameter, keyword }));
  });
  return rewriteSchema(typed, (node) => {
    if (typeof node.type === "string") node.type = node.type.toUpperCase() as TypeName;
    for (const count of COUNTS) if (node[count] !== undefined) node[count] = String(node[count]);
    return node;
  });
}

function withNullable({ anyOf = [], ...prose }: SchemaObject): SchemaObject {
  const branches = anyOf.map(asObject);
  const others = branches.filter((branch) => branch.type !== "null");
  const [only = { type: "null" }] = others;
  const union = others.length > 1 ? { ...prose, anyOf: others } : mergeSchemas(prose, only);
  const takesNull = branches.some((branch) => branch.type === "null" || branch.nullable);
  return takesNull ? { ...union, nullable: true } : union;
}

/** An empty `properties` is refused, and so is a required name that it lacks. */
function withDeclaredRequired(node: SchemaObject, onMoved: (keyword: string) => void): SchemaObject {
  const { properties = {}, required = [] } = node;
  const isDeclared = (key: string) => getOwn(properties, key) !== undefined;
  const undeclared = { ...node, required: required.filter((key) => !isDeclared(key)) };
  const described = moveToDescription(undeclared, ["required"], onMoved);
  if (Object.keys(properties).length === 0) return pickKeywords(described, (keyword) => keyword !== "properties");
  return required.some(isDeclared) ? { ...described, required: required.filter(isDeclared) } : described;
}
