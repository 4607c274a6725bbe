import { append, type Json, type JsonObject, setOwn } from "../../../model/index.js";
import { type Formula, not } from "../formula.js";
import {
  type Answer,
  asserted,
  type Context,
  denied,
  firstFound,
  found,
  NONE,
  sizeRange,
  type Theory,
  unknown,
} from "./theory.js";

const MAX_PROPERTIES = 1000;

/** A property to be: what its name and its value must satisfy. */
interface Slot {
  key: Formula;
  value: Formula;
  /** For a property that the literals name. */
  name?: string;
}

/** For each property that the literals name, what it must satisfy if it is there. */
export function propertyRules(literals: readonly Formula[]): Map<string, Formula[]> {
  const rules = new Map<string, Formula[]>();
  for (const { name, value } of asserted(literals, "member")) append(rules, name, value);
  for (const { name, value } of denied(literals, "member")) append(rules, name, not(value));
  return rules;
}

class ObjectSearch {
  readonly #size: { min: number; max: number };
  readonly #required: Set<string>;
  readonly #named: Map<string, Formula[]>;
  readonly #wanted: Slot[];
  readonly #forbidden: Slot[];
  #uncertainty: Answer = NONE;
  readonly #context: Context;

  constructor(context: Context, literals: readonly Formula[]) {
    this.#context = context;
    this.#size = sizeRange(literals);
    this.#wanted = asserted(literals, "someMember").map(({ key, value }) => ({ key, value }));
    this.#forbidden = denied(literals, "someMember");
    this.#required = new Set(asserted(literals, "member").map(({ name }) => name));
    this.#named = propertyRules(literals);
  }

  run(): Answer {
    if (Math.max(this.#size.min, this.#required.size) > this.#size.max) return NONE;
    const slots = [...this.#required].map((name) => this.#namedSlot(name));
    if (!slots.every((slot) => this.#isPossible(slot))) return NONE;
    const answer = this.#place(slots, 0);
    return answer.is === "found" && this.#uncertainty.is === "unknown" ? this.#uncertainty : answer;
  }

  #namedSlot(name: string): Slot {
    const { f, evaluator } = this.#context;
    const conditions = [...(this.#named.get(name) ?? [])];
    for (const { key, value } of this.#forbidden) {
      const applies = evaluator.holds(key, name);
      if (applies) conditions.push(not(value));
      if (applies === undefined) this.#uncertainty = unknown(`a pattern could not be tested on the name "${name}"`);
    }
    return { name, key: f.always, value: f.and(conditions) };
  }

  #isPossible({ key, value, name }: Slot): boolean {
    return (name !== undefined || this.#context.solve(key).is !== "none") && this.#context.solve(value).is !== "none";
  }

  /** The slot that also meets a demand, if there can be one. */
  *#merged(slot: Slot, demand: Slot): Generator<Slot> {
    const { f, evaluator } = this.#context;
    if (slot.name !== undefined && evaluator.holds(demand.key, slot.name) === false) return;
    const both = { ...slot, key: f.and([slot.key, demand.key]), value: f.and([slot.value, demand.value]) };
    if (this.#isPossible(both)) yield both;
  }

  /** Splits a slot by which of the forbidden kinds of property its name could fall under. */
  *#regions(start: Slot): Generator<Slot> {
    const { f, budget } = this.#context;
    const pending = [{ slot: start, index: 0 }];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      const { slot, index } = next;
      const rule = this.#forbidden[index];
      budget.spend();
      if (!this.#isPossible(slot)) continue;
      if (rule === undefined) yield slot;
      else {
        const inside = { key: f.and([slot.key, rule.key]), value: f.and([slot.value, not(rule.value)]) };
        const outside = { key: f.and([slot.key, not(rule.key)]), value: slot.value };
        pending.push({ slot: inside, index: index + 1 }, { slot: outside, index: index + 1 });
      }
    }
  }

  /** Every kind of property, other than those `taken`, that could meet a demand. */
  *#newSlots(demand: Slot, taken: readonly string[]): Generator<Slot> {
    const { f, evaluator } = this.#context;
    const used = new Set(taken);
    for (const name of this.#named.keys()) {
      if (used.has(name) || evaluator.holds(demand.key, name) === false) continue;
      yield* this.#merged(this.#namedSlot(name), demand);
    }
    const isNew = not(f.among([...this.#named.keys(), ...taken]));
    yield* this.#regions({ key: f.and([f.is("string"), demand.key, isNew]), value: demand.value });
  }

  *#placements(slots: Slot[], demand: Slot): Generator<Slot[]> {
    for (const [index, slot] of slots.entries())
      for (const both of this.#merged(slot, demand)) yield slots.with(index, both);
    if (slots.length >= this.#size.max) return;
    const taken = slots.flatMap(({ name }) => name ?? []);
    for (const slot of this.#newSlots(demand, taken)) yield [...slots, slot];
  }

  #place(slots: Slot[], index: number): Answer {
    const demand = this.#wanted[index];
    if (demand === undefined) return this.#build(slots);
    return this.#context.budget.descend(() =>
      firstFound(this.#placements(slots, demand), (placed) => this.#place(placed, index + 1)),
    );
  }

  #fill({ key, value, name }: Slot, object: JsonObject): Answer {
    const context = this.#context;
    const { f } = context;
    const chosen: Answer =
      name === undefined ? context.solve(f.and([key, not(f.among(Object.keys(object)))])) : found(name);
    if (chosen.is !== "found") return chosen.is === "none" ? unknown("too few property names were found") : chosen;
    if (!context.evaluator.holds(key, chosen.value)) return unknown("a pattern could not be tested on a property name");
    const member = context.solve(value);
    if (member.is === "found") setOwn<Json>(object, chosen.value as string, member.value);
    return member;
  }

  #build(slots: readonly Slot[]): Answer {
    const { always } = this.#context.f;
    const object: JsonObject = {};
    for (const slot of slots) {
      const answer = this.#fill(slot, object);
      if (answer.is !== "found") return answer;
    }
    for (let count = slots.length; count < this.#size.min; count++) {
      if (count >= MAX_PROPERTIES) return unknown(`an example would need ${this.#size.min} properties`);
      const spare = this.#newSlots({ key: always, value: always }, Object.keys(object));
      const answer = firstFound(spare, (slot) => this.#fill(slot, object));
      if (answer.is !== "found") return answer;
    }
    return found(object);
  }
}

export const solveObject: Theory = (context, literals) => new ObjectSearch(context, literals).run();
