import { editDistance } from "../model/index.js";

/** Known words, among which a misspelt one is looked for. The first letter is taken to be right. */
export class Spellings {
  readonly #byShape = new Map<string, string[]>();

  constructor(words: Iterable<string>) {
    for (const word of words) this.add(word);
  }

  add(word: string): void {
    const shape = `${word[0]}${word.length}`;
    const words = this.#byShape.get(shape) ?? [];
    words.push(word);
    this.#byShape.set(shape, words);
  }

  /** The known words that are one slip away. */
  correct(word: string): string[] {
    if (word.length < 4 || /\d/.test(word)) return [];
    const shapes = [-1, 0, 1].map((change) => this.#byShape.get(`${word[0]}${word.length + change}`) ?? []);
    return shapes.flatMap((words) => words.filter((known) => isSlip(word, known)));
  }
}

/** Short words are one letter away from many others, as "bread" is from "break", so fewer slips count for them. */
function isSlip(word: string, known: string): boolean {
  // One slip leaves one half of a word as it was, and that is far cheaper to see.
  const half = (word.length - 1) >> 1;
  if (!known.startsWith(word.slice(0, half)) && !known.endsWith(word.slice(-half))) return false;
  if (editDistance(word, known, 1) !== 1) return false;
  if (word.length !== known.length) return Math.min(word.length, known.length) >= (word.length < known.length ? 4 : 5);
  const letters = (text: string) => [...text].sort().join("");
  return word.length > 6 || letters(word) === letters(known);
}
