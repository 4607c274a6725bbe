import { COMMON_VERBS, verbSynonyms } from "./actions.js";
import { synonymsOf, WORDS_WITH_SYNONYMS } from "./lexicon.js";
import { LruCache } from "./lru-cache.js";
import { idf, type Postings, postingsOf, saturate } from "./postings.js";
import type { Query } from "./query.js";
import { addTo, type Scores } from "./scores.js";
import { SpellChecker } from "./spell-checker.js";
import { ngramsOf, stem } from "./words.js";

/** The weight of each kind of near match, where an exact match weighs 1. */
const BOOST = { synonym: 0.8, spelling: 0.6, verb: 0.8, ngrams: 1.2 };
/**
 * The share of a word's n-grams that one tool must hold to get credit for them, and for the word to count as found, as
 * "quality" is in `airqualityforecast`.
 */
const NGRAMS = { credited: 0.25, found: 0.6 };
/** The words whose matches are cached: fewer in a large catalog, where each may match every tool. */
const CACHED = { words: 2000, matches: 6_000_000 };

/** A term that may stand for a word of the goal. */
interface Expansion {
  term: string;
  postings: Postings;
  boost: number;
}

/** All that one word matches. */
interface Matches {
  /** The word's own stem comes first. */
  expansions: Expansion[];
  isFound: boolean;
  tools: Uint32Array;
  credits: Float32Array;
}

/** BM25 over stems, which also gives credit for synonyms, misspellings and shared character n-grams. */
export class WordIndex {
  readonly #size: number;
  readonly #terms = new Map<string, Postings>();
  readonly #ngrams = new Map<string, Postings>();
  /** For each word that was added, the postings of its stem and its n-grams. */
  readonly #words = new Map<string, Postings[]>();
  /** The shortest word of each stem, to show in its place. */
  readonly #shortest = new Map<string, string>();
  readonly #spellChecker = new SpellChecker([...COMMON_VERBS, ...WORDS_WITH_SYNONYMS]);
  readonly #scratch: Record<"credit" | "ngramCredit" | "shared", Scores>;
  readonly #scaleOf: () => Scores;
  /** Valid until the next word is added. */
  #cache: { scale: Scores; matches: LruCache<Matches> } | undefined;

  /** `scaleOf` multiplies each tool's weights, for texts whose length is not known when they are added. */
  constructor(toolCount: number, scaleOf: () => Scores = () => new Float32Array(toolCount).fill(1)) {
    const blank = () => new Float32Array(toolCount);
    this.#size = toolCount;
    this.#scaleOf = scaleOf;
    this.#scratch = { credit: blank(), ngramCredit: blank(), shared: blank() };
  }

