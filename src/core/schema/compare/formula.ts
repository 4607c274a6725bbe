import { isRecord, type Json } from "../../model/index.js";
import type { Budget } from "./budget.js";

// A schema becomes a formula: `and` and `not` over a few atoms. Equal formulas are one object, so what two schemas
// have in common cancels out without any search.

export type Scalar = null | boolean | number | string;
export type ValueType = "null" | "boolean" | "number" | "string" | "array" | "object";

/** An atom with a `type` is false for the values of every other type. */
export type Atom =
  | { kind: "type"; type: ValueType }
  | { kind: "size"; type: "string" | "array" | "object"; least: number }
  | { kind: "above"; type: "number"; limit: number; orEqual: boolean }
  | { kind: "multiple"; type: "number"; divisor: number }
  | { kind: "pattern" | "format"; type: "string"; text: string }
  | { kind: "item"; type: "array"; index: number; value: Formula }
  | { kind: "someItems"; type: "array"; from: number; least: number; value: Formula }
  | { kind: "unique"; type: "array" }
  | { kind: "member"; type: "object"; name: string; value: Formula }
  | { kind: "someMember"; type: "object"; key: Formula; value: Formula };

type Term =
  | Atom
  | { kind: "values"; values: ReadonlySet<Scalar> }
  | { kind: "and"; parts: readonly Formula[] }
  | { kind: "not" }
  | { kind: "deferred"; expand: () => Formula }
  | { kind: "opaque"; reason: string };

/** A `not` has no operand of its own: it is the `negation` of its `negation`. */
export type Formula = Term & { id: number; negation: Formula };

export const not = (formula: Formula): Formula => formula.negation;

export function valueType(value: Json): ValueType {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : (typeof value as ValueType);
}

const isScalar = (value: Json): value is Scalar => value === null || typeof value !== "object";

export class Formulas {
  #count = 0;
  readonly #known = new Map<string, Formula>();
  readonly always = this.#create({ kind: "and", parts: [] });
  readonly never = not(this.always);
  readonly #budget: Budget;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  #create(term: Term): Formula {
    const formula = term as Formula;
    formula.id = this.#count++;
    formula.negation = { kind: "not", id: this.#count++, negation: formula };
    return formula;
  }

