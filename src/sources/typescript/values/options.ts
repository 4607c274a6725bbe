import { append } from "../../../core/model/index.js";
import type { Site } from "../modules/index.js";
import { isFunction } from "../syntax/index.js";
import {
  blame,
  derived,
  is,
  isPrimitive,
  type ListValue,
  lazySlot,
  listOf,
  type Option,
  objectOf,
  overBudget,
  type Unknown,
  type Value,
} from "./values.js";

/** A value that holds if some conditions do. */
export interface Possibility {
  value: Value;
  when: Unknown[];
  /** It stands for any number of items that are not known. */
  isRest?: boolean;
}

/** Branches multiply, so no more than this many are looked into at once. */
const MAX_BRANCHES = 10_000;

/** `cause`, narrowed to one of `options`. They are evaluated when they are asked for. */
export function oneOf(cause: Unknown, options: Option[]): Unknown {
  const cached = options.map(({ get, when }) => ({ get: lazySlot(cause.site, get).get, when }));
  return { ...cause, options: cached, inputs: [() => cached.flatMap(({ get, when }) => [...when, get()])] };
}

/** The outcome of a test that is only decided at run time. */
export function either(test: Value, site: Site, ifTrue: () => Value, ifFalse: () => Value): Unknown {
  return oneOf(derived(test, site), [
    { get: ifTrue, when: [derived(test, site, true)] },
    { get: ifFalse, when: [derived(test, site, false)] },
  ]);
}

/** `given ?? fallback`. What a setting, or a caller outside the project, may give instead is not among the options. */
export function orDefault(given: Unknown, site: Site, fallback: () => Value): Unknown {
  const withoutOverrides = (value: Value): Value => {
    if (!is(value, "unknown")) return value;
    if (value.options) return overOptions(value, value, withoutOverrides);
    return value.isSetting || isFunction(value.parameterOf) ? undefined : value;
  };
  return either(given, site, () => withoutOverrides(given), fallback);
}

/** `either` for values at hand. What two objects have in common, as in `on ? { ...base, extra } : base`, is known. */
export function eitherOf(test: Value, site: Site, a: Value, b: Value): Value {
  if (a === b) return a;
  if (!is(a, "object") || !is(b, "object"))
    return either(
      test,
      site,
      () => a,
      () => b,
    );
  const common = [...a.slots].filter(([key]) => b.slots.has(key));
  if (common.some(([key, slot]) => b.slots.get(key) !== slot) || common.length === 0) {
    return either(
      test,
      site,
      () => a,
      () => b,
    );
  }
  const only = (own: typeof a, other: typeof a) => () =>
    objectOf(
      own.site,
      [...own.slots].filter(([key]) => !other.slots.has(key)),
      own.gaps,
    );
  return objectOf(b.site, common, [either(test, site, only(a, b), only(b, a))]);
}

/** `result`, which an operation gave for `operand`, with the operation carried out on each option of the operand. */
export function overOptions(operand: Value, result: Unknown, operate: (option: Value) => Value): Unknown {
  const options = is(operand, "unknown") ? operand.options : undefined;
  return options
    ? oneOf(
        result,
        options.map(({ get, when }) => ({ get: () => operate(get()), when })),
      )
    : result;
}

/** Each value that `root` may have. With `opensLists`, each item that it may have; what is not known is one too. */
function possibilities(root: Value, site: Site, opensLists: boolean): Possibility[] {
  const found: Possibility[] = [];
  let branches = 0;
  const visit = (value: Value, when: Unknown[], isList: boolean): void => {
    if (is(value, "unknown") && value.options) {
      if (++branches > MAX_BRANCHES || when.length > 200) found.push({ value: overBudget(site), when, isRest: true });
      else for (const option of value.options) visit(option.get(), [...when, ...option.when], isList);
    } else if (!isList) found.push({ value, when });
    else if (is(value, "list")) {
      for (const item of value.items) visit(item, when, false);
      for (const gap of value.gaps) visit(gap, when, true);
    } else if (!isPrimitive(value)) {
      const rest = blame(value, site);
      found.push({ value: derived(rest, site), when: [...when, rest], isRest: true });
    }
  };
  visit(root, [], opensLists);
  return found;
}

export const possibleValues = (value: Value, site: Site) => possibilities(value, site, false);
export const possibleItems = (list: Value, site: Site) => possibilities(list, site, true);

/** A gap for an item that is only there under some conditions. */
export function optionalItem(item: Value, when: Unknown[], site: Site): Unknown {
  return oneOf(derived(when[0], site), [{ get: () => listOf(site, [item]), when }]);
}

/** One list of all that some lists may hold, each item once. Branches would otherwise double with each `filter`. */
export function flattened(lists: Value, site: Site): ListValue {
  const ways = new Map<Value, Unknown[][]>();
  const rest: Unknown[] = [];
  for (const { value, when, isRest } of possibleItems(lists, site)) {
    if (isRest && is(value, "unknown")) rest.push(derived(value, site, ...when));
    else append(ways, value, when);
  }
  const gaps = [...ways].map(([item, all]) => {
    const isAlways = all.some((when) => when.length === 0);
    return optionalItem(
      item,
      isAlways ? [] : [derived(all[0]?.[0], site, ...all.flatMap((when) => ["or", ...when]))],
      site,
    );
  });
  return listOf(site, [], [...gaps, ...rest]);
}
