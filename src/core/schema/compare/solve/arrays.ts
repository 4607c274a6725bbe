import type { Json } from "../../../model/index.js";
import { type Formula, not } from "../formula.js";
import { DistinctValues } from "./distinct.js";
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

const MAX_ITEMS = 10_001;

/** The first items of an array, as the formulas that they must satisfy. */
interface Draft {
  length: number;
  /** How many items each counter has matched. */
  counts: number[];
  last?: { item: Formula; before: Draft };
}

/** At least `least` items must match, or, for a cap, fewer than that. */
interface Counter {
  from: number;
  least: number;
  value: Formula;
  isCap: boolean;
}

class ArraySearch {
  readonly #min: number;
  readonly #max: number;
  readonly #counters: Counter[];
  readonly #byIndex = new Map<number, Formula>();
  /** From this index on, all items are under the same rules. */
  readonly #tail: number;
  readonly #context: Context;

  constructor(context: Context, literals: readonly Formula[]) {
    this.#context = context;
    const { min, max } = sizeRange(literals);
    const present = asserted(literals, "item");
    const ifPresent = denied(literals, "item").map(({ index, value }) => ({ index, value: not(value) }));
    for (const { index, value } of [...present, ...ifPresent]) {
      this.#byIndex.set(index, context.f.and([this.#byIndex.get(index) ?? context.f.always, value]));
    }
    this.#counters = [
      ...asserted(literals, "someItems").map(({ from, least, value }) => ({ from, least, value, isCap: false })),
      ...denied(literals, "someItems").map(({ from, least, value }) => ({ from, least, value, isCap: true })),
    ];
    this.#min = present.reduce((most, { index }) => Math.max(most, index + 1), min);
    this.#max = max;
    const starts = [...[...this.#byIndex.keys()].map((index) => index + 1), ...this.#counters.map(({ from }) => from)];
    this.#tail = starts.reduce((most, start) => Math.max(most, start), 0);
  }

  /** What the item at `index` must satisfy, whatever the others are. */
  #ruleAt(index: number): Formula {
    const { f } = this.#context;
    const bans = this.#counters.filter(({ isCap, least, from }) => isCap && least === 1 && index >= from);
    return f.and([this.#byIndex.get(index) ?? f.always, ...bans.map(({ value }) => not(value))]);
  }

  /** The drafts that are one item longer: one for each set of counters that the new item can match. */
  #extend(before: Draft): Draft[] {
    const context = this.#context;
    const isPossible = ({ item }: { item: Formula }) => context.solve(item).is !== "none";
    let options = [{ item: this.#ruleAt(before.length), counts: before.counts }].filter(isPossible);
    for (const [index, { from, least, value, isCap }] of this.#counters.entries()) {
      const count = before.counts[index] ?? 0;
      if (before.length < from || (isCap ? least === 1 : count >= least)) continue;
      options = options.flatMap(({ item, counts }) => {
        const matching = { item: context.f.and([item, value]), counts: counts.with(index, count + 1) };
        const other = { item: isCap ? context.f.and([item, not(value)]) : item, counts };
        return (!isCap ? [matching, other] : count + 1 < least ? [other, matching] : [other]).filter(isPossible);
      });
      context.budget.spend(options.length);
    }
    return options.map(({ item, counts }) => ({ length: before.length + 1, counts, last: { item, before } }));
  }

  /** The shortest list of at least `min` items that meets every rule but uniqueness. */
  #plan(min: number): Answer<Formula[]> {
    if (min > this.#max) return NONE;
    const drafts: Draft[] = [{ length: 0, counts: this.#counters.map(() => 0) }];
    const seen = new Set<string>();
    for (const draft of drafts) {
      this.#context.budget.spend(4);
      const isMet = ({ isCap, least }: Counter, index: number) => isCap || (draft.counts[index] ?? 0) >= least;
      if (draft.length >= min && this.#counters.every(isMet)) return found(itemsOf(draft));
      if (draft.length >= MAX_ITEMS) return unknown(`an example would need more than ${MAX_ITEMS} items`);
      for (const longer of draft.length < this.#max ? this.#extend(draft) : []) {
        const state = `${Math.min(longer.length, Math.max(min, this.#tail))} ${longer.counts}`;
        if (!seen.has(state)) drafts.push(longer);
        seen.add(state);
      }
    }
    return NONE;
  }

  #build(items: readonly Formula[], distinct: boolean): Answer {
    const context = this.#context;
    const source = new DistinctValues(context);
    const values: Json[] = [];
    for (const item of items) {
      const answer = distinct ? source.next(item) : context.solve(item);
      if (answer.is !== "found") return answer;
      values.push(answer.value);
    }
    return found(values);
  }

  any(): Answer {
    const plan = this.#plan(this.#min);
    return plan.is === "found" ? this.#build(plan.value, false) : plan;
  }

  withoutRepeat(): Answer {
    const plan = this.#plan(this.#min);
    if (plan.is !== "found") return plan;
    const answer = firstFound([false, true], (backwards): Answer => {
      const built = this.#build(backwards ? plan.value.toReversed() : plan.value, true);
      return backwards && built.is === "found" ? found((built.value as Json[]).toReversed()) : built;
    });
    if (answer.is !== "none") return answer;
    // A bad choice of values proves nothing. Too few values for the items that must be there does.
    const { f } = this.#context;
    const anyItem = f.or(Array.from({ length: this.#tail + 1 }, (_, index) => this.#ruleAt(index)));
    const needs = this.#counters.filter(({ isCap }) => !isCap);
    const isShort = [{ least: plan.value.length, value: f.always }, ...needs].some(
      ({ least, value }) => this.#build(Array(least).fill(f.and([anyItem, value])), true).is === "none",
    );
    return isShort ? NONE : unknown("no array of distinct items was found, and none was ruled out");
  }

  withRepeat(): Answer {
    const context = this.#context;
    const min = Math.max(this.#min, 2);
    const shortest = this.#plan(min);
    if (shortest.is !== "found") return shortest;
    const { length } = shortest.value;
    const reach = Math.min(this.#max, this.#tail + 2);
    const answer = firstFound([length, length + 1, Math.max(length + 2, reach)], (least): Answer => {
      const plan = this.#plan(least);
      if (plan.is !== "found") return plan;
      const items = plan.value;
      return firstFound(pairs(items.length), ([a, b]) => {
        const both = context.f.and([items[a], items[b]] as Formula[]);
        return context.solve(both).is === "none" ? NONE : this.#build(items.with(a, both).with(b, both), false);
      });
    });
    if (answer.is !== "none") return answer;
    const overlap = firstFound(pairs(reach), (pair) =>
      context.solve(context.f.and(pair.map((at) => this.#ruleAt(at)))),
    );
    return overlap.is === "none" ? NONE : unknown("no array with a repeated item was found, and none was ruled out");
  }
}

function* pairs(count: number): Generator<[number, number]> {
  for (let second = 1; second < count; second++) for (let first = 0; first < second; first++) yield [first, second];
}

function itemsOf(draft: Draft): Formula[] {
  const items: Formula[] = [];
  for (let step = draft.last; step !== undefined; step = step.before.last) items.push(step.item);
  return items.reverse();
}

export const solveArray: Theory = (context, literals) => {
  const search = new ArraySearch(context, literals);
  if (asserted(literals, "unique").length > 0) return search.withoutRepeat();
  return denied(literals, "unique").length > 0 ? search.withRepeat() : search.any();
};
