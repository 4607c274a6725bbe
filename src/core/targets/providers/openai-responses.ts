import type { Target } from "../target.js";
import { openaiChat } from "./openai-chat.js";

export const openaiResponses: Target = {
  names: openaiChat.names,
  dialect: openaiChat.dialect,
  searchTool: { type: "tool_search" },
  // `strict` is always written: left out, the server makes what it can strict, and optional parameters required.
  entry: ({ name, description, schema, strict, deferred }) => ({
    type: "function",
    name,
    description,
    parameters: schema,
    strict,
    defer_loading: deferred || undefined,
  }),
};
