import { isCommonAction } from "./actions.js";
import { type Mood, moodOf } from "./intent.js";
import { isVague, longFormOf } from "./lexicon.js";
import { setValuesAside } from "./values.js";
import { contentWords, isNumber, joinedWords, stem } from "./words.js";

/** A goal or one of its steps, ready to be looked up. */
export interface Query {
  text: string;
  /** For an embedder: short forms spelt out, and each value replaced by its kind. */
  gist: string;
  /** One word for each stem, with how much it says about the tool that is wanted. */
  words: Map<string, number>;
  /** The words that say what it is about: no verb that any tool might have, no filler, and no part of a value. */
  topics: string[];
  /** What tools call the values that it gives, such as "path". */
  kinds: string[];
  mood: Mood;
}

/** For a word in an example or inside a value, and for one that a short form or a value's shape implies. */
const WEIGHT = { example: 0.5, value: 0.4, longForm: 0.8, kind: 0.7 };

const EXAMPLES = /\b(?:including|such as|for example|e\.g\.)[^.?!]*/gi;

export function queryOf(text: string): Query {
  const { prose, kinds, named } = setValuesAside(text);
  const shortened = prose.replace(EXAMPLES, " ");
  const [all, said] = [contentWords(text), new Set(contentWords(prose))];
  const main = shortened === prose ? said : new Set(contentWords(shortened));
  const mentions = new Map<string, { word: string; count: number; weight: number }>();
  const mention = (word: string, weight: number) => {
    const earlier = mentions.get(stem(word)) ?? { word, count: 0, weight };
    mentions.set(stem(word), earlier);
    earlier.count++;
  };
  const imply = (words: string[], weight: number) => {
    for (const word of words) if (!mentions.has(stem(word))) mention(word, weight);
  };
  for (const word of all)
    mention(word, weightOf(word) * (main.has(word) ? 1 : said.has(word) ? WEIGHT.example : WEIGHT.value));
  imply(joinedWords(text), 1);
  imply([...said].flatMap(longFormOf), WEIGHT.longForm);
  imply(kinds, WEIGHT.kind);
  const words = [...mentions.values()].map(({ word, count, weight }) => [word, weight * Math.sqrt(count)] as const);
  const topics = [...said].filter((word) => isInformative(word) && !isCommonAction(word) && !/^[a-z]$/.test(word));
  const gist = named.replace(/\w+/g, (word) => longFormOf(word.toLowerCase()).join(" ") || word);
  return { text, gist, words: new Map(words), topics, kinds, mood: moodOf(text) };
}

/** Whether a word that a goal and a tool share is more than chance. */
export function isInformative(word: string): boolean {
  return !isVague(word) && !isNumber(word);
}

function weightOf(word: string): number {
  if (isNumber(word)) return 0.3;
  return (isVague(word) ? 0.6 : 1) * (isCommonAction(word) ? 0.6 : 1);
}
