import { type SchemaObject, withoutUndefined } from "../../model/index.js";
import { rewriteSchema, walkSchema } from "../../schema/index.js";
import { parameterAt, typesOf } from "../adapt/index.js";
import { defineTarget, type Named, type ObjectSchema, type SchemaLoss } from "../target.js";

export type ChatTool = { type: "function"; function: Named & { parameters: ObjectSchema; strict?: boolean } };

export const openaiChat = defineTarget({
  name: "openai-chat",
  description: "OpenAI Chat Completions: `tools`",
  dialect: {
    refusedAtRoot: ["$ref", "allOf", "anyOf", "oneOf", "not", "enum", "const"],
    finish: (schema, losses) => withItems(schema.properties ? schema : { ...schema, properties: {} }, losses),
  },
  maxTools: 128,
  longDescription: { characters: 1024, consequence: "some OpenAI and Azure models refuse" },
  entry: ({ name, description, schema }): ChatTool => ({
    type: "function",
    function: withoutUndefined({ name, description, parameters: schema }),
  }),
  billing: { provider: "openai", shown: (tool) => [{ ...tool.function, schema: tool.function.parameters }] },
});

function withItems(schema: SchemaObject, losses: SchemaLoss[]): SchemaObject {
  const lacksItems = (node: SchemaObject) => (node.items ?? true) === true && typesOf(node).includes("array");
  let isFit = true;
  walkSchema(schema, (node, path) => {
    if (!lacksItems(node)) return;
    isFit = false;
    if (!node.items && !node.prefixItems) losses.push({ kind: "untyped", parameter: `${parameterAt(path)}[]` });
  });
  return isFit ? schema : rewriteSchema(schema, (node) => (lacksItems(node) ? { ...node, items: {} } : node));
}
