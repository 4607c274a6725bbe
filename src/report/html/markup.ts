import { formatNumber, unicodeEscape } from "../../core/model/index.js";
import { escapeHtml } from "../escape.js";
import { visible } from "./browser/index.js";

/** Text that is HTML already. Any other string is escaped on its way into the page. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

/** Escapes every value but `Markup`. Numbers get thousands separators, so a coordinate is passed as a string. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, index) => part.replace(/\n +/g, "\n") + sourceOf(values[index])).join(""));
}

function sourceOf(content: Content): string {
  if (content === undefined || content === false) return "";
  if (content instanceof Markup) return content.source;
  if (typeof content === "number") return formatNumber(content);
  return typeof content === "string" ? escapeHtml(visible(content)) : content.map(sourceOf).join("");
}

/** JSON for a script element, in which no text can end the element or hide from a reader of the source. */
export function embeddedJson(value: unknown): Markup {
  return new Markup(JSON.stringify(value).replace(/[<\p{Cc}\p{Cf}\u2028\u2029]/gu, unicodeEscape));
}
