import type { Span } from "../syntax/index.js";
import { tick, type Value } from "./values.js";

/** An import is followed only when its name is used. */
export type Binding = Value | (() => Value);

export interface Annotation {
  type: () => Value;
  name: Span;
  scope: Scope;
}

const BUILTIN_TYPES = /^(str|int|float|bool|bytes|list|dict|set|frozenset|tuple|object|type)$/;

export class Scope {
  readonly parent: Scope | undefined;
  /** The names that have an annotation here, in order. In a class they are its fields. */
  readonly annotations = new Map<string, Annotation>();
  /** Looks a name up in each module that is imported with `*`. */
  readonly starImports: ((name: string) => Value | undefined)[] = [];
  /** Every name that was bound, in order, so that a branch can tell what it changed. */
  readonly boundNames: string[] = [];
  readonly createdAt = tick();
  /** The scopes in which the names of `global` and `nonlocal` statements live. */
  readonly outerNames = new Map<string, Scope>();
  readonly #history = new Map<string, { binding: Binding; time: number }[]>();
  readonly #asOf: number;

  constructor(parent?: Scope, asOf = Number.POSITIVE_INFINITY) {
    this.parent = parent;
    this.#asOf = asOf;
  }

  bind(name: string, binding: Binding): void {
    const history = this.#history.get(name) ?? [];
    this.#history.set(name, history);
    history.push({ binding, time: tick() });
    this.boundNames.push(name);
  }

  /** What `name` was bound to at a time; for a forward reference, what it was first bound to afterwards. */
  own(name: string, asOf = Number.POSITIVE_INFINITY): Binding | undefined {
    const history = this.#history.get(name) ?? [];
    let [low, high] = [0, history.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((history[middle]?.time ?? 0) <= asOf) low = middle;
      else high = middle - 1;
    }
    return history[low]?.binding;
  }

  /** Without forward references: nothing if the name was not yet bound. */
  ownBefore(name: string, time: number): Binding | undefined {
    return (this.#history.get(name)?.[0]?.time ?? time) < time ? this.own(name, time) : undefined;
  }

  /** What `name` was bound to at `time`, and all that it has been bound to since. */
  history(name: string, time: number): Binding[] {
    const history = this.#history.get(name) ?? [];
    const first = history.findLastIndex((entry) => entry.time < time);
    return history.slice(Math.max(first, 0)).map(({ binding }) => binding);
  }

  lookUp(name: string): Binding | undefined {
    let asOf = Number.POSITIVE_INFINITY;
    let forward: Binding | undefined;
    for (let scope: Scope | undefined = this; scope; scope = scope.parent) {
      asOf = Math.min(asOf, scope.#asOf);
      const found = scope.ownBefore(name, asOf) ?? scope.#fromStarImports(name);
      if (found) return found;
      forward ??= scope.own(name, asOf);
    }
    // A later `def list()`, or a field named `int`, does not change what an earlier annotation means.
    return BUILTIN_TYPES.test(name) ? undefined : forward;
  }

  /** The scope in which `global name` or `nonlocal name` binds. */
  outerScopeOf(name: string, isGlobal: boolean): Scope {
    let scope: Scope = this.parent ?? this;
    while (scope.parent && (isGlobal || !scope.own(name))) scope = scope.parent;
    return scope;
  }

  names(): string[] {
    return [...this.#history.keys()];
  }

  /** A view in which names keep the meaning that they have now, for annotations and defaults that are read later. */
  snapshot(): Scope {
    return new Scope(this, tick());
  }

  #fromStarImports(name: string): Value | undefined {
    for (const lookUp of this.starImports.toReversed()) {
      const found = lookUp(name);
      if (found) return found;
    }
    return undefined;
  }
}
