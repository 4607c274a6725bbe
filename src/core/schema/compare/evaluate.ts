import { getOwn, type Json, type JsonObject } from "../../model/index.js";
import { matchesFormat } from "../formats.js";
import { testPattern } from "../pattern/index.js";
import { firstRepeat, isMultiple, lengthOf } from "../validate/index.js";
import type { Budget } from "./budget.js";
import { type Atom, type Formula, type Scalar, valueType } from "./formula.js";

/** Nothing where validators may disagree. */
export type Truth = boolean | undefined;

function atLeast<T>(least: number, items: readonly T[], test: (item: T) => Truth): Truth {
  let [sure, possible] = [0, 0];
  for (const item of items) {
    const truth = test(item);
    if (truth === true && ++sure >= least) return true;
    if (truth !== false) possible++;
  }
  return possible >= least ? undefined : false;
}

const opposite = (truth: Truth): Truth => (truth === undefined ? truth : !truth);

export class Evaluator {
  /** The last value that each conjunction saw, so that a formula shared many times over is evaluated once. */
  readonly #latest = new Map<Formula, { value: Json; truth: Truth }>();
  readonly #budget: Budget;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  holds(formula: Formula, value: Json): Truth {
    this.#budget.spend();
    switch (formula.kind) {
      case "not":
        return opposite(this.holds(formula.negation, value));
      case "and": {
        const latest = this.#latest.get(formula);
        if (latest?.value === value) return latest.truth;
        const truth = this.#budget.descend(() => this.allHold(formula.parts, value));
        this.#latest.set(formula, { value, truth });
        return truth;
      }
      case "deferred":
        return this.#budget.descend(() => this.holds(formula.expand(), value));
      case "opaque":
        return undefined;
      case "values":
        return formula.values.has(value as Scalar);
      default:
        return formula.type === valueType(value) && this.#atomHolds(formula, value);
    }
  }

  allHold(formulas: readonly Formula[], value: Json): Truth {
    return opposite(atLeast(1, formulas, (formula) => this.holds(formula.negation, value)));
  }

  #atomHolds(atom: Atom, value: Json): Truth {
    switch (atom.kind) {
      case "type":
        return true;
      case "size":
        return (typeof value === "string" ? lengthOf(value) : Object.keys(value as object).length) >= atom.least;
      case "above":
        return (value as number) > atom.limit || (atom.orEqual && value === atom.limit);
      case "multiple":
        return atom.divisor === 1 ? Number.isInteger(value) : isMultiple(value as number, atom.divisor);
      case "pattern":
        return testPattern(atom.text, value as string, (steps) => this.#budget.spend(steps));
      case "format":
        return matchesFormat(atom.text, value as string);
      case "item": {
        const item = (value as Json[])[atom.index];
        return item !== undefined && this.holds(atom.value, item);
      }
      case "someItems":
        return atLeast(atom.least, (value as Json[]).slice(atom.from), (item) => this.holds(atom.value, item));
      case "unique":
        return firstRepeat(value as Json[]) < 0;
      case "member": {
        const member = getOwn(value as JsonObject, atom.name);
        return member !== undefined && this.holds(atom.value, member);
      }
      case "someMember":
        return atLeast(1, Object.entries(value as JsonObject), ([name, member]) => {
          const isNamed = this.holds(atom.key, name);
          return isNamed === false ? false : this.holds(atom.value, member) && isNamed;
        });
    }
  }
}
