import { formatExample } from "../../formats.js";
import type { Formula } from "../formula.js";
import { FORMAT_BOUNDS } from "./format-bounds.js";
import { searchTexts, type TextQuery } from "./text-search.js";
import {
  type Answer,
  asserted,
  type Context,
  denied,
  firstSatisfying,
  NONE,
  sizeRange,
  type Theory,
  unknown,
} from "./theory.js";

const MAX_LENGTH = 100_001;
/** If no text of at least this length fits, no text that is too long to build does. */
const PROBE_LENGTH = 2000;
const MAX_CANDIDATES = 200;

const texts = (atoms: readonly { text: string }[]) => atoms.map(({ text }) => text);

function* plainTexts(formats: readonly string[], min: number, max: number, excluded: number): Generator<string> {
  for (const format of formats) yield formatExample(format) ?? "";
  yield* ["example", "a".repeat(Math.min(Math.max(min, 1), max)), "", "("];
  // Many names in a row are numbered, and need no search.
  yield `example${excluded}`.padEnd(min, "a");
}

/** Tests what the search finds, since it may have had to leave some condition out. */
function search(context: Context, literals: readonly Formula[], query: TextQuery): Answer {
  let tried = 0;
  for (const text of searchTexts(query, context.budget)) {
    const answer = firstSatisfying(context, literals, [text]);
    if (answer.is === "found") return answer;
    if (++tried >= MAX_CANDIDATES) break;
  }
  if (tried === 0) return NONE;
  const rules = literals.map((literal) => (literal.kind === "not" ? literal.negation : literal));
  const names = rules.flatMap((rule) =>
    "text" in rule ? `${rule.kind} ${JSON.stringify(rule.text.slice(0, 80))}` : [],
  );
  return unknown(`it could not be decided which texts fit the ${names.slice(0, 3).join(" and the ")}`);
}

export const solveString: Theory = (context, literals) => {
  const { min, max } = sizeRange(literals);
  const formats = texts(asserted(literals, "format"));
  const otherFormats = texts(denied(literals, "format"));
  const wider = formats.flatMap((format) => FORMAT_BOUNDS.get(format)?.within ?? []);
  if (min > max || wider.some((format) => otherFormats.includes(format))) return NONE;

  const excluded = denied(literals, "values").flatMap(({ values }) => [...values] as string[]);
  const query = (inside: "inner" | "outer", outside: "inner" | "outer"): TextQuery => ({
    min: min > MAX_LENGTH ? PROBE_LENGTH : min,
    max,
    excluded,
    matching: [
      ...texts(asserted(literals, "pattern")),
      ...formats.map((name) => FORMAT_BOUNDS.get(name)?.[inside] ?? ""),
    ],
    avoiding: [
      ...texts(denied(literals, "pattern")),
      ...otherFormats.flatMap((name) => FORMAT_BOUNDS.get(name)?.[outside] ?? []),
    ],
  });
  if (min > MAX_LENGTH) {
    const { done } = searchTexts(query("outer", "inner"), context.budget).next();
    return done ? NONE : unknown(`an example would need ${min} characters`);
  }

  context.budget.spend(excluded.length + (min >> 4));
  const plain = firstSatisfying(context, literals, plainTexts(formats, min, max, excluded.length));
  if (plain.is === "found") return plain;
  if (formats.length + otherFormats.length > 0) {
    const sure = search(context, literals, query("inner", "outer"));
    if (sure.is === "found") return sure;
  }
  return search(context, literals, query("outer", "inner"));
};
