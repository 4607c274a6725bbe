import { listWords, oneLine, type Path } from "../model/index.js";
import { differingKeys } from "./sets.js";

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$|\s+$/, "")}…`;
}

/** A name in backticks. Renderers split a message at its backticks, so none may come from the user. */
export function code(text: string): string {
  return `\`${clip(text, 120).replaceAll("`", "'")}\``;
}

/** A message lists this many, and counts the rest. */
export const MOST_LISTED = 8;

export function codes(texts: readonly string[]): string {
  return listWords(texts.map(code), MOST_LISTED);
}

export function literal(value: unknown): string {
  return code(JSON.stringify(value));
}

export function literals(values: readonly unknown[], conjunction = "and"): string {
  return listWords(values.map(literal), MOST_LISTED, conjunction);
}

/** "`field` is now `1` (was `2`)", where either value may be absent. */
export function nowAndWas(field: string, before: unknown, after: unknown): string {
  if (after === undefined) return `${code(field)} is no longer set (was ${literal(before)})`;
  return `${code(field)} is now ${literal(after)}${before === undefined ? "" : ` (was ${literal(before)})`}`;
}

/** `rows[].name` */
export function valueName(path: Path): string {
  return path.map((step, i) => (typeof step === "number" ? "[]" : i === 0 ? step : `.${step}`)).join("");
}

/** The opening sentence of a user's text, fit to stand in a message. */
export function opening(text: string): string {
  // A line that goes on in lower case was only wrapped.
  const [line = ""] = text
    .trim()
    .slice(0, 400)
    .split(/\n(?![ \t]*\p{Ll})/u);
  const [sentence = ""] = oneLine(line).split(/(?<=[.!?])\s(?!\p{Ll}|[^(]*\))|(?<=。)/u);
  const short = clip(sentence.replaceAll("`", ""), 160);
  return short === "" || /[.!?。…]$/.test(short) ? short : `${short.replace(/[:,;]$/, "")}.`;
}

/** Only the keys: reports get posted, and these values are the host's own. */
export function keyChange(old: Record<string, unknown> = {}, next: Record<string, unknown> = {}): string {
  const differing = differingKeys(old, next);
  if (differing.length === 0) return "changed";
  const keys = codes(differing.map(([key]) => key));
  if (differing.every(([, before]) => before === undefined)) return `gained ${keys}`;
  return differing.every(([, , after]) => after === undefined) ? `lost ${keys}` : `differs in ${keys}`;
}
