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
