import type { Place } from "../../core/model/index.js";
import { type Path, valueAt } from "../../core/model/index.js";
import type { Part } from "../workspace/index.js";

/** Remembers which part of the document each schema was made from, so that later diagnostics point there. */
export class Origins {
  readonly #parts = new WeakMap<object, Part>();

  note<T extends object>(made: T, part: Part): T {
    this.#parts.set(made, part);
    return made;
  }

  /** Where `path` into `made` was written; nothing if no step of it has an origin. */
  locate(made: unknown, path: Path): Place | undefined {
    for (let depth = path.length; depth >= 0; depth--) {
      const part = this.#parts.get(valueAt(made, path.slice(0, depth)) as object);
      if (part) return part.at(...path.slice(depth)).place;
    }
    return undefined;
  }
}
