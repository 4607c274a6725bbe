/** Hands out names that differ from each other. */
export class Names {
  readonly #taken = new Set<string>();
  readonly #lastSuffix = new Map<string, number>();

  /** Whether `name` was still free. It is not afterwards. */
  claim(name: string): boolean {
    return !this.#taken.has(name) && Boolean(this.#taken.add(name));
  }

  /** `wanted`, or else `wanted_2`, `wanted_3` and so on. */
  claimLike(wanted: string): string {
    let name = wanted;
    let suffix = this.#lastSuffix.get(wanted) ?? 1;
    while (!this.claim(name)) name = `${wanted}_${++suffix}`;
    this.#lastSuffix.set(wanted, suffix);
    return name;
  }
}
