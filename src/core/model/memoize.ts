/** Computes once for each object. Tools and schemas are never changed in place, so a result cannot go stale. */
export function memoize<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const results = new WeakMap<K, V>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as V;
  };
}

/** Computes once for each pair of objects, and keeps neither alive. */
export function cachedByPair<A extends object, B extends object, R extends object>(
  compute: (first: A, second: B) => R,
): (first: A, second: B) => R {
  const results = new WeakMap<A, WeakMap<B, R>>();
  return (first, second) => {
    const bySecond = results.get(first) ?? new WeakMap<B, R>();
    const known = bySecond.get(second);
    if (known !== undefined) return known;
    const result = compute(first, second);
    results.set(first, bySecond.set(second, result));
    return result;
  };
}

const MOST_TEXTS = 20_000;
/** V8 hashes a longer string by its length alone, which would make a Map of them quadratic. */
export const LONGEST_MAP_KEY = 16_000;

/** Computes once for each of the latest texts. Callers share the result, and must not change it. */
export function memoizeText<V>(compute: (text: string) => V): (text: string) => V {
  const results = new Map<string, V>();
  return (text) => {
    if (text.length > LONGEST_MAP_KEY) return compute(text);
    const known = results.get(text);
    if (known !== undefined) return known;
    if (results.size === MOST_TEXTS) results.clear();
    const result = compute(text);
    results.set(text, result);
    return result;
  };
}
