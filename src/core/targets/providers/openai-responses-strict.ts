import { defineTarget } from "../target.js";
import { OPENAI_STRICT } from "./openai-chat-strict.js";
import { openaiResponses } from "./openai-responses.js";

export const openaiResponsesStrict = defineTarget({
  ...openaiResponses,
  name: "openai-responses-strict",
  description: "OpenAI Responses, with `strict: true` where a tool allows it",
  strict: OPENAI_STRICT,
});
