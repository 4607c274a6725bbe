import { isCommonAction } from "./actions.js";
import { isVague, valueKindsIn } from "./lexicon.js";
import { contentWords, isNumber, joinedWords, stem } from "./words.js";

/** A goal or one of its steps, ready to be looked up. */
export interface Query {
  text: string;
  /** One word for each stem, with how much it says about the tool that is wanted. */
  words: Map<string, number>;
}

const EXAMPLES = /\b(?:including|such as|for example|e\.g\.)[^.?!]*/gi;

export function queryOf(text: string): Query {
  const [all, shortened] = [contentWords(text), text.replace(EXAMPLES, " ")];
  const main = new Set(shortened === text ? all : contentWords(shortened));
  const mentions = new Map<string, { word: string; count: number; weight: number }>();
  const mention = (word: string, weight: number) => {
    const earlier = mentions.get(stem(word)) ?? { word, count: 0, weight };
    mentions.set(stem(word), earlier);
    earlier.count++;
  };
  for (const word of all) mention(word, weightOf(word) * (main.has(word) ? 1 : 0.5));
  for (const word of [...joinedWords(text), ...valueKindsIn(text)]) if (!mentions.has(stem(word))) mention(word, 1);
  const words = [...mentions.values()].map(({ word, count, weight }) => [word, weight * Math.sqrt(count)] as const);
  return { text, words: new Map(words) };
}

/** Whether a word that a goal and a tool share is more than chance. */
export function isInformative(word: string): boolean {
  return !isVague(word) && !isNumber(word);
}

function weightOf(word: string): number {
  if (isNumber(word)) return 0.3;
  return (isVague(word) ? 0.6 : 1) * (isCommonAction(word) ? 0.6 : 1);
}
