import { type SchemaObject, withoutUndefined } from "../../model/index.js";
import { rewriteSchema, walkSchema } from "../../schema/index.js";
import { parameterAt, typesOf } from "../adapt/index.js";
import { type AdaptedTool, defineTarget, type Named, type ObjectSchema, type SchemaLoss } from "../target.js";

type CustomTool = { type: "custom"; custom: Named & { format: object } };
type ChatTool = { type: "function"; function: Named & { parameters: ObjectSchema; strict?: boolean } };

export const openaiChat = defineTarget({
  name: "openai-chat",
  description: "OpenAI Chat Completions: `tools`",
  dialect: {
    refusedAtRoot: ["$ref", "allOf", "anyOf", "oneOf", "not", "enum", "const"],
    finish: (schema, losses) => withItems(schema.properties ? schema : { ...schema, properties: {} }, losses),
  },
  maxTools: 128,
  longDescription: { characters: 1024, consequence: "some OpenAI and Azure models refuse" },
  takesFreeText: true,
  entry: (tool) => chatTool(tool),
  billing: {
    provider: "openai",
    shown: (tool: ChatTool | CustomTool) =>
      tool.type === "custom"
        ? [{ ...tool.custom, schema: {} }]
        : [{ name: tool.function.name, description: tool.function.description, schema: tool.function.parameters }],
  },
});

export function chatTool({ name, description, schema, textFormat }: AdaptedTool, strict?: boolean): ChatTool {
  if (!textFormat)
    return { type: "function", function: withoutUndefined({ name, description, parameters: schema, strict }) };
  const { type, ...grammar } = textFormat;
  const custom: CustomTool = {
    type: "custom",
    custom: withoutUndefined({ name, description, format: type === "text" ? { type } : { type, grammar } }),
  };
  // The public type names only functions, so that a program which reads `tool.function` need not narrow it first.
  return custom as unknown as ChatTool;
}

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
