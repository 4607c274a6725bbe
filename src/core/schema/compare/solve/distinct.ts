import { canonicalJson, type Json } from "../../../model/index.js";
import { type Formula, not } from "../formula.js";
import { type Answer, type Context, found } from "./theory.js";

/** Values that differ a little from `value`, in a way that depends on `serial`. They may well fit the same schema. */
function* variations(value: Json, serial: number): Generator<Json> {
  if (typeof value === "number") yield* [value + serial, value * serial, value - serial];
  else if (typeof value === "string") {
    const digits = String(serial);
    const letters = digits.replace(/\d/g, (digit) => "abcdefghij".charAt(Number(digit)));
    for (const mark of [digits, letters]) yield* [value + mark, value.slice(0, -mark.length) + mark, mark + value];
  } else if (Array.isArray(value)) {
    for (const [index, item] of value.entries())
      for (const other of variations(item, serial)) yield value.with(index, other);
  } else if (typeof value === "object" && value !== null) {
    for (const [name, member] of Object.entries(value)) {
      for (const other of variations(member, serial)) yield { ...value, [name]: other };
    }
  }
}

/** Hands out values that all differ. Guessing comes first, since solving around every earlier value is quadratic. */
export class DistinctValues {
  readonly #taken = new Map<string, Json>();
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  next(formula: Formula): Answer {
    const [context, taken] = [this.#context, this.#taken];
    const first = context.solve(formula);
    if (first.is !== "found") return first;
    const answer =
      this.#guess(formula, first.value) ??
      context.solve(context.f.and([formula, not(context.f.among([...taken.values()]))]));
    if (answer.is === "found") taken.set(canonicalJson(answer.value), answer.value);
    return answer;
  }

  #guess(formula: Formula, first: Json): Answer | undefined {
    const isFree = (value: Json) => {
      const text = canonicalJson(value);
      this.#context.budget.spend(1 + (text.length >> 4));
      return !this.#taken.has(text);
    };
    if (isFree(first)) return found(first);
    for (const value of variations(first, this.#taken.size + 1)) {
      if (isFree(value) && this.#context.evaluator.holds(formula, value)) return found(value);
    }
    return undefined;
  }
}
