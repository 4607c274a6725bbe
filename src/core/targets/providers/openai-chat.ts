import type { SchemaObject } from "../../model/index.js";
import { withoutUndefined } from "../../model/index.js";
import { rewriteSchema, walkSchema } from "../../schema/index.js";
import { parameterAt, typesOf } from "../adapt/index.js";
import type { Finding, Target } from "../target.js";

export const openaiChat: Target = {
  names: { illegal: /[^A-Za-z0-9_-]/gu, maxLength: 64 },
  dialect: {
    refusedAtRoot: ["$ref", "allOf", "anyOf", "oneOf", "not", "enum", "const"],
    finish: (schema, findings) => withItems(schema.properties ? schema : { ...schema, properties: {} }, findings),
  },
  maxTools: 128,
  longDescription: { characters: 1024, consequence: "some OpenAI and Azure models refuse" },
  entry: ({ name, description, schema }) => ({
    type: "function",
    function: withoutUndefined({ name, description, parameters: schema }),
  }),
};

function withItems(schema: SchemaObject, findings: Finding[]): SchemaObject {
  const lacksItems = (node: SchemaObject) => (node.items ?? true) === true && typesOf(node).includes("array");
  let isFit = true;
  walkSchema(schema, (node, path) => {
    if (!lacksItems(node)) return;
    isFit = false;
    if (!node.items && !node.prefixItems) findings.push({ kind: "untyped", parameter: `${parameterAt(path)}[]` });
  });
  return isFit ? schema : rewriteSchema(schema, (node) => (lacksItems(node) ? { ...node, items: {} } : node));
}
