import { Masked } from "./literals.js";

/** Common English words that are not also common in another language. */
const ENGLISH =
  /\b(?:the|of|to|for|and|with|from|that|this|which|when|if|by|or|be|are|as|at|its|all|new|whether|must|gets?|lists?|creates?|deletes?|updates?|returns?|search|shows?|adds?|sets?)\b/gi;
const FOREIGN =
  /\b(?:un[aeo]?|uma?|el|l[aeo]s?|de[lmnrs]?|du|die|das|und|eine?[mnr]?|mit|oder|il|di|que|para|por|pour|con|en|et|het|een|van|voor|och|att|og|yang|dan|untuk|dalam|dari|bir|ve|na|dla|lub)\b/gi;
const OTHER_LETTERS = /[^\P{L}a-zA-Zµ]/gu;
/** Enough to judge by. */
const SAMPLE = 2000;

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** Above 0 for English, below 0 for another language, and 0 where there is no telling, as in "Commit message". */
export function englishScore(text: string): number {
  const prose = new Masked(text.slice(0, SAMPLE)).text;
  return count(prose, ENGLISH) - count(prose, FOREIGN) - count(prose, OTHER_LETTERS);
}
