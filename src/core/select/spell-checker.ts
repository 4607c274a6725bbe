import { append, editDistance } from "../model/index.js";

/** Known words, among which a misspelt one is looked for. The first letter is taken to be right. */
export class SpellChecker {
  readonly #byShape = new Map<string, string[]>();

  constructor(words: Iterable<string>) {
    for (const word of words) this.add(word);
  }

  add(word: string): void {
    append(this.#byShape, `${word[0]}${word.length}`, word);
  }

  /** The known words that are one typo away. */
  correct(word: string): string[] {
    if (word.length < 4 || /\d/.test(word)) return [];
    const shapes = [-1, 0, 1].map((change) => this.#byShape.get(`${word[0]}${word.length + change}`) ?? []);
    return shapes.flatMap((words) => words.filter((known) => isTypo(word, known)));
  }
}

/** Short words are one letter away from many others, as "bread" is from "break", so fewer typos count for them. */
function isTypo(word: string, known: string): boolean {
  // One typo leaves one half of a word as it was, and that is far cheaper to see.
  const half = (word.length - 1) >> 1;
  if (!known.startsWith(word.slice(0, half)) && !known.endsWith(word.slice(-half))) return false;
  if (editDistance(word, known, 1) !== 1) return false;
  if (word.length !== known.length) return Math.min(word.length, known.length) >= (word.length < known.length ? 4 : 5);
  const letters = (text: string) => [...text].sort().join("");
  return word.length > 6 || letters(word) === letters(known);
}
