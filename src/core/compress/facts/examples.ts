import { LITERAL, type Masked } from "./literals.js";

/** What opens a list of examples. */
export const EXAMPLE_CUE = new RegExp(
  `\\b(?:e\\.? ?g\\b\\.?|for (?:example|instance)|such as|like(?= ${LITERAL}| \\d)|examples?(?: of [\\w ]{1,40} (?:are|include)|(?=:))|ex(?=:))[,:]* ?`,
  "i",
);

const SEPARATOR = /,? (?:or|and) |, ?| \| /;
/** A literal with or without its meaning ("'CA' for California"), or a few bare words. */
const ITEM = new RegExp(
  `^(?:(${LITERAL}|-?\\d[\\w.:/%-]*)( \\(.*\\)| (?:for|to|=|means|represents) .*)?|[^\\s;]+(?: [^\\s;]+){0,2})$`,
);
/** `in_review` and `ForgotPassword` cannot be guessed from `open` and `Welcome`. */
const CODE_NAME = /^[A-Za-z]+(?:_[A-Za-z]+)+$|^[A-Za-z][a-z]+(?:[A-Z][a-z]+)+$/;
/** Examples such as 'vegan' and 'halal' may be all the values that there are. */
const WORD = /^[A-Za-z][a-z-]{2,}\d*$/;
/** A model copies such an id from a result, and never writes one. */
const RANDOM_ID = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d[A-Za-z])[A-Za-z\d]{16,}$/;
const MOST_EXAMPLES = 3;
const LONGEST_FURTHER_EXAMPLE = 20;
const MOST_CHOICES = 6;

/**
 * The first example of each shape: one date is as good as two, but 'New York, NY' does not show that 'LAX' is taken too.
 * Text that is no plain list stays whole.
 */
export function fewestExamples(list: string, sentence: Masked): string {
  const items = list
    .replace(/,? (?:etc\.?|and so on|and more|\.\.\.|…)$/, "")
    .split(SEPARATOR)
    .map((text) => ({ text, match: ITEM.exec(text) }));
  if (items.some(({ match }) => !match)) return list;
  const values = items.map(({ text, match }) => sentence.valuesIn(match?.[1] ?? "")[0] ?? match?.[1] ?? text);
  const isQuoted = items.some(({ text }) => sentence.valuesIn(text).length > 0);
  // Without quotes, the commas may belong to one value, as in "id,subject" or "Paris, France".
  if (!isQuoted && (items.length === 2 || /,\S/.test(list))) return list;
  if (values.every((value) => RANDOM_ID.test(value))) return "";

  const areWords = values.every((value) => (isQuoted ? WORD : /^[a-z -]+$/).test(value));
  const areExplainedNumbers = /^-?\d+$/.test(values[0] ?? "") && items[0]?.match?.[2] !== undefined;
  if (areWords || areExplainedNumbers || values.some((value) => CODE_NAME.test(value))) {
    const choices = items.slice(0, areExplainedNumbers ? undefined : MOST_CHOICES);
    return choices.map(({ text }) => text).join(", ");
  }
  const shapes = values.map(shapeOf);
  const isNew = (index: number) =>
    shapes.indexOf(shapes[index] ?? "") === index && (values[index] ?? "").length <= LONGEST_FURTHER_EXAMPLE;
  return items
    .filter((_, index) => index === 0 || isNew(index))
    .slice(0, MOST_EXAMPLES)
    .map(({ text, match }) => (match?.[2]?.startsWith(" to ") ? match[1] : text))
    .join(" or ");
}

/** The marks in a value, which are what its syntax is made of, and whether it is a number or has an abbreviation. */
function shapeOf(value: string): string {
  const marks = new Set(value.replace(/[\p{L}\p{N}\s._-]/gu, ""));
  return (/^\d/.test(value) ? "0" : "") + (/\b[A-Z]{2,}\b/.test(value) ? "A" : "") + [...marks].sort().join("");
}