  add(tool: number, word: string, weight: number): void {
    for (const postings of this.#words.get(word) ?? this.#admit(word)) postings.add(tool, weight);
    this.#cache = undefined;
  }

  /** For a word whose n-grams are in the index already. */
  addWhole(tool: number, word: string, weight: number): void {
    postingsOf(this.#terms, stem(word)).add(tool, weight);
    this.#cache = undefined;
  }

  idfOf(word: string): number {
    return this.#terms.get(stem(word))?.idf(this.#size) ?? idf(0, this.#size);
  }

  /** No tool scores unless some word is found that `isInformative`. */
  score({ words }: Query, isInformative: (word: string) => boolean): Scores {
    const scores = new Float32Array(this.#size);
    let isInformed = false;
    for (const [word, weight] of words) {
      const { isFound, tools, credits } = this.#matchesOf(word);
      isInformed ||= isFound && isInformative(word);
      for (let at = 0; at < tools.length; at++) {
        const i = tools[at] as number;
        scores[i] = (scores[i] as number) + weight * (credits[at] as number);
      }
    }
    return isInformed ? scores : scores.fill(0);
  }

  /** Whether `tool` has the word, a synonym or a near spelling. A part of a word does not count. */
  holds(word: string, tool: number): boolean {
    return this.#matchesOf(word).expansions.some(({ postings }) => postings.weightOf(tool) > 0);
  }

  /** The Good-Turing estimate: how often a word about these tools is one that their texts lack. */
  novelty(): number {
    let [once, all] = [0, 0];
    for (const { tools } of this.#terms.values()) {
      if (tools.length === 1) once++;
      all += tools.length;
    }
    return all === 0 ? 1 : once / all;
  }

  /** Whether any tool holds the word. */
  knows(word: string): boolean {
    return this.#matchesOf(word).expansions.length > 0;
  }

  /** For each cluster of tools, the score of an imagined tool that had the best match of each word among them. */
  scoreClusters({ words }: Query, clusterOf: Uint32Array, count: number): Scores {
    const [totals, best] = [new Float32Array(count), new Float32Array(count)];
    for (const [word, weight] of words) {
      const { tools, credits } = this.#matchesOf(word);
      for (let at = 0; at < tools.length; at++) {
        const cluster = clusterOf[tools[at] as number] as number;
        best[cluster] = Math.max(best[cluster] as number, credits[at] as number);
      }
      addTo(totals, best, weight);
      best.fill(0);
    }
    return totals;
  }

  /** The words of `query` that `tool` has, the most informative first. A near match says what stood in for it. */
  explain({ words }: Query, tool: number): string[] {
    const whole = [...words].flatMap(([word, weight]) => {
      const expansion = this.#matchesOf(word).expansions.find(({ postings }) => postings.weightOf(tool) > 0);
      if (!expansion) return [];
      const { term, postings, boost } = expansion;
      const text = term === stem(word) ? word : `${word} (as ${this.#shortest.get(term) ?? term})`;
      return { text, credit: weight * boost * saturate(postings.weightOf(tool)) };
    });
    if (whole.length > 0) return whole.sort((a, b) => b.credit - a.credit).map(({ text }) => text);
    return [...words.keys()]
      .filter((word) => this.#matchesOf(word).tools.includes(tool))
      .map((word) => `${word} (in part)`);
  }

  #matchesOf(word: string): Matches {
    const capacity = Math.min(CACHED.words, Math.ceil(CACHED.matches / (this.#size + 1)));
    this.#cache ??= { scale: this.#scaleOf(), matches: new LruCache(capacity) };
    const { scale, matches } = this.#cache;
    return matches.get(word) ?? matches.set(word, this.#match(word, scale));
  }

  #match(word: string, scale: Scores): Matches {
    const [expansions, ngrams] = [this.#expansions(word), ngramsOf(word)];
    const { credit, ngramCredit, shared } = this.#scratch;
    const reached: number[] = [];
    for (const { postings, boost } of expansions) {
      postings.visit((i, weight) => {
        if (weight === 0) return;
        if (credit[i] === 0) reached.push(i);
        credit[i] = Math.max(credit[i] as number, boost * saturate(weight * (scale[i] as number)));
      });
    }
    // One shared n-gram is chance, unless the word has no other.
    const needed = Math.max(ngrams.length === 1 ? 1 : 2, Math.ceil(NGRAMS.credited * ngrams.length));
    let mostShared = 0;
    for (const postings of ngrams.flatMap((ngram) => this.#ngrams.get(ngram) ?? [])) {
      const boost = (BOOST.ngrams * postings.idf(this.#size)) / ngrams.length;
      postings.visit((i, weight) => {
        if (weight === 0) return;
        const count = (shared[i] as number) + 1;
        shared[i] = count;
        ngramCredit[i] = (ngramCredit[i] as number) + boost * saturate(weight * (scale[i] as number));
        if (count === needed && credit[i] === 0) reached.push(i);
        if (count > mostShared) mostShared = count;
      });
    }
    const credits = reached.map(
      (i) => (credit[i] as number) + ((shared[i] as number) >= needed ? (ngramCredit[i] as number) : 0),
    );
    for (const scores of [credit, ngramCredit, shared]) scores.fill(0);
    const isFound = expansions.length > 0 || mostShared > NGRAMS.found * ngrams.length;
    return { expansions, isFound, tools: new Uint32Array(reached), credits: new Float32Array(credits) };
  }

  #expansions(word: string): Expansion[] {
    const known = this.#expansionsAsSpelt(word, 1);
    if (known.length > 0) return known;
    return this.#spellChecker
      .correct(word)
      .flatMap((correction) => this.#expansionsAsSpelt(correction, BOOST.spelling));
  }

  #expansionsAsSpelt(word: string, trust: number): Expansion[] {
    const own = this.idfOf(word);
    const read = (terms: readonly string[], boost: number) =>
      terms.flatMap((term) => {
        const postings = this.#terms.get(term);
        // A rare synonym gets no more weight than the common word that it replaces.
        return postings ? { term, postings, boost: trust * boost * Math.min(own, postings.idf(this.#size)) } : [];
      });
    return [
      ...read([stem(word)], 1),
      ...read(synonymsOf(word), BOOST.synonym),
      ...read(verbSynonyms(word), BOOST.verb),
    ];
  }

  #admit(word: string): Postings[] {
    const term = stem(word);
    const all = [postingsOf(this.#terms, term), ...ngramsOf(word).map((ngram) => postingsOf(this.#ngrams, ngram))];
    this.#words.set(word, all);
    if (word.length < (this.#shortest.get(term)?.length ?? Number.POSITIVE_INFINITY)) this.#shortest.set(term, word);
    this.#spellChecker.add(word);
    return all;
  }
}
