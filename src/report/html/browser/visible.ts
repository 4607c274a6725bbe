import { unicodeEscape } from "../../../core/model/index.js";

/** What people cannot see, or would reorder the text around it. The joiners that emoji and some scripts need pass. */
const INVISIBLE =
  /[^\P{Cc}\n\t]|[^\P{Cf}\u200c\u200d]|[\p{Cs}\u2028\u2029\u115f\u1160\u3164\uffa0]|[\u{e0100}-\u{e01ef}]/gu;

/** Spells out the invisible characters. */
export function visible(text: string): string {
  return text.replace(INVISIBLE, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** Spells them out as JSON does, so that the text still parses to `value`. */
export function visibleJson(value: unknown): string {
  return JSON.stringify(value).replace(INVISIBLE, unicodeEscape);
}
