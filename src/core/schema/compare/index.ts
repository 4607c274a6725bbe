import type { Schema, SchemaObject } from "../../model/index.js";
import { asObject } from "../../model/index.js";
import { GaveUp } from "./budget.js";
import { ignoredCalls } from "./ignored.js";
import { Pair } from "./pair.js";
import { rejectedCalls } from "./rejected.js";
import { type Break, type Comparison, unproven } from "./result.js";
import { Sameness } from "./same.js";

export { GaveUp } from "./budget.js";
export { isSmall } from "./size.js";
export { Solver } from "./solve/index.js";
export { Translator } from "./translate.js";

export type { Break, Comparison };

export interface CompareOptions {
  /** Pure set inclusion. Otherwise callers are taken to send only the parameters that the old schema declares. */
  exact?: boolean;
}

function* breaks(old: SchemaObject, next: SchemaObject, exact: boolean, onlyFirst: boolean): Generator<Break> {
  const sameness = new Sameness(old, next);
  if (old === next || sameness.test(old, next)) return;
  try {
    const pair = new Pair(old, next, sameness, exact);
    yield* rejectedCalls(pair, onlyFirst);
    yield* ignoredCalls(pair);
  } catch (error) {
    if (!(error instanceof GaveUp)) throw error;
    yield unproven([], error.message);
  }
}

/** Whether `next` accepts every call that `old` does. Both are in normal form. */
export function compareSchemas(old: Schema, next: Schema, { exact = false }: CompareOptions = {}): Comparison {
  let doubt: Break | undefined;
  for (const found of breaks(asObject(old), asObject(next), exact, true)) {
    if (found.verdict === "breaking") return found;
    doubt ??= found;
  }
  return doubt ?? { verdict: "safe" };
}

/** Each separate way in which `next` breaks, or may break, calls that `old` accepts. Empty only if it is proved safe. */
export function findBreaks(old: Schema, next: Schema, { exact = false }: CompareOptions = {}): Break[] {
  const distinct = new Map<string, Break>();
  for (const found of breaks(asObject(old), asObject(next), exact, false)) {
    const key = JSON.stringify([found.path, found.verdict === "breaking" ? found.keyword : found.reason]);
    if (!distinct.has(key)) distinct.set(key, found);
  }
  return [...distinct.values()];
}
