import { type AnyPlugin, didYouMean, type JsonObject, ToolregError, withPlugins } from "../../model/index.js";
import type { Target } from "../target.js";
import { anthropic } from "./anthropic.js";
import { anthropicStrict } from "./anthropic-strict.js";
import { bedrock } from "./bedrock.js";
import { bedrockStrict } from "./bedrock-strict.js";
import { gemini } from "./gemini.js";
import { geminiInteractions } from "./gemini-interactions.js";
import { geminiOpenApi } from "./gemini-openapi.js";
import { mcp } from "./mcp.js";
import { openaiChat } from "./openai-chat.js";
import { openaiChatStrict } from "./openai-chat-strict.js";
import { openaiResponses } from "./openai-responses.js";
import { openaiResponsesStrict } from "./openai-responses-strict.js";

export const BUILT_IN_TARGETS = [
  openaiChat,
  openaiChatStrict,
  openaiResponses,
  openaiResponsesStrict,
  anthropic,
  anthropicStrict,
  gemini,
  geminiOpenApi,
  geminiInteractions,
  bedrock,
  bedrockStrict,
  mcp,
] as const;

type BuiltIn = (typeof BUILT_IN_TARGETS)[number];
export type TargetName = BuiltIn["name"];
/** A plug-in's name too. Editors still offer the built-in ones. */
export type AnyTargetName = TargetName | (string & {});
export const TARGETS: readonly TargetName[] = BUILT_IN_TARGETS.map(({ name }) => name);

/** One item of a request's `tools`. With `defer_loading`, the provider's own search tool follows them. */
export type WireTool<Name extends string = TargetName> = Name extends TargetName
  ? ReturnType<NonNullable<Extract<BuiltIn, { name: Name }>["wrap"]>>[number]
  : JsonObject;

export const isBuiltIn = (target: Target): boolean => TARGETS.some((name) => name === target.name);

/** The built-in targets, and those among `plugins`. */
export function availableTargets(plugins: readonly AnyPlugin[] = []): readonly Target[] {
  const available = withPlugins<Target>(BUILT_IN_TARGETS, plugins, "target");
  const unsafe = available.find(({ name }) => !/^[a-z\d][a-z\d_-]*$/.test(name));
  if (unsafe === undefined) return available;
  const fix = "It goes into the names of files, so use lower-case letters, digits, - and _.";
  throw new ToolregError(`A target plug-in cannot be named ${JSON.stringify(unsafe.name)}.`, fix);
}

export function targetNamed(name: string, available: readonly Target[] = BUILT_IN_TARGETS): Target {
  const target = available.find((one) => one.name === name);
  if (target !== undefined) return target;
  const names = available.map((one) => one.name);
  const problem = name === undefined ? "A `target` is needed." : `There is no target ${JSON.stringify(name)}.`;
  throw new ToolregError(problem, didYouMean(String(name), names) ?? `Choose from ${names.join(", ")}.`);
}
