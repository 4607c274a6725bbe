import { asObject, isRecord, type Tool } from "../model/index.js";

/** What the text must look like, in the shape of OpenAI's Responses API. */
export type TextFormat = { type: "text" } | { type: "grammar"; syntax: "lark" | "regex"; definition: string };

/**
 * A tool takes free text if its `metadata.free_text` gives a format and its one parameter is a string. That parameter
 * holds the text, so everywhere but on OpenAI it is an ordinary tool.
 */
export function freeTextOf({ metadata, input_schema }: Tool): { parameter: string; format: TextFormat } | undefined {
  const given = metadata?.free_text;
  if (!isRecord(given)) return undefined;
  const [only, ...others] = Object.entries(input_schema.properties ?? {});
  if (only === undefined || others.length > 0 || asObject(only[1]).type !== "string") return undefined;
  const [parameter] = only;
  const { type, syntax, definition } = given;
  if (type === "text") return { parameter, format: { type } };
  const isGrammar = type === "grammar" && (syntax === "lark" || syntax === "regex") && typeof definition === "string";
  return isGrammar ? { parameter, format: { type, syntax, definition } } : undefined;
}

/** For a model that cannot be held to the grammar, and so has to read it. */
export function grammarSentence(format: TextFormat, parameter: string): string {
  if (format.type === "text") return "";
  const kind = format.syntax === "lark" ? "Lark grammar" : "regular expression";
  return `${JSON.stringify(parameter)} must match this ${kind}:\n${format.definition}`;
}
