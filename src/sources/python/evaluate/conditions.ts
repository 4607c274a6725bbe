import { memoize } from "../../../core/model/index.js";
import { type Span, sourceOf } from "../syntax/index.js";
import type { Machine } from "./machine.js";
import { chooseParameters } from "./signatures.js";
import { constant, defaultOf, dependingOn, isOpaque, isSame, truthOf, type Value } from "./values.js";

/** Code that may or may not run. The conditions around a statement form a chain, innermost first. */
export interface Condition {
  /** When it began. A change to anything older is uncertain. */
  since: number;
  /** True when the code runs. None for a function that is entered without a caller. */
  test?: Value;
  outer?: Condition;
}

/** The tests of the conditions that began after `time`. */
export function testsOf(innermost: Condition | undefined, time = 0): Value[] {
  const tests: Value[] = [];
  for (let condition = innermost; condition && condition.since > time; condition = condition.outer) {
    if (condition.test) tests.push(condition.test);
  }
  return tests;
}

/** Whether all are true when no environment variable is set; nothing when that is not known. */
export function holdByDefault(tests: readonly Value[]): boolean | undefined {
  const truths = tests.map((test) => truthOf(defaultOf(test)));
  return truths.includes(false) ? false : truths.includes(undefined) ? undefined : true;
}

/** The test of one arm of an `if`: its own holds, and none of the earlier ones does. */
export function armTest(earlier: readonly Value[], own: Value | undefined, at: Span): Value {
  const negated = earlier.map((test) => {
    const truth = truthOf(defaultOf(test));
    return truth === undefined ? test : constant(!truth, at);
  });
  const tests = own ? [...negated, own] : negated;
  const holds = holdByDefault(tests);
  // The constant tells `if a` from its `else`.
  const test = dependingOn([constant(earlier.length, at), ...earlier, own], at);
  return { ...test, byDefault: holds === undefined ? undefined : constant(holds, at) };
}

export interface Alternative {
  value: Value;
  /** It is the value if these hold and those of no earlier alternative do. */
  tests: readonly Value[];
}

/** The value of something that gets one of several values, by tests whose outcome is not known. */
export function choiceOf(alternatives: readonly Alternative[], at: Span, reason?: string): Value {
  const values = alternatives.map(({ value }) => value);
  const [first] = values;
  if (first && values.every((value) => isSame(first, value))) return first;
  const taken = alternatives.find(({ tests }) => holdByDefault(tests) !== false);
  const byDefault = taken && holdByDefault(taken.tests) ? defaultOf(taken.value) : undefined;
  const tests = alternatives.flatMap((alternative) => alternative.tests);
  const choice = dependingOn(tests, at, reason);
  const chosen = chooseParameters(values, byDefault, dependingOn(tests, tests[0]?.at ?? at));
  if (chosen) return chosen;
  return { ...choice, alternatives: values, byDefault: byDefault && !isOpaque(byDefault) ? byDefault : undefined };
}

/** The value of a variable or attribute, made at `createdAt`, after an assignment that may not have run. */
export function afterAssignment(
  machine: Machine,
  createdAt: number,
  before: Value | undefined,
  after: Value,
  at: Span,
): Value {
  if (!before || createdAt > machine.uncertainSince) return after;
  const tests = testsOf(machine.condition, createdAt);
  const assigned = { value: after, tests: tests.length > 0 ? tests : [dependingOn([], at)] };
  return choiceOf([assigned, { value: before, tests: [] }], at, "depends on a condition");
}

/** The tests of a condition, without the one that only says that this is the script that was started. */
export function runTimeTests(condition: Condition | undefined): Value[] {
  return testsOf(condition).filter(
    (test) => isDecidedAtRunTime(test) && !/^__name__\s*==\s*["']__main__["']$/.test(sourceOf(test.at)),
  );
}

/** A setting's default is good enough for a text or a bound. A test of it may come out either way. */
export function asTested(value: Value, at: Span): Value {
  return value.isSetting
    ? { ...dependingOn([value], at), operation: at, byDefault: { ...value, isSetting: false } }
    : value;
}

/** False for a change that is only uncertain because it was made in a function that was entered without a caller. */
export const isDecidedAtRunTime = memoize((doubt: Value): boolean => {
  const pending = new Set([doubt]);
  for (const value of pending) {
    if (value.kind !== "unknown" || value.operation || value.alternatives) return true;
    for (const input of value.inputs ?? []) pending.add(input);
  }
  return false;
});
