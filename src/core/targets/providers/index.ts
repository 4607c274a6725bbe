import { didYouMean, type JsonObject, ToolregError } from "../../model/index.js";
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

export const BUILT_IN_TARGETS = [
  openaiChat,
  openaiChatStrict,
  openaiResponses,
  openaiResponsesStrict,
  anthropic,
  anthropicStrict,
  gemini,
  geminiOpenApi,
  bedrock,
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

/** The built-in targets, and those among `plugins`. */
export function availableTargets(plugins: readonly { kind: string }[] = []): readonly Target[] {
  const available: Target[] = [...BUILT_IN_TARGETS];
  for (const target of plugins.filter((plugin): plugin is Target => plugin.kind === "target")) {
    const refuse = (why: string, fix: string) =>
      new ToolregError(`The target ${JSON.stringify(target.name)} ${why}.`, fix);
    if (available.some(({ name }) => name === target.name)) throw refuse("is defined twice", "Rename the plug-in's.");
    if (!/^[a-z\d][a-z\d_-]*$/.test(target.name ?? "")) {
      throw refuse("has a name that cannot be in a file's name", "Use lower-case letters, digits, - and _.");
    }
    available.push(target);
  }
  return available;
}

export function targetNamed(name: string, available: readonly Target[] = BUILT_IN_TARGETS): Target {
  const target = available.find((one) => one.name === name);
  if (target !== undefined) return target;
  const names = available.map((one) => one.name);
  const problem = name === undefined ? "A `target` is needed." : `There is no target ${JSON.stringify(name)}.`;
  throw new ToolregError(problem, didYouMean(String(name), names) ?? `Choose from ${names.join(", ")}.`);
}
