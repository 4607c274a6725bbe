import { defineTarget, type Named, type ObjectSchema } from "../target.js";
import { openaiChat } from "./openai-chat.js";

type ResponsesTool = Named & { type: "function"; parameters: ObjectSchema; strict: boolean; defer_loading?: boolean };

export const openaiResponses = defineTarget({
  name: "openai-responses",
  description: "OpenAI Responses: `tools`",
  dialect: openaiChat.dialect,
  searchTool: { type: "tool_search" },
  // `strict` is always written: left out, the server makes what it can strict, and optional parameters required.
  entry: ({ name, description, schema, strict, deferred }): ResponsesTool => ({
    type: "function",
    name,
    description,
    parameters: schema,
    strict,
    defer_loading: deferred || undefined,
  }),
  billing: {
    provider: "openai",
    api: "responses",
    // Of a deferred function, the model is shown the name and description.
    shown: (tool) => (tool.type === "function" ? [{ ...tool, schema: tool.defer_loading ? {} : tool.parameters }] : []),
  },
});
