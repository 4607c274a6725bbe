import { didYouMean, getOwn, TARGETS, type TargetName, ToolregError } from "../../model/index.js";
import type { Target } from "../target.js";
import { anthropic } from "./anthropic.js";
import { anthropicStrict } from "./anthropic-strict.js";
import { bedrock } from "./bedrock.js";
import { gemini } from "./gemini.js";
import { geminiOpenApi } from "./gemini-openapi.js";
import { mcp } from "./mcp.js";
import { openaiChat } from "./openai-chat.js";
import { openaiChatStrict } from "./openai-chat-strict.js";
import { openaiResponses } from "./openai-responses.js";
import { openaiResponsesStrict } from "./openai-responses-strict.js";

const BY_NAME: Record<TargetName, Target> = {
  "openai-chat": openaiChat,
  "openai-chat-strict": openaiChatStrict,
  "openai-responses": openaiResponses,
  "openai-responses-strict": openaiResponsesStrict,
  anthropic,
  "anthropic-strict": anthropicStrict,
  gemini,
  "gemini-openapi": geminiOpenApi,
  bedrock,
  mcp,
};

export function targetNamed(name: TargetName): Target {
  const target = getOwn(BY_NAME, name);
  if (target !== undefined) return target;
  const fix = didYouMean(String(name), TARGETS) ?? `Choose from ${TARGETS.join(", ")}.`;
  throw new ToolregError(
    name === undefined ? "A `target` is needed." : `There is no target ${JSON.stringify(name)}.`,
    fix,
  );
}
