import { canonicalJson, getOwn, jsonEqual } from "../model/index.js";

/** The items of `items` that `others` does not have, by JSON equality. */
export function missingFrom<T>(others: readonly T[], items: readonly T[]): T[] {
  const present = new Set(others.map(canonicalJson));
  return items.filter((item) => !present.has(canonicalJson(item)));
}

/** The items of `items` that `others` has too, by JSON equality. */
export function sharedWith<T>(others: readonly T[], items: readonly T[]): T[] {
  const present = new Set(others.map(canonicalJson));
  return items.filter((item) => present.has(canonicalJson(item)));
}

/** Each key whose value differs between two records, with both values. */
export function differingKeys<T>(
  old: Readonly<Record<string, T>> = {},
  next: Readonly<Record<string, T>> = {},
): [key: string, before: T | undefined, after: T | undefined][] {
  return [...new Set([...Object.keys(old), ...Object.keys(next)])]
    .sort()
    .filter((key) => !jsonEqual(getOwn(old, key), getOwn(next, key)))
    .map((key) => [key, getOwn(old, key), getOwn(next, key)]);
}
