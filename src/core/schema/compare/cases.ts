import type { Path } from "../../model/index.js";
import { type Formula, not, type ValueType } from "./formula.js";
import { denied, propertyRules, type Solver, VALUE_TYPES } from "./solve/index.js";

/** What may go into telling apart the breaks inside one union, when one of them is already known. */
const UNION_STEPS = 200_000;

/** One way to fail the new schema: the value at `path` satisfies `fault`. */
export interface FailureCase {
  path: Path;
  fault: Formula;
  /** Some of what the old schema says about that value. */
  given: Formula;
  /** Turns a condition on that value into one on the whole call. */
  inCall: (condition: Formula) => Formula;
  outer?: FailureCase;
  /** Set inside a union: the step count at which to stop looking for more. */
  deadline?: number;
}

const partsOf = (formula: Formula) => (formula.kind === "and" ? formula.parts : [formula]);
const optionsOf = (formula: Formula) => partsOf(not(formula)).map(not);

function divideType(solver: Solver, failure: FailureCase, type: ValueType): FailureCase[] {
  const { f, budget } = solver;
  const facts = new Set(partsOf(solver.narrow(failure.given, type)));
  if (facts.has(f.never)) return [];
  const rules = propertyRules([...facts]);
  const itemRules = denied([...facts], "someItems").filter(({ from, least }) => from === 0 && least === 1);
  const everyItem = itemRules.map(({ value }) => not(value));

  function follow(option: Formula, context: Formula, deadline: number | undefined): FailureCase[] {
    if (facts.has(not(option))) return [];
    const inner = (steps: Path, fault: Formula, given: Formula[], wrap: FailureCase["inCall"]): FailureCase[] => {
      const inCall = (condition: Formula) => failure.inCall(f.and([context, wrap(condition)]));
      return [{ path: [...failure.path, ...steps], fault, given: f.and(given), inCall, outer: failure, deadline }];
    };
    if (option.kind === "member") {
      return inner([option.name], option.value, rules.get(option.name) ?? [], (is) => f.member(option.name, is));
    }
    if (option.kind === "item") return inner([option.index], option.value, everyItem, (is) => f.item(option.index, is));
    if (option.kind === "someItems" && option.least === 1) {
      return inner([option.from], option.value, everyItem, (is) => f.someItems(option.from, is));
    }
    if (option.kind === "someMember") return inner([], option.value, [], (is) => f.someMember(option.key, is));
    const missing = not(option);
    if (missing.kind !== "member") return inner([], f.always, [], () => option);
    const absent = inner([missing.name], f.always, [], () => not(f.member(missing.name)));
    if (missing.value === f.always) return absent;
    return [...absent, ...follow(f.member(missing.name, not(missing.value)), context, deadline)];
  }

  return optionsOf(solver.narrow(failure.fault, type)).flatMap((option) => {
    const whole = follow(option, f.is(type), failure.deadline);
    if (option.kind !== "and" || (type !== "object" && type !== "array")) return whole;
    // To fail a union is to fail each branch, so the ways to fail one branch divide it further.
    const deadline = failure.deadline ?? budget.spent + UNION_STEPS;
    const context = f.and([f.is(type), option]);
    const changed = option.parts.filter((part) => !facts.has(part));
    return [...whole, ...changed.flatMap(optionsOf).flatMap((way) => follow(way, context, deadline))];
  });
}

/** Narrower cases that together cover `failure`. */
export function divide(solver: Solver, failure: FailureCase): FailureCase[] {
  return VALUE_TYPES.flatMap((type) => divideType(solver, failure, type));
}

/** Whether a case has come back to a schema that it is already inside. */
export function isRecursive(solver: Solver, { fault, outer }: FailureCase): boolean {
  const isLike = (other: Formula) =>
    (["object", "array"] as const).every((type) => solver.narrow(fault, type) === solver.narrow(other, type));
  for (let failure = outer; failure !== undefined; failure = failure.outer) if (isLike(failure.fault)) return true;
  return false;
}
