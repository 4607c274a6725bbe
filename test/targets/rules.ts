// What the providers refuse, written apart from the targets' own data so that each checks the other.
import { resolveRef } from "../../src/core/schema/refs.js";
import { accepts } from "../../src/core/schema/validate.js";
import { walkSchema } from "../../src/core/schema/walk.js";
import { fromOpenApi, metaSchemaErrors, wireTools } from "./wire.js";

const words = (text) => new Set(text.split(" "));
const STRICT = "$defs $ref title description type enum const anyOf properties required additionalProperties items";
const KEYWORDS = {
  openai: words(
    `${STRICT} minItems maxItems pattern format minimum maximum exclusiveMinimum exclusiveMaximum multipleOf`,
  ),
  anthropic: words(`${STRICT} minItems pattern format default`),
  openapi: words(
    "type format title description nullable enum items properties required anyOf default pattern minimum maximum " +
      "minItems maxItems minLength maxLength minProperties maxProperties",
  ),
};
const FORMATS = words("date-time time date duration email hostname ipv4 ipv6 uuid");
const OPENAPI_TYPES = words("STRING NUMBER INTEGER BOOLEAN ARRAY OBJECT NULL");

const hasType = (node, type) => [node.type].flat().includes(type);
const keysOf = (node) => Object.keys(node.properties ?? {});

/** Each rule that a bundle breaks, in words. */
export function brokenRules(bundle) {
  const tools = wireTools(bundle);
  const broken = tools.flatMap((tool) => [...toolRules(bundle.target, tool)].map((rule) => `${tool.name}: ${rule}`));
  if (new Set(tools.map(({ name }) => name)).size < tools.length) broken.push("two tools share a name");
  if (/^(anthropic|bedrock)-strict$/.test(bundle.target))
    broken.push(...allowanceRules(tools.filter(({ strict }) => strict)));
  return broken;
}

function* toolRules(target, { name, description, schema, strict }) {
  const legalName =
    target === "mcp" ? /^[\w.-]{1,128}$/ : /^gemini/.test(target) ? /^[A-Za-z_][\w.-]{0,63}$/ : /^[\w-]{1,64}$/;
  if (!legalName.test(name)) yield "illegal name";
  if (description === "") yield "empty description";
  if (target === "gemini-openapi") {
    if (schema) yield* [...nodeRules(schema, openApiRules), ...metaSchemaErrors(fromOpenApi(schema))];
    return;
  }
  yield* metaSchemaErrors(schema);
  yield* nodeRules(schema, (node) =>
    node.$ref && resolveRef(schema, node.$ref) === undefined ? ["dangling $ref"] : [],
  );
  if (schema.type !== "object") yield "the root is not an object";
  if (target === "mcp") {
    if (Object.values(schema.properties ?? {}).some((one) => typeof one === "boolean")) yield "boolean property";
    return;
  }
  if (schema.anyOf || schema.oneOf || schema.allOf) yield "combinator at the root";
  if (target.startsWith("gemini")) {
    yield* nodeRules(schema, geminiRules);
  } else if (target.startsWith("openai")) {
    if (!schema.properties || schema.not || schema.enum || "const" in schema) yield "root refused";
    if (target.includes("responses") && typeof strict !== "boolean") yield "strict is not stated";
    yield* nodeRules(schema, (node) => (hasType(node, "array") && node.items === undefined ? ["no items"] : []));
    if (strict) yield* nodeRules(schema, openaiStrictRules);
  } else {
    if (keysOf(schema).some((key) => !/^[\w.-]{1,64}$/.test(key))) yield "illegal key";
    if (strict) yield* nodeRules(schema, anthropicStrictRules);
  }
}

function nodeRules(schema, rules) {
  const broken = [];
  walkSchema(schema, (node, path) => broken.push(...[...rules(node)].map((rule) => `${rule} at /${path.join("/")}`)));
  return broken;
}

function* strictRules(node, keywords) {
  yield* Object.keys(node).filter((keyword) => !keywords.has(keyword));
  if (hasType(node, "object") && node.additionalProperties !== false) yield "open object";
  if (hasType(node, "array") && typeof node.items !== "object") yield "no items";
  if (node.type && node.enum?.some((value) => !accepts({ type: node.type }, value))) yield "enum of another type";
  if (node.required?.some((key) => !keysOf(node).includes(key))) yield "required but not declared";
  if (/\(\?<?[=!]/.test(node.pattern ?? "")) yield "lookaround";
}

function* openaiStrictRules(node) {
  yield* strictRules(node, KEYWORDS.openai);
  if (!node.type && !node.anyOf && !node.$ref) yield "no type";
  if (keysOf(node).some((key) => !node.required?.includes(key))) yield "optional property";
  if (node.$ref && Object.keys(node).length > 1) yield "keyword beside $ref";
  if (node.format && !FORMATS.has(node.format)) yield "format";
}

function* anthropicStrictRules(node) {
  yield* strictRules(node, KEYWORDS.anthropic);
  if (!node.type && !node.anyOf && !node.$ref && !node.enum && !("const" in node)) yield "no type";
  if (Array.isArray(node.type) && (node.enum || "const" in node || node.items)) yield "a list of types that is refused";
  if (node.anyOf && (node.type || node.properties)) yield "anyOf beside a type";
  if (node.minItems > 1) yield "minItems";
  if (node.enum?.some((value) => value !== null && typeof value === "object")) yield "enum of objects";
  if (node.format && !FORMATS.has(node.format) && node.format !== "uri") yield "format";
}

function* geminiRules(node) {
  if ("const" in node) yield "const";
  if (node.$ref && Object.keys(node).length > 1) yield "keyword beside $ref";
}

function* openApiRules(node) {
  yield* Object.keys(node).filter((keyword) => !KEYWORDS.openapi.has(keyword));
  if (node.anyOf ? node.type : !OPENAPI_TYPES.has(node.type)) yield "type";
  if (node.type === "ARRAY" && typeof node.items !== "object") yield "no items";
  if ((node.properties || node.required) && (node.type !== "OBJECT" || keysOf(node).length === 0)) yield "properties";
  if (node.required?.some((key) => !keysOf(node).includes(key))) yield "required but not declared";
  if (keysOf(node).some((key) => !/^[A-Za-z_]\w{0,63}$/.test(key))) yield "illegal key";
  if (node.enum && (node.type !== "STRING" || node.enum.some((value) => !value || typeof value !== "string")))
    yield "enum";
}

function* allowanceRules(tools) {
  let [optional, unions] = [0, 0];
  for (const { schema } of tools) {
    walkSchema(schema, (node) => {
      optional += keysOf(node).filter((key) => !node.required?.includes(key)).length;
      if (node.anyOf || Array.isArray(node.type)) unions++;
    });
  }
  if (tools.length > 20 || optional > 24 || unions > 16) yield "over the strict allowance";
}
