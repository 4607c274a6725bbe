import { diffArrays } from "diff/lib/diff/array.js";
import type { WordRun } from "./change.js";

/** Beyond this many edits a text counts as rewritten, which also bounds the time that a comparison takes. */
const MAX_EDITS = 400;

// A word with the space before it. Chinese and Japanese have no spaces, so each character is a word.
const WORD =
  /\s*(?:[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^\s\p{P}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+(?:['’_-][\p{L}\p{N}]+)*|\S)/gu;

/** Spacing is no difference between two words. Where they are the same, the new text's spacing is kept. */
export function diffWords(before: string, after: string): WordRun[] {
  const [old, next] = [wordsOf(before), wordsOf(after)];
  const parts = isRewrite(old.bare, next.bare)
    ? undefined
    : diffArrays(old.bare, next.bare, { maxEditLength: MAX_EDITS });
  const runs: WordRun[] = [];
  let [removed, added] = parts ? ["", ""] : [before.trim(), after.trim()];
  const flush = () => {
    if (removed) runs.push({ op: "removed", text: removed });
    if (added) runs.push({ op: "added", text: added });
    [removed, added] = ["", ""];
  };
  for (const [index, part] of (parts ?? []).entries()) {
    const was = part.added ? "" : old.take(part.count);
    const is = part.removed ? "" : next.take(part.count);
    // A stray "the" or comma between two edits is a coincidence, and would cut one rewrite into confetti.
    const isStray = part.count < 3 && is.length < 12 && index > 0 && index + 1 < (parts?.length ?? 0);
    if (part.added || part.removed || isStray) {
      removed += was;
      added += is;
    } else {
      // The space before a word that has become the first one went with what was removed.
      if (removed && !added && runs.length === 0 && /^\s/.test(was)) removed += " ";
      flush();
      runs.push({ op: "same", text: is });
    }
  }
  flush();
  return runs;
}

function wordsOf(text: string) {
  const spaced = text.trim().match(WORD) ?? [];
  let taken = 0;
  const take = (count: number) => {
    taken += count;
    return spaced.slice(taken - count, taken).join("");
  };
  return { bare: spaced.map((word) => word.trimStart()), take };
}

/** Texts with little in common take the longest to compare, and read best as one removal and one addition. */
function isRewrite(old: string[], next: string[]): boolean {
  const [shorter, longer] = old.length < next.length ? [old, new Set(next)] : [next, new Set(old)];
  return shorter.filter((word) => longer.has(word)).length < shorter.length / 3;
}

export function newText(words: readonly WordRun[]): string {
  return words.map(({ op, text }) => (op === "removed" ? "" : text)).join("");
}

/** "was added", "was removed" or "changed". */
export function whatHappened(before: unknown, after: unknown): string {
  if (before === undefined || before === "") return "was added";
  return after === undefined || after === "" ? "was removed" : "changed";
}
