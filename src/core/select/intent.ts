import { isReadOnly, type Tool } from "../model/index.js";
import { actionKey, isCommonAction } from "./actions.js";
import { contentWords } from "./words.js";

type Effect = "reads" | "writes" | "destroys";

const EFFECT_OF_ACTION: Record<string, Effect> = { get: "reads", list: "reads", search: "reads", delete: "destroys" };

/** From the tool's hints or, as many tools have none, from the verb in its name. */
export function effectOf(tool: Tool): Effect | undefined {
  if (isReadOnly(tool)) return "reads";
  const verb = contentWords(tool.tool_id).find(isCommonAction);
  const named = verb === undefined ? undefined : (EFFECT_OF_ACTION[actionKey(verb)] ?? "writes");
  // Some frameworks mark every tool as destructive unless told otherwise.
  return tool.annotations?.destructiveHint === true && named !== "reads"
    ? "destroys"
    : (named ?? (tool.annotations?.readOnlyHint === false ? "writes" : undefined));
}

const QUESTION =
  /(?:^|[.,:?!] +)(?:wh(?:at|ich|o|ose|ere|en|y)s?|how(?! (?:do|can|would|should) (?:i|we)| to)|is|are|was|were|did|does|do (?:we|i|you)|has|have (?:we|i)|any(?:one|body|thing)?|show|list)\b/i;
const REQUEST = /\b(?:(?:can|could|would|will) (?:you|u|i|we)|please|pls)\b/i;

/** A question only asks to be told something. "Can you delete it?" is a command. */
export type Mood = "question" | "command";

export function moodOf(text: string): Mood {
  return !REQUEST.test(text) && (QUESTION.test(text) || text.trimEnd().endsWith("?")) ? "question" : "command";
}
