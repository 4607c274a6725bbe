import { type Path, toPointer } from "../model/index.js";

/** A definition's edits are listed at this many of the places that use it. */
const MAX_PLACES = 3;

/** An item's index does not matter. */
const keyOf = (path: Path) => toPointer(path.map((step) => (typeof step === "number" ? 0 : step)));

/** Notices where a walk of two schemas meets the same pair of definitions again, so that an edit is told only once. */
export class Repeats {
  readonly #places = new Map<unknown, Map<unknown, Path[]>>();
  readonly #originals = new Map<string, Path>();

  /** Where this pair has been told already: further out on the same path, or often enough on others. */
  enter(path: Path, old: unknown, next: unknown): "around" | "elsewhere" | undefined {
    const partners = this.#places.get(old) ?? new Map<unknown, Path[]>();
    const places = partners.get(next) ?? [];
    this.#places.set(old, partners.set(next, places));
    const around = places.find((place) => place.every((step, index) => step === path[index]));
    const original = around ?? (places.length < MAX_PLACES ? undefined : places[0]);
    if (original === undefined) places.push(path);
    else this.#originals.set(keyOf(path), original);
    return original && (around ? "around" : "elsewhere");
  }

  /** The path at which the edits inside `path` were told. */
  original(path: Path): Path {
    let told: Path = [];
    for (const step of path) told = [...(this.#originals.get(keyOf(told)) ?? told), step];
    return told;
  }
}
