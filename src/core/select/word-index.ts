import { COMMON_VERBS, kindredVerbs } from "./actions.js";
import { synonymsOf, WORDS_WITH_SYNONYMS } from "./lexicon.js";
import { type Postings, postingsOf, rarity, saturate } from "./postings.js";
import type { Query } from "./query.js";
import { Recent } from "./recent.js";
import type { Scores } from "./scores.js";
import { Spellings } from "./spellings.js";
import { piecesOf, stem } from "./words.js";

/** What each kind of near match is worth, when the word itself is worth 1. */
const WORTH = { synonym: 0.8, spelling: 0.6, verb: 0.5, pieces: 1.4 };
/**
 * The share of a word's pieces that one tool must hold to get credit for them, and for the word to count as found, as
 * "quality" is in `airqualityforecast`.
 */
const PIECES = { credited: 0.25, found: 0.6 };
/** The words whose matches are remembered: fewer in a large catalog, where each may match every tool. */
const REMEMBERED = { words: 2000, matches: 6_000_000 };

/** A term that may stand for a word of the goal. */
interface Reading {
  term: string;
  postings: Postings;
  worth: number;
}

/** All that one word matches. */
interface Matches {
  /** The word's own stem comes first. */
  readings: Reading[];
  isFound: boolean;
  tools: Uint32Array;
  credits: Float32Array;
}

/** BM25 over stems, which also gives credit for synonyms, misspellings and shared pieces of words. */
export class WordIndex {
  readonly #size: number;
  readonly #terms = new Map<string, Postings>();
  readonly #pieces = new Map<string, Postings>();
  /** For each word that was added, the postings of its stem and its pieces. */
  readonly #words = new Map<string, Postings[]>();
  /** The shortest word of each stem, to show in its place. */
  readonly #shortest = new Map<string, string>();
  readonly #spellings = new Spellings([...COMMON_VERBS, ...WORDS_WITH_SYNONYMS]);
  readonly #scratch: Record<"credit" | "pieceCredit" | "shared", Scores>;
  readonly #scaleOf: () => Scores;
  /** What holds until the next word is added. */
  #settled: { scale: Scores; matches: Recent<Matches> } | undefined;

  /** `scaleOf` multiplies each tool's weights, for texts whose length is not known when they are added. */
  constructor(toolCount: number, scaleOf: () => Scores = () => new Float32Array(toolCount).fill(1)) {
    const blank = () => new Float32Array(toolCount);
    this.#size = toolCount;
    this.#scaleOf = scaleOf;
    this.#scratch = { credit: blank(), pieceCredit: blank(), shared: blank() };
  }

