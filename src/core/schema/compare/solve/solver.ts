import { Budget } from "../budget.js";
import { Evaluator } from "../evaluate.js";
import { type Formula, Formulas, not, type ValueType, valueType } from "../formula.js";
import { EXAMPLE_TOO_LARGE, isSmall } from "../size.js";
import { solveArray } from "./arrays.js";
import { solveNumber } from "./numbers.js";
import { propertyRules, solveObject } from "./objects.js";
import { solveString } from "./strings.js";
import {
  type Answer,
  asserted,
  type Context,
  firstFound,
  firstSatisfying,
  NONE,
  type Theory,
  unknown,
} from "./theory.js";

/** In the order in which they make the most readable examples. */
const THEORIES: Record<ValueType, Theory> = {
  string: solveString,
  number: solveNumber,
  boolean: (context, literals) => firstSatisfying(context, literals, [true, false]),
  object: solveObject,
  array: solveArray,
  null: (context, literals) => firstSatisfying(context, literals, [null]),
};

export const VALUE_TYPES = Object.keys(THEORIES) as ValueType[];

/** What one line of search has taken to be true. Each choice lists options, one of which must hold. */
interface Assumptions {
  facts: Set<Formula>;
  literals: Formula[];
  choices: (readonly Formula[])[];
}

const NOTHING_ASSUMED: Assumptions = { facts: new Set(), literals: [], choices: [] };

/** Finds a value that satisfies a formula, or proves that there is none. */
export class Solver implements Context {
  readonly budget = new Budget();
  readonly f = new Formulas(this.budget);
  readonly evaluator = new Evaluator(this.budget);

  readonly #narrowed = new Map<number, Formula>();
  readonly #answers = new Map<Formula, Answer>();
  /** The formulas being solved, and whether the search has come back to them. */
  readonly #open = new Map<Formula, boolean>();
  /** Failures that may rest on the assumption that an open formula has no value. */
  readonly #provisional: Formula[] = [];

  solve(formula: Formula): Answer {
    if (formula === this.f.never) return NONE;
    const known = this.#answers.get(formula);
    if (known !== undefined) return known;
    if (this.#open.has(formula)) {
      // The smallest value of a formula does not contain another one, so recursion need not be followed.
      this.#open.set(formula, true);
      return NONE;
    }
    const mark = this.#provisional.length;
    let answer: Answer | undefined;
    this.#open.set(formula, false);
    try {
      const ofType = (type: ValueType) => this.#search(type, this.narrow(formula, type), NOTHING_ASSUMED);
      answer = this.budget.descend(() => firstFound(VALUE_TYPES, ofType));
      if (answer.is === "found" && !isSmall(answer.value)) answer = unknown(EXAMPLE_TOO_LARGE);
    } finally {
      if (this.#open.get(formula) && answer?.is !== "none") {
        for (const doubtful of this.#provisional.splice(mark)) this.#answers.delete(doubtful);
      }
      this.#open.delete(formula);
    }
    this.#answers.set(formula, answer);
    if (answer.is !== "found") this.#provisional.push(formula);
    return answer;
  }

  /** What a formula says about the values of one type. */
  narrow(formula: Formula, type: ValueType): Formula {
    const { f } = this;
    if (formula.kind === "not") return not(this.narrow(not(formula), type));
    if (formula.kind === "opaque") return formula;
    if ("type" in formula) return formula.type !== type ? f.never : formula.kind === "type" ? f.always : formula;

    const key = formula.id * VALUE_TYPES.length + VALUE_TYPES.indexOf(type);
    let result = this.#narrowed.get(key);
    result ??= this.budget.descend(() => {
      if (formula.kind === "deferred") return this.narrow(formula.expand(), type);
      if (formula.kind === "values") return f.among([...formula.values].filter((value) => valueType(value) === type));
      const parts: Formula[] = [];
      for (const part of formula.parts) {
        parts.push(this.narrow(part, type));
        if (parts.at(-1) === f.never) return f.never;
      }
      return f.and(parts);
    });
    this.#narrowed.set(key, result);
    return result;
  }

  /** Builds a value from the literals alone, and branches only on a choice that this value fails. */
  #search(type: ValueType, formula: Formula, before: Assumptions): Answer {
    const assumed = formula === this.f.never ? undefined : this.#assume(formula, before);
    if (assumed === undefined) return NONE;
    const { facts, literals, choices } = assumed;
    return this.budget.descend(() => {
      const [list] = asserted(literals, "values");
      if (list !== undefined) return firstSatisfying(this, [...facts], list.values);

      const isOpaque = (literal: Formula) => literal.kind === "opaque" || not(literal).kind === "opaque";
      const answer = THEORIES[type](
        this,
        literals.filter((literal) => !isOpaque(literal)),
      );
      if (answer.is === "none") return answer;
      const isMet = (option: Formula) => answer.is === "found" && this.evaluator.holds(option, answer.value);
      const [choice] = choices.filter((options) => !options.some(isMet)).sort((a, b) => a.length - b.length);
      if (choice !== undefined) {
        const rules = propertyRules(literals);
        return firstFound(choice, (option) =>
          this.contradicts(option, rules) ? NONE : this.#search(type, option, assumed),
        );
      }
      const [opaque] = [...asserted(literals, "opaque"), ...asserted(literals.map(not), "opaque")];
      return opaque === undefined ? answer : unknown(opaque.reason);
    });
  }

  /** Settles a property by its own rules. Building the whole object for each would take quadratic time. */
  contradicts(option: Formula, rules: ReadonlyMap<string, Formula[]>): boolean {
    if (option.kind === "and") return option.parts.some((part) => this.contradicts(part, rules));
    if (option.kind !== "member") return false;
    return this.solve(this.f.and([option.value, ...(rules.get(option.name) ?? [])])).is === "none";
  }

  /** Adds a formula and all that follows from it without a guess. Nothing if that is a contradiction. */
  #assume(formula: Formula, before: Assumptions): Assumptions | undefined {
    if (before.facts.has(not(formula))) return undefined;
    this.budget.spend(before.facts.size);
    const facts = new Set(before.facts);
    const literals = [...before.literals];
    let choices = [...before.choices];
    const isRuledOut = (option: Formula) =>
      facts.has(not(option)) || (option.kind === "and" && option.parts.some((part) => facts.has(not(part))));

    for (let pending = [formula]; pending.length > 0; ) {
      for (const fact of pending) {
        if (facts.has(not(fact))) return undefined;
        if (facts.has(fact)) continue;
        facts.add(fact);
        const opposite = not(fact);
        if (fact.kind === "and") for (const part of fact.parts) pending.push(part);
        else if (opposite.kind === "and") choices.push(opposite.parts.map(not));
        else literals.push(fact);
      }
      for (const options of choices) this.budget.spend(options.length);
      const unmet = choices.filter((options) => !options.some((option) => facts.has(option)));
      const remaining = unmet.map((options) => options.filter((option) => !isRuledOut(option)));
      if (remaining.some((options) => options.length === 0)) return undefined;
      pending = remaining.filter((options) => options.length === 1).flat();
      choices = remaining.filter((options) => options.length > 1);
    }
    return { facts, literals, choices };
  }
}
