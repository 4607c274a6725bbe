import { memoizeText } from "../../model/index.js";

/** The smallest piece of a description that can be dropped or moved without changing what the rest means. */
export interface Passage {
  /** The white space before it. */
  gap: string;
  text: string;
  /** A lead-in with its list or code, or everything from a heading on. Otherwise it is one sentence. */
  isBlock: boolean;
}

const HEADING = /^#{1,6} /;
const FENCE = /^\s*(```|~~~)/;
const STRUCTURED_LINE = /^(\s|[-*+•·>|] |\d{1,2}[.)、]|```|~~~|[{[])/;
const LEAD_IN = /[:：]\**$/;
/** A list that was flattened into one line. */
const INLINE_LIST = /[.:：] (?:[-*•]|1[.)]) /;
const ABBREVIATION = /(?:^|[\s(])(?:e\.?g|i\.?e|etc|vs|approx|incl|max|min|no|cf|ex|dr|mrs?|ms|st|[a-z]|\d{1,2})\.$/i;
const UNFINISHED_LINE = /(?:[,，、/]|\b(?:an?|the|of|to|in|on|by|for|from|with|and|or|as|is|are))$/;
/** A line of this length that ends with no full stop was probably wrapped. */
const WRAPPED_LINE = 60;

/** Removes a docstring's indentation, trailing white space and repeated blank lines. */
export function tidyWhitespace(text: string): string {
  if (!text.includes("\n")) return text.trim().replace(/([.!?]) {2,}/g, "$1 ");
  const [first = "", ...rest] = text.split("\n").map((line) => line.trimEnd());
  const margin = rest.reduce((least, line) => (line ? Math.min(least, line.search(/\S/)) : least), text.length);
  return [first, ...rest.map((line) => line.slice(margin))]
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

/** `text` must be tidy. `joinPassages` gives it back unchanged. */
export const splitPassages = memoizeText((text): readonly Passage[] => {
  const lines = text.split("\n");
  const passages: Passage[] = [];
  for (let start = 0, gap = ""; start < lines.length; ) {
    const first = lines[start] ?? "";
    if (first === "") {
      [start, gap] = [start + 1, `${gap}\n`];
      continue;
    }
    const proseEnd = HEADING.test(first) || STRUCTURED_LINE.test(first) ? start : endOfProse(lines, start);
    const end = endOfBlock(lines, start, proseEnd);
    const sentences = proseEnd > start ? splitSentences(lines.slice(start, proseEnd).join("\n"), gap) : [];
    if (end > proseEnd) {
      const leadIn = sentences.pop();
      const body = [...(leadIn ? [leadIn.text] : []), ...lines.slice(proseEnd, end)];
      sentences.push({ gap: leadIn?.gap ?? gap, text: body.join("\n"), isBlock: true });
    }
    for (const sentence of sentences) passages.push(sentence);
    [start, gap] = [end, "\n"];
  }
  return passages;
});

/** The text of the passages that `keep` allows. A dropped passage leaves its line break behind. */
export function joinPassages(passages: readonly Passage[], keep: (passage: Passage, index: number) => boolean): string {
  let [text, gap] = ["", ""];
  for (const [index, passage] of passages.entries()) {
    if (passage.gap.length > gap.length || passage.gap === "\n") gap = gap.length > 1 ? gap : passage.gap;
    if (!keep(passage, index)) continue;
    text += text ? gap + passage.text : passage.text;
    gap = "";
  }
  return text;
}

/** Whether a passage depends on the one before it, as "Otherwise, …" does. */
export function refersBack({ text }: Passage): boolean {
  return /^(?:(?:It|Its|They|Their|These|Those|That|Otherwise|Then|Instead|However|But|Also|Or|And|Else|Each|Both|Such|Alternatively|(?:All|Any) other|Other|If so)\b|This (?!tool|function|endpoint|method|operation|parameter)|For (?:example|instance)|E\.g|否则|其中|例如|但|然后)/.test(
    text,
  );
}

function endOfProse(lines: readonly string[], start: number): number {
  let end = start + 1;
  for (; end < lines.length; end++) {
    const line = lines[end] ?? "";
    if (line === "" || HEADING.test(line) || STRUCTURED_LINE.test(line) || LEAD_IN.test(lines[end - 1] ?? "")) break;
  }
  return end;
}

/** Where the list, code or section that follows the prose ends; `proseEnd` if none follows. */
function endOfBlock(lines: readonly string[], start: number, proseEnd: number): number {
  // What a heading says holds for all that comes after it.
  if (HEADING.test(lines[start] ?? "")) return lines.length;
  let end = proseEnd;
  let inFence = false;
  for (let at = proseEnd; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (line === "") continue;
    const isAdjacent = at === end && end > proseEnd;
    const belongs = isAdjacent || STRUCTURED_LINE.test(line) || (end > start && LEAD_IN.test(lines[end - 1] ?? ""));
    if (!inFence && (!belongs || HEADING.test(line))) break;
    if (FENCE.test(line)) inFence = !inFence;
    end = at + 1;
  }
  return end;
}

function splitSentences(prose: string, firstGap: string): Passage[] {
  const sentences: Passage[] = [];
  const listStart = prose.search(INLINE_LIST);
  let [start, gap, depth, inCode] = [0, firstGap, 0, false];
  for (const { 0: mark, index } of prose.matchAll(/[([（`)\]）]|[.!?]["'”*]{0,2}(?=\s)|[。！？]”?|\n/g)) {
    if (listStart >= 0 && index >= listStart) break;
    if (mark === "`") inCode = !inCode;
    else if ("([（".includes(mark)) depth++;
    else if (")]）".includes(mark)) depth = Math.max(0, depth - 1);
    else if (depth === 0 && !inCode && index > start) {
      const end = mark === "\n" ? index : index + mark.length;
      const space = /^\s*/.exec(prose.slice(end))?.[0] ?? "";
      const [text, rest] = [prose.slice(start, end), prose.slice(end + space.length)];
      if (rest === "" || !endsSentence(mark, text, rest)) continue;
      sentences.push({ gap, text, isBlock: false });
      [start, gap] = [end + space.length, space];
    }
  }
  return [...sentences, { gap, text: prose.slice(start), isBlock: listStart >= 0 }];
}

function endsSentence(mark: string, text: string, rest: string): boolean {
  if (/^[。！？]/.test(mark)) return true;
  if (/^[\p{Ll}(]/u.test(rest)) return false;
  const tail = text.slice(-WRAPPED_LINE);
  if (mark !== "\n") return !ABBREVIATION.test(tail);
  if (UNFINISHED_LINE.test(tail)) return false;
  return tail.length < WRAPPED_LINE || tail.includes("\n") || /^[^\n]{1,30}:(?:\s|$)/.test(rest);
}

/** `splitPassages` for a description as it was written. */
export function passagesOf(description: string): readonly Passage[] {
  return splitPassages(tidyWhitespace(description));
}
