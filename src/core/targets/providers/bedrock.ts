import { type JsonObject, withoutUndefined } from "../../model/index.js";
import { defineTarget, type Named } from "../target.js";
import { anthropic } from "./anthropic.js";

type BedrockTool = { toolSpec: Named & { inputSchema: { json: JsonObject }; strict?: boolean } };

/** The model's own rules hold on Bedrock too, and Claude's are the ones that are known. */
export const bedrock = defineTarget({
  name: "bedrock",
  description: "Amazon Bedrock Converse: `toolConfig.tools`",
  keys: anthropic.keys,
  dialect: anthropic.dialect,
  entry: ({ name, description, schema, strict }): BedrockTool => ({
    toolSpec: withoutUndefined({
      name,
      description,
      inputSchema: { json: schema as JsonObject },
      strict: strict || undefined,
    }),
  }),
  billing: { provider: "anthropic", shown: ({ toolSpec }) => [{ ...toolSpec, schema: toolSpec.inputSchema.json }] },
});
