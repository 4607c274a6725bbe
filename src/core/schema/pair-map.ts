/** A map whose keys are pairs, compared by identity: a part of the old schema and a part of the new one. */
export class PairMap<K, V> {
  readonly #byFirst = new Map<K, Map<K, V>>();

  get(first: K, second: K): V | undefined {
    return this.#byFirst.get(first)?.get(second);
  }

  set(first: K, second: K, value: V): V {
    this.#byFirst.set(first, (this.#byFirst.get(first) ?? new Map<K, V>()).set(second, value));
    return value;
  }
}
