import type { Site } from "../modules/index.js";
import {
  blame,
  derived,
  type Env,
  either,
  type Input,
  is,
  isKnown,
  isPrimitive,
  type ListValue,
  listOf,
  oneOf,
  overBudget,
  overOptions,
  truthOf,
  type Unknown,
  unknown,
  type Value,
} from "../values/index.js";
import { concatenate, extend, MAX_TEXT } from "./literals.js";

const TEXT_METHODS = new Set(
  [
    "trim trimStart trimEnd toLowerCase toUpperCase toString concat slice substring charAt at",
    "startsWith endsWith includes indexOf split replace replaceAll repeat normalize",
  ].flatMap((names) => names.split(" ")),
);
/** These leave a partly known text partly known. */
const TIDYING_METHODS = new Set(["trim", "trimStart", "trimEnd", "replace", "replaceAll"]);

export function textMethod(target: string | Unknown, name: string, args: Value[], site: Site, env: Env): Value {
  if (typeof target !== "string") {
    const tidied = target.partial && TIDYING_METHODS.has(name) && textMethod(target.partial, name, args, site, env);
    return typeof tidied === "string"
      ? { ...derived(target, site), site: target.site, partial: tidied }
      : derived(target, site);
  }
  const cause = args.find((arg) => !isPrimitive(arg) && !(is(arg, "regex") && isSimplePattern(arg.source)));
  if (cause || !TEXT_METHODS.has(name)) return derived(cause, site);
  const growth = name === "repeat" ? Number(args[0]) : name.startsWith("replace") ? String(args[1]).length : 1;
  const repeatsInput = /\$[`']/.test(String(args[1]));
  if (repeatsInput || target.length * growth > MAX_TEXT || !env.evaluator.spend(target.length / 100)) {
    return overBudget(site);
  }
  try {
    const real = args.map((arg) => (is(arg, "regex") ? new RegExp(arg.source, arg.flags) : arg));
    const result: Value | string[] = Reflect.apply(Reflect.get(String.prototype, name), target, real);
    return Array.isArray(result) ? listOf(site, result) : result;
  } catch {
    return unknown(site, "would throw");
  }
}

/** Without groups and with few repeats, as in `/\s+/g`, a pattern cannot backtrack far. */
function isSimplePattern(source: string): boolean {
  const operators = source.replace(/\\.|\[[^\]]*\]/g, "x");
  return !/\)[*+{?]/.test(operators) && operators.split("|").every((branch) => branch.split(/[*+{?]/).length <= 3);
}

export function numberMethod(target: number, name: string, [digits]: Value[], site: Site): Value {
  if (name === "toString" && digits === undefined) return String(target);
  const isFixed = name === "toFixed" && typeof digits === "number" && digits >= 0 && digits <= 20;
  return isFixed ? target.toFixed(digits) : unknown(site);
}

/** The same items in an order that is not known. */
function reordered(list: ListValue, site: Site, ...inputs: Input[]): ListValue {
  const gap = oneOf(unknown(site), [{ get: () => list, when: [] }]);
  return listOf(list.site, [], [{ ...gap, inputs: [list, ...inputs] }]);
}

export function listMethod(list: Value, name: string, args: Value[], site: Site, env: Env): Value {
  const ofOptions = (value: Value) =>
    overOptions(value, derived(value, site, name, ...args), (one) => {
      if (one == null) return one;
      return listMethod(
        is(one, "list") && is(list, "list") ? { ...one, collection: list.collection } : one,
        name,
        args,
        site,
        env,
      );
    });
  if (!is(list, "list")) return ofOptions(list);
  const { items, gaps } = list;
  const [first] = args;
  if (!env.evaluator.spend(items.length + 20 * gaps.length)) return overBudget(site);
  const indexOf = (index: number) => (gaps[0] ? derived(gaps[0], site, list) : index);
  // An item that is one of several is passed as each, so that its members stay together.
  const callOn = (item: Value, index: number): Value =>
    is(item, "unknown") && item.options
      ? overOptions(item, derived(item, site), (one) => callOn(one, index))
      : env.evaluator.call(first, [item, indexOf(index)], site);
  const flatten = (parts: Value[], holes: Unknown[]) => {
    const flat = listOf(site, [], holes);
    const asList = (part: Value): Value =>
      isKnown(part) ? (is(part, "list") ? part : listOf(site, [part])) : overOptions(part, blame(part, site), asList);
    for (const part of parts) extend(flat, asList(part), site, env);
    return flat;
  };
  const part = (index: number) => items.map((entry) => env.evaluator.member(entry, String(index), site));
  switch (list.collection === "Map" ? `Map.${name}` : name) {
    case "map":
      return listOf(site, items.map(callOn), gaps.map(ofOptions));
    case "flatMap":
      return flatten(items.map(callOn), gaps.map(ofOptions));
    case "flat":
      return flatten(items, gaps.map(ofOptions));
    case "concat":
      return flatten([list, ...args], []);
    case "values":
    case "Map.entries":
      return listOf(site, items, gaps);
    case "Map.keys":
    case "Map.values":
      return listOf(site, part(name === "keys" ? 0 : 1), gaps.map(ofOptions));
    case "Map.has":
    case "Map.get":
      if (gaps[0] || !isKnown(first)) return derived(gaps[0] ?? first, site);
      return name === "has" ? part(0).includes(first) : part(1)[part(0).indexOf(first)];
    case "filter": {
      const kept = listOf(site, [], gaps.map(ofOptions));
      for (const [index, item] of items.entries()) {
        const alone = listOf(site, [item]);
        const verdict = env.evaluator.asCondition(callOn(item, index));
        if (isKnown(verdict)) kept.items.push(...(verdict ? [item] : []));
        else if (is(item, "unknown") && item.options)
          kept.gaps.push(ofOptions(overOptions(item, item, (one) => listOf(site, [one]))));
        else
          kept.gaps.push(
            either(
              verdict,
              site,
              () => alone,
              () => undefined,
            ),
          );
      }
      return kept;
    }
    case "sort":
    case "toSorted":
      if (first === undefined && !gaps[0] && items.every(isPrimitive)) return listOf(site, items.toSorted());
      return reordered(list, site, first);
    case "reverse":
    case "toReversed":
      return listOf(site, items.toReversed(), gaps);
    default:
      return gaps[0] ? derived(gaps[0], site) : wholeListMethod(items, name, args, site, env);
  }
}

/** The methods whose answer depends on every item. */
function wholeListMethod(items: Value[], name: string, args: Value[], site: Site, env: Env): Value {
  const [first, second] = args;
  const cause = args.find((arg) => !isKnown(arg));
  if (cause) return derived(cause, site);
  switch (name) {
    case "join": {
      const parts = items.map((item) => item ?? "");
      return concatenate(parts, site, String(first ?? ","));
    }
    case "slice":
      return listOf(site, items.slice(Number(first ?? 0), second === undefined ? undefined : Number(second)));
    case "at":
      return items.at(Number(first));
    case "includes":
    case "has": {
      const cause = items.find((item) => !isKnown(item));
      return cause ? derived(cause, site) : items.includes(first);
    }
    case "some":
    case "every": {
      const answers = items.map((item, index) => env.evaluator.call(first, [item, index], site));
      const cause = answers.find((answer) => !isKnown(answer));
      return cause ? derived(cause, site) : answers[name](Boolean);
    }
    case "reduce":
      if (args.length < 2) return unknown(site);
      return items.reduce((total, item, index) => env.evaluator.call(first, [total, item, index], site), second);
    case "find":
      for (const item of items) {
        const answer = env.evaluator.call(first, [item], site);
        if (truthOf(answer) !== false) return isKnown(answer) ? item : derived(answer, site);
      }
      return undefined;
    default:
      return unknown(site);
  }
}
