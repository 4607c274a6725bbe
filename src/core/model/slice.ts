import { type CacheInput, cachedUnder, currentCache, keyOf, type ResultCache, withCache } from "./cache.js";
import type { Tool } from "./manifest.js";

type InputsOf = (tools: readonly Tool[]) => readonly CacheInput[];
type Transform<T, U> = (value: T) => U;

/**
 * Something that is made of a few neighbouring tools, and only when it is asked for. Its key follows from the key of what
 * it is made of. So a build finds the last step of a long chain in the cache, and takes none of the steps before it.
 */
export class Slice<T> {
  /** Names all that the value depends on. There is none without a cache. */
  readonly key: string | undefined;
  readonly #tools: readonly Tool[];
  readonly #cache: ResultCache | undefined;
  readonly #compute: () => T;
  #value: T | undefined;

  private constructor(tools: readonly Tool[], compute: () => T, cache?: ResultCache, key?: string) {
    this.key = key;
    this.#tools = tools;
    this.#cache = cache;
    this.#compute = compute;
  }

  /** Cuts `tools` into slices. The more there are, the less an edit redoes, and the more every build has to look up. */
  static of(tools: readonly Tool[], inputsOf: InputsOf): Slice<readonly Tool[]>[] {
    const size = Math.ceil(Math.sqrt(tools.length) / 2);
    const cache = currentCache();
    const slices = [];
    for (let from = 0; from < tools.length; from += size) {
      const some = tools.slice(from, from + size);
      slices.push(new Slice(some, () => some, cache, cache && keyOf(inputsOf(some))));
    }
    return slices;
  }

  /** For a value whose inputs are not known. Nothing that is made of it is cached. */
  static given<T>(value: T): Slice<T> {
    return new Slice([], () => value);
  }

  get value(): T {
    this.#value ??= withCache(this.#cache, this.#compute);
    return this.#value;
  }

  /** The value, from the cache if that has it. It must be plain JSON. */
  get cached(): T {
    return withCache(this.#cache, () => cachedUnder(this.key, () => this.value));
  }

  /** `name` tells `transform` from any other of this slice. `inputsOf` gives all else that it reads. */
  map<U>(name: string, transform: Transform<T, U>, inputsOf?: InputsOf): Slice<U> {
    const tools = this.#tools;
    const key = this.key && (inputsOf ? keyOf([this.key, name, ...inputsOf(tools)]) : `${this.key}/${name}`);
    return new Slice(tools, () => transform(this.value), this.#cache, key);
  }
}

export function mapSlices<T, U>(
  slices: readonly Slice<T>[],
  name: string,
  transform: Transform<T, U>,
  inputsOf?: InputsOf,
): Slice<U>[] {
  return slices.map((slice) => slice.map(name, transform, inputsOf));
}

/** What `transform` gives for each slice, from the cache where that has it. */
export function cachedForEach<T, U>(slices: readonly Slice<T>[], name: string, transform: Transform<T, U>): U[] {
  return slices.map((slice) => slice.map(name, transform).cached);
}