  #intern(key: string, term: Term): Formula {
    let formula = this.#known.get(key);
    if (formula === undefined) {
      formula = this.#create(term);
      this.#known.set(key, formula);
    }
    return formula;
  }

  and(formulas: readonly Formula[]): Formula {
    this.#budget.spend();
    const nonTrivial = formulas.filter((formula) => formula !== this.always);
    return nonTrivial.length > 1 ? this.#conjoin(nonTrivial) : (nonTrivial[0] ?? this.always);
  }

  #conjoin(formulas: readonly Formula[]): Formula {
    const parts = new Set<Formula>();
    const lists: Formula[] = [];
    const whole = new Set(formulas);
    for (const formula of whole) {
      if (whole.has(not(formula))) return this.never;
      for (const part of formula.kind === "and" ? formula.parts : [formula]) {
        if (part === this.never || parts.has(not(part))) return this.never;
        if (part.kind === "values" || not(part).kind === "values") lists.push(part);
        else parts.add(part);
      }
    }
    this.#budget.spend(parts.size);
    const list = lists.length > 1 ? this.#mergeLists(lists) : lists[0];
    if (list === this.never) return list;
    const all = list === undefined ? [...parts] : [list, ...parts];
    if (all.length <= 1) return all[0] ?? this.always;
    const ids = all.map(({ id }) => id).sort((a, b) => a - b);
    return this.#intern(`&${ids}`, { kind: "and", parts: all });
  }

  #mergeLists(lists: readonly Formula[]): Formula {
    const allowed = lists.flatMap((list) => (list.kind === "values" ? [list.values] : []));
    const banned = lists.flatMap(({ negation }) => (negation.kind === "values" ? [...negation.values] : []));
    if (allowed[0] === undefined) return not(this.among(banned));
    this.#budget.spend(banned.length + allowed[0].size);
    const excluded = new Set(banned);
    return this.among([...allowed[0]].filter((value) => !excluded.has(value) && allowed.every((of) => of.has(value))));
  }

  or(formulas: readonly Formula[]): Formula {
    return not(this.and(formulas.map(not)));
  }

  implies(condition: Formula, consequence: Formula): Formula {
    return consequence === this.always ? consequence : this.or([not(condition), consequence]);
  }

  /** Halving keeps the formula near linear in size, where listing every pair would be quadratic. */
  twoOf(formulas: readonly Formula[]): Formula {
    if (formulas.length < 2) return this.never;
    const [left, right] = [formulas.slice(0, formulas.length >> 1), formulas.slice(formulas.length >> 1)];
    return this.or([this.twoOf(left), this.twoOf(right), this.and([this.or(left), this.or(right)])]);
  }

  /** Built when first needed, which is what lets a formula refer to itself. */
  deferred(build: () => Formula): Formula {
    let built: Formula | undefined;
    return this.#create({ kind: "deferred", expand: () => (built ??= build()) });
  }

  /** A condition that nothing is known about, except that the same `inputs` give the same condition. */
  opaque(reason: string, inputs?: unknown): Formula {
    const term = { kind: "opaque", reason } as const;
    return inputs === undefined ? this.#create(term) : this.#intern(`?${JSON.stringify([reason, inputs])}`, term);
  }

  among(values: readonly Json[]): Formula {
    this.#budget.spend(values.length);
    const scalars = new Set(values.filter(isScalar));
    const key = [...scalars].map((value) => JSON.stringify(value)).sort();
    const list = scalars.size === 0 ? this.never : this.#intern(`=${key}`, { kind: "values", values: scalars });
    const structures = values.filter((value) => !isScalar(value));
    return structures.length === 0 ? list : this.or([list, ...structures.map((value) => this.#structure(value))]);
  }

  #structure(value: Json): Formula {
    const type = isRecord(value) ? "object" : "array";
    const parts = Object.entries(value as Record<string, Json>).map(([name, member], index) =>
      type === "object" ? this.member(name, this.among([member])) : this.item(index, this.among([member])),
    );
    return this.and([this.is(type), ...parts, not(this.size(type, parts.length + 1))]);
  }

  is(type: ValueType): Formula {
    return this.#intern(type, { kind: "type", type });
  }

  size(type: "string" | "array" | "object", least: number): Formula {
    return least <= 0 ? this.is(type) : this.#intern(`${type}${least}`, { kind: "size", type, least });
  }

  above(limit: number, orEqual: boolean): Formula {
    return this.#intern(`>${orEqual}${limit}`, { kind: "above", type: "number", limit, orEqual });
  }

  multiple(divisor: number): Formula {
    return this.#intern(`%${divisor}`, { kind: "multiple", type: "number", divisor });
  }

  text(kind: "pattern" | "format", text: string): Formula {
    return this.#intern(`${kind}:${text}`, { kind, type: "string", text });
  }

  /** There is an item at `index`, and it satisfies `value`. */
  item(index: number, value: Formula): Formula {
    return value === this.never
      ? value
      : this.#intern(`[${index},${value.id}`, { kind: "item", type: "array", index, value });
  }

  /** At least `least` of the items from index `from` on satisfy `value`. */
  someItems(from: number, value: Formula, least = 1): Formula {
    if (least <= 0) return this.is("array");
    if (value === this.never) return value;
    if (value === this.always) return this.size("array", from + least);
    return this.#intern(`*${from},${least},${value.id}`, { kind: "someItems", type: "array", from, least, value });
  }

  unique(): Formula {
    return this.#intern("unique", { kind: "unique", type: "array" });
  }

  /** There is a property `name`, and it satisfies `value`. */
  member(name: string, value: Formula = this.always): Formula {
    return value === this.never
      ? value
      : this.#intern(`.${value.id},${name}`, { kind: "member", type: "object", name, value });
  }

  /** Some property has a name that satisfies `key` and a value that satisfies `value`. */
  someMember(key: Formula, value: Formula): Formula {
    if (key === this.never || value === this.never) return this.never;
    return this.#intern(`{${key.id},${value.id}`, { kind: "someMember", type: "object", key, value });
  }
}
