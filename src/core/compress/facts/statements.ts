import { memoizeText, oneLine } from "../../model/index.js";
import { splitPassages } from "../prose/index.js";

/** One sentence of a description, one entry of a list, or one piece of code. */
export interface Statement {
  text: string;
  kind: "sentence" | "item" | "code";
  /** The heading or lead-in that it stands under, without its marks. */
  under?: string;
}

const BULLET = /^\s*(?:[-*+•·]|\d{1,2}[.)]) +/;
const HEADING = /^\s*(?:#{1,6} +(.+)|\**([^.]{1,80}?)\**:\**)$/;
const ENTRY = /^\s*[`*]*[\w.$-]+[`*]*(?: \([^()]*\))?: \S/;
/** A list that was flattened into one line. */
const INLINE_LIST = /[.:] (?:[-*•]|1[.)]) .*/g;
const INLINE_BULLET = / (?=[-*•] |\d[.)] )/g;

/** `text` must be tidy. Unlike `splitPassages`, this takes lists and sections apart. */
export const statementsOf = memoizeText((text): readonly Statement[] => {
  const statements: Statement[] = [];
  let under: string | undefined;
  for (const { text: paragraph, isCode, isItem, isAfterGap, isIndented } of paragraphsOf(text)) {
    const heading = isCode || isItem ? undefined : HEADING.exec(paragraph);
    if (heading) under = heading[1] ?? heading[2];
    else if (isCode) statements.push({ text: oneLine(paragraph), kind: "code", under });
    else if (isItem) statements.push({ text: oneLine(paragraph.replace(BULLET, "")), kind: "item", under });
    else {
      if (isAfterGap && !isIndented) under = undefined;
      for (const sentence of sentencesOf(paragraph)) {
        if (sentence.endsWith(":")) under = sentence.slice(0, -1);
        else statements.push({ text: sentence, kind: "sentence", under });
      }
    }
  }
  return statements;
});

export function sentencesOf(prose: string): string[] {
  const plain = prose.replace(/^[ \t]+/gm, "").replace(/\*{2,3}(?=[\p{L} `])|(?<=[\p{L} .:`])\*{2,3}(?![*/])/gu, "");
  const sentences: string[] = [];
  for (const { text } of splitPassages(plain)) {
    const isInQuotes = (sentences.at(-1)?.split('"').length ?? 1) % 2 === 0 && text.includes('"');
    sentences.push(`${isInQuotes ? sentences.pop() : ""} ${oneLine(text)}`.replace(/^(?:\p{So}|\ufe0f| )+/u, ""));
  }
  return sentences;
}

interface Paragraph {
  text: string;
  isCode: boolean;
  isItem: boolean;
  isAfterGap: boolean;
  isIndented: boolean;
}

function paragraphsOf(text: string): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let [isAfterGap, inFence, depth] = [false, false, 0];
  for (const line of text.replace(INLINE_LIST, (list) => list.replace(INLINE_BULLET, "\n")).split("\n")) {
    const last = paragraphs.at(-1);
    const isFence = /^\s*(?:```|~~~)/.test(line);
    const opensJson = !inFence && depth === 0 && /^\s*[{[]\s*(?:["{]|$)/.test(line);
    const isItem =
      BULLET.test(line) || (ENTRY.test(line) && (/^\s/.test(line) || Boolean(last?.isItem && !isAfterGap)));
    const isIndented = /^\s/.test(line);
    const continues = last && !isAfterGap && !isItem && !last.isCode && !HEADING.test(last.text) && !HEADING.test(line);
    if (last && (inFence || depth > 0)) last.text += isFence ? "" : `\n${line}`;
    else if (isFence || opensJson)
      paragraphs.push({ text: isFence ? "" : line, isCode: true, isItem, isAfterGap, isIndented });
    else if (continues && line !== "" && (isIndented || !last.isItem)) last.text += `\n${line}`;
    else if (line !== "") paragraphs.push({ text: line, isCode: false, isItem, isAfterGap, isIndented });
    if (opensJson || depth > 0) depth = Math.max(0, depth + line.split(/[{[]/).length - line.split(/[}\]]/).length);
    inFence = inFence !== isFence;
    isAfterGap = line === "";
  }
  return paragraphs;
}
