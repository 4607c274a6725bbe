import { type Path, toPointer } from "../model/index.js";
import { PairMap } from "../schema/index.js";

/** A definition's edits are listed at this many of the places that use it. */
const MAX_PLACES = 3;

/** An item's index does not matter. */
const keyOf = (path: Path) => toPointer(path.map((step) => (typeof step === "number" ? 0 : step)));

/** Notices where a walk of two schemas meets the same pair of definitions again, so that an edit is reported once. */
export class Repeats {
  readonly #places = new PairMap<unknown, Path[]>();
  readonly #originals = new Map<string, Path>();

  /** Where this pair has been reported already: further out on the same path, or often enough on others. */
  enter(path: Path, old: unknown, next: unknown): "around" | "elsewhere" | undefined {
    const places = this.#places.get(old, next) ?? this.#places.set(old, next, []);
    const around = places.find((place) => place.every((step, index) => step === path[index]));
    const original = around ?? (places.length < MAX_PLACES ? undefined : places[0]);
    if (original === undefined) places.push(path);
    else this.#originals.set(keyOf(path), original);
    return original && (around ? "around" : "elsewhere");
  }

  /** The path at which the edits inside `path` were reported. */
  original(path: Path): Path {
    let reported: Path = [];
    for (const step of path) reported = [...(this.#originals.get(keyOf(reported)) ?? reported), step];
    return reported;
  }
}
