import { asObject, type Schema, type SchemaObject } from "../../model/index.js";
import { BudgetExceeded } from "./budget.js";
import { ignoredCalls } from "./ignored.js";
import { rejectedCalls } from "./rejected.js";
import { type Break, type Comparison, unproven } from "./result.js";
import { StructuralEquality } from "./same.js";
import { SchemaPair } from "./schema-pair.js";

export { BudgetExceeded } from "./budget.js";
export { EXAMPLE_TOO_LARGE, isSmall } from "./size.js";
export { Solver } from "./solve/index.js";
export { Translator } from "./translate.js";

export type { Break, Comparison };

export interface CompareOptions {
  /** Pure set inclusion. Otherwise callers are taken to send only the parameters that the old schema declares. */
  exact?: boolean;
}

function* breaks(old: SchemaObject, next: SchemaObject, exact: boolean, onlyFirst: boolean): Generator<Break> {
  const equality = new StructuralEquality(old, next);
  if (old === next || equality.test(old, next)) return;
  try {
    const pair = new SchemaPair(old, next, equality, exact);
    yield* rejectedCalls(pair, onlyFirst);
    yield* ignoredCalls(pair);
  } catch (error) {
    if (!(error instanceof BudgetExceeded)) throw error;
    yield unproven([], error.message);
  }
}

/** Whether `next` accepts every call that `old` does. Both are in normal form. */
export function compareSchemas(old: Schema, next: Schema, { exact = false }: CompareOptions = {}): Comparison {
  let firstUnproven: Break | undefined;
  for (const found of breaks(asObject(old), asObject(next), exact, true)) {
    if (found.verdict === "breaking") return found;
    firstUnproven ??= found;
  }
  return firstUnproven ?? { verdict: "safe" };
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