  add(tool: number, word: string, weight: number): void {
    for (const postings of this.#words.get(word) ?? this.#admit(word)) postings.add(tool, weight);
    this.#settled = undefined;
  }

  /** For a word whose pieces are in the index already. */
  addWhole(tool: number, word: string, weight: number): void {
    postingsOf(this.#terms, stem(word)).add(tool, weight);
    this.#settled = undefined;
  }

  rarityOf(word: string): number {
    return this.#terms.get(stem(word))?.rarity(this.#size) ?? rarity(0, this.#size);
  }

  /** No tool scores unless some word is found that `isTelling`. */
  score({ words }: Query, isTelling: (word: string) => boolean): Scores {
    const scores = new Float32Array(this.#size);
    let isTold = false;
    for (const [word, weight] of words) {
      const { isFound, tools, credits } = this.#matchesOf(word);
      isTold ||= isFound && isTelling(word);
      for (let at = 0; at < tools.length; at++) {
        const i = tools[at] as number;
        scores[i] = (scores[i] as number) + weight * (credits[at] as number);
      }
    }
    return isTold ? scores : scores.fill(0);
  }

  /** The words of `query` that `tool` has, the most telling first. A near match says what stood in for it. */
  explain({ words }: Query, tool: number): string[] {
    const whole = [...words].flatMap(([word, weight]) => {
      const reading = this.#matchesOf(word).readings.find(({ postings }) => postings.weightOf(tool) > 0);
      if (!reading) return [];
      const { term, postings, worth } = reading;
      const text = term === stem(word) ? word : `${word} (as ${this.#shortest.get(term) ?? term})`;
      return { text, credit: weight * worth * saturate(postings.weightOf(tool)) };
    });
    if (whole.length > 0) return whole.sort((a, b) => b.credit - a.credit).map(({ text }) => text);
    return [...words.keys()]
      .filter((word) => this.#matchesOf(word).tools.includes(tool))
      .map((word) => `${word} (in part)`);
  }

  #matchesOf(word: string): Matches {
    const capacity = Math.min(REMEMBERED.words, Math.ceil(REMEMBERED.matches / (this.#size + 1)));
    this.#settled ??= { scale: this.#scaleOf(), matches: new Recent(capacity) };
    const { scale, matches } = this.#settled;
    return matches.get(word) ?? matches.set(word, this.#match(word, scale));
  }

  #match(word: string, scale: Scores): Matches {
    const [readings, pieces] = [this.#readings(word), piecesOf(word)];
    const { credit, pieceCredit, shared } = this.#scratch;
    const reached: number[] = [];
    for (const { postings, worth } of readings) {
      postings.visit((i, weight) => {
        if (weight === 0) return;
        if (credit[i] === 0) reached.push(i);
        credit[i] = Math.max(credit[i] as number, worth * saturate(weight * (scale[i] as number)));
      });
    }
    // One shared piece is chance, unless the word has no other.
    const needed = Math.max(pieces.length === 1 ? 1 : 2, Math.ceil(PIECES.credited * pieces.length));
    let mostShared = 0;
    for (const postings of pieces.flatMap((piece) => this.#pieces.get(piece) ?? [])) {
      const worth = (WORTH.pieces * postings.rarity(this.#size)) / pieces.length;
      postings.visit((i, weight) => {
        if (weight === 0) return;
        const count = (shared[i] as number) + 1;
        shared[i] = count;
        pieceCredit[i] = (pieceCredit[i] as number) + worth * saturate(weight * (scale[i] as number));
        if (count === needed && credit[i] === 0) reached.push(i);
        if (count > mostShared) mostShared = count;
      });
    }
    const credits = reached.map(
      (i) => (credit[i] as number) + ((shared[i] as number) >= needed ? (pieceCredit[i] as number) : 0),
    );
    for (const scores of [credit, pieceCredit, shared]) scores.fill(0);
    const isFound = readings.length > 0 || mostShared > PIECES.found * pieces.length;
    return { readings, isFound, tools: new Uint32Array(reached), credits: new Float32Array(credits) };
  }

  #readings(word: string): Reading[] {
    const known = this.#readingsAsSpelt(word, 1);
    if (known.length > 0) return known;
    return this.#spellings.correct(word).flatMap((correction) => this.#readingsAsSpelt(correction, WORTH.spelling));
  }

  #readingsAsSpelt(word: string, trust: number): Reading[] {
    const own = this.rarityOf(word);
    const read = (terms: readonly string[], worth: number) =>
      terms.flatMap((term) => {
        const postings = this.#terms.get(term);
        // A rare stand-in says no more than the common word that it stands for.
        return postings ? { term, postings, worth: trust * worth * Math.min(own, postings.rarity(this.#size)) } : [];
      });
    return [
      ...read([stem(word)], 1),
      ...read(synonymsOf(word), WORTH.synonym),
      ...read(kindredVerbs(word), WORTH.verb),
    ];
  }

  #admit(word: string): Postings[] {
    const term = stem(word);
    const all = [postingsOf(this.#terms, term), ...piecesOf(word).map((piece) => postingsOf(this.#pieces, piece))];
    this.#words.set(word, all);
    if (word.length < (this.#shortest.get(term)?.length ?? Number.POSITIVE_INFINITY)) this.#shortest.set(term, word);
    this.#spellings.add(word);
    return all;
  }
}
