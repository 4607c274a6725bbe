import { looseName, memoizeText, nameWords } from "../model/index.js";

/** What a tool or a parameter is recognised by. */
export interface Traits {
  name: string;
  text: string;
  /** The names of a tool's parameters. */
  parts?: string[];
  /** A tool's whole schema. Where just two have the same one, they need less else in common. */
  body?: string;
}

/** A word that more candidates share than this does not single one out. It keeps the search linear. */
const MAX_SHARERS = 16;
const LEAST_LIKENESS = 0.6;
const SAME_BODY_BONUS = 0.25;

/**
 * Pairs something that went with something that came, where each is clearly the other's best match. `kept` shows
 * which words are commonplace here.
 */
export function likelyRenames<T>(
  removed: readonly T[],
  added: readonly T[],
  traitsOf: (item: T) => Traits,
  kept: readonly T[] = [],
): Map<T, T> {
  if (removed.length === 0 || added.length === 0) return new Map();
  const describe = (items: readonly T[]) => items.map((item) => featuresOf(item, traitsOf(item)));
  const [olds, nexts] = [describe(removed), describe(added)];
  const all = [...olds, ...nexts, ...describe(kept)];
  const counts = new Map<string, number>();
  for (const { keys } of all) for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  // A word that only one pair has weighs the most.
  const weightOf = memoizeText((word) => Math.log((all.length + 1) / Math.max(2, counts.get(word) ?? 0)));
  const index = new Map<string, Features<T>[]>();
  for (const features of nexts) {
    for (const key of features.keys) {
      const sharers = index.get(key) ?? [];
      if (sharers.length <= MAX_SHARERS) index.set(key, [...sharers, features]);
    }
  }
  const bestSuccessor = new Map<T, Best<T>>();
  const bestPredecessor = new Map<T, Best<T>>();
  for (const old of olds) {
    const rare = old.keys
      .map((key) => index.get(key) ?? [])
      .filter(({ length }) => length > 0 && length <= MAX_SHARERS);
    const candidates = [...new Set(rare.sort((a, b) => a.length - b.length).flat())].slice(0, 2 * MAX_SHARERS);
    for (const next of candidates) {
      const hasSameBody = old.parts.size > 1 && old.body === next.body && counts.get(old.body) === 2;
      const score = likeness(old, next, weightOf) + (hasSameBody ? SAME_BODY_BONUS : 0);
      if (score < LEAST_LIKENESS) continue;
      consider(bestSuccessor, old.item, next.item, score);
      consider(bestPredecessor, next.item, old.item, score);
    }
  }
  const renames = new Map<T, T>();
  for (const [old, { match }] of bestSuccessor) {
    if (match !== undefined && bestPredecessor.get(match)?.match === old) renames.set(old, match);
  }
  return renames;
}

/** After a tie there is no match. */
interface Best<T> {
  score: number;
  match?: T;
}

function consider<T>(best: Map<T, Best<T>>, item: T, match: T, score: number): void {
  const earlier = best.get(item)?.score ?? 0;
  if (score >= earlier) best.set(item, score > earlier ? { score, match } : { score });
}

interface Features<T> {
  item: T;
  spelling: string;
  body: string;
  name: Set<string>;
  text: Set<string>;
  parts: Set<string>;
  keys: string[];
}

const wordsOf = memoizeText((text) => new Set(nameWords(text)));

function featuresOf<T>(item: T, traits: Traits): Features<T> {
  const [name, text, parts] = [new Set(nameWords(traits.name)), wordsOf(traits.text), new Set(traits.parts)];
  const spelling = looseName(traits.name);
  const body = `body ${traits.body}`;
  const wholes = [spelling, body, `text ${traits.text}`, `parts ${[...parts].sort()}`];
  return { item, spelling, body, name, text, parts, keys: [...new Set([...wholes, ...name, ...text, ...parts])] };
}

/** From 0 to 1, and above it for names that differ only in style. A trait that neither has is left out. */
function likeness<T>(a: Features<T>, b: Features<T>, weightOf: (word: string) => number): number {
  if (a.spelling === b.spelling) return 2;
  const weights = { name: 1, text: 2, parts: 1 } as const;
  let [sum, total] = [0, 0];
  for (const trait of ["name", "text", "parts"] as const) {
    let [size, shared] = [0, 0];
    for (const word of b[trait]) size += weightOf(word);
    for (const word of a[trait]) {
      size += weightOf(word);
      if (b[trait].has(word)) shared += weightOf(word);
    }
    if (size === 0) continue;
    sum += (weights[trait] * 2 * shared) / size;
    total += weights[trait];
  }
  return total === 0 ? 0 : sum / total;
}
