import type { Target } from "../target.js";
import { OPENAI_STRICT } from "./openai-chat-strict.js";
import { openaiResponses } from "./openai-responses.js";

export const openaiResponsesStrict: Target = { ...openaiResponses, strict: OPENAI_STRICT };
