import { type Path, type Schema, toPointer } from "../../model/index.js";
import type { SchemaDocument } from "./document.js";
import type { SchemaProblem } from "./problem.js";

/** The root of the result, or one entry of its `$defs`. */
export interface Definition {
  name: string;
  document: SchemaDocument;
  path: Path;
  /** For one of the catalog's definitions: the tool's reference that first reached it, where problems are shown. */
  reachedAt?: Path;
  schema: Schema;
  references: Reference[];
  problems: SchemaProblem[];
}

export interface Reference {
  target: Definition;
  path: Path;
  /** It applies to the same value as its definition does, not to a member of that value. */
  inPlace: boolean;
}

/** Gives each place that has to become a definition a name of its own. Iterating also visits those added meanwhile. */
export class Definitions {
  readonly #byPlace = new Map<string, Definition>();
  readonly #taken = new Set<string>();
  readonly #lastSuffix = new Map<string, number>();

  at(document: SchemaDocument, path: Path, reachedAt?: Path): Definition {
    const place = `${reachedAt ? "shared" : ""}${toPointer(path)}`;
    let definition = this.#byPlace.get(place);
    if (definition === undefined) {
      const name = path.length === 0 ? "" : this.#unique(nameFor(path));
      definition = { name, document, path, reachedAt, schema: true, references: [], problems: [] };
      this.#byPlace.set(place, definition);
    }
    return definition;
  }

  [Symbol.iterator](): Iterator<Definition> {
    return this.#byPlace.values();
  }

  #unique(wanted: string): string {
    let name = wanted;
    let suffix = this.#lastSuffix.get(wanted) ?? 1;
    while (this.#taken.has(name)) name = `${wanted}_${++suffix}`;
    this.#lastSuffix.set(wanted, suffix);
    this.#taken.add(name);
    return name;
  }
}

/** The last name that the author chose, and the steps after it: `/properties/children/items` is `children_items`. */
function nameFor(path: Path): string {
  const holders: Path = ["$defs", "definitions", "properties", "schemas"];
  return path.slice(path.slice(0, -1).findLastIndex((step) => holders.includes(step)) + 1).join("_");
}

/** The references that close a loop on which no part of the value is consumed, so that checking would never end. */
export function loopingReferences(definitions: Iterable<Definition>): [Definition, Reference][] {
  const found: [Definition, Reference][] = [];
  const state = new Map<Definition, "open" | "done">();
  for (const start of definitions) {
    if (state.has(start)) continue;
    state.set(start, "open");
    const stack = [{ definition: start, next: 0 }];
    for (let top = stack.at(-1); top !== undefined; top = stack.at(-1)) {
      const reference = top.definition.references[top.next++];
      if (reference === undefined) {
        state.set(top.definition, "done");
        stack.pop();
      } else if (reference.inPlace && state.get(reference.target) === "open") {
        found.push([top.definition, reference]);
      } else if (reference.inPlace && !state.has(reference.target)) {
        state.set(reference.target, "open");
        stack.push({ definition: reference.target, next: 0 });
      }
    }
  }
  return found;
}

export function reachableFrom(root: Definition): Set<Definition> {
  const reached = new Set([root]);
  for (const { references } of reached) for (const { target } of references) reached.add(target);
  return reached;
}

/** `targets`, and those of `definitions` that lead to one of them. */
export function leadingTo(targets: Definition[], definitions: Definition[]): Set<Definition> {
  const users = new Map<Definition, Definition[]>(definitions.map((definition) => [definition, []]));
  for (const user of definitions) for (const { target } of user.references) users.get(target)?.push(user);
  const found = new Set(targets);
  for (const definition of found) for (const user of users.get(definition) ?? []) found.add(user);
  return found;
}
