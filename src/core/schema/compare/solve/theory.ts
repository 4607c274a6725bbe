import type { Json } from "../../../model/index.js";
import type { Budget } from "../budget.js";
import type { Evaluator } from "../evaluate.js";
import type { Formula, Formulas } from "../formula.js";

// A theory finds a value of one type that satisfies a list of literals: atoms, and negations of atoms.

/** `none` is a proof that no value exists. Whatever falls short of a proof is `unknown`. */
export type Answer<T = Json> = { is: "found"; value: T } | { is: "none" } | { is: "unknown"; reason: string };

export const NONE = { is: "none" } as const;
export const found = <T>(value: T) => ({ is: "found", value }) as const;
export const unknown = (reason: string) => ({ is: "unknown", reason }) as const;

export interface Context {
  readonly f: Formulas;
  readonly budget: Budget;
  readonly evaluator: Evaluator;
  /** Finds a part of the value: an item, a property or a property's name. */
  solve(formula: Formula): Answer;
}

export type Theory = (context: Context, literals: readonly Formula[]) => Answer;

/** The first value that some option gives. `none` only if every option has none. */
export function firstFound<T, V>(options: Iterable<T>, attempt: (option: T) => Answer<V>): Answer<V> {
  let failure: Answer<V> = NONE;
  for (const option of options) {
    const answer = attempt(option);
    if (answer.is === "found") return answer;
    if (failure.is === "none") failure = answer;
  }
  return failure;
}

export function firstSatisfying(context: Context, formulas: readonly Formula[], values: Iterable<Json>): Answer {
  return firstFound(values, (value) => {
    const truth = context.evaluator.allHold(formulas, value);
    if (truth !== undefined) return truth ? found(value) : NONE;
    return unknown(`validators may disagree on ${JSON.stringify(value).slice(0, 60)}`);
  });
}

type OfKind<K> = Formula & { kind: K };

export function asserted<K extends Formula["kind"]>(literals: readonly Formula[], kind: K): OfKind<K>[] {
  return literals.filter((literal): literal is OfKind<K> => literal.kind === kind);
}

export function denied<K extends Formula["kind"]>(literals: readonly Formula[], kind: K): OfKind<K>[] {
  return asserted(
    literals.map(({ negation }) => negation),
    kind,
  );
}

export function sizeRange(literals: readonly Formula[]): { min: number; max: number } {
  return {
    min: asserted(literals, "size").reduce((min, { least }) => Math.max(min, least), 0),
    max: denied(literals, "size").reduce((max, { least }) => Math.min(max, least - 1), Number.POSITIVE_INFINITY),
  };
}
