import type { Site } from "../modules/index.js";
import {
  derived,
  type Env,
  is,
  isKnown,
  isPrimitive,
  type ListValue,
  listOf,
  overBudget,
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
    return typeof tidied === "string" ? { ...target, partial: tidied } : derived(target, site);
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

export function listMethod(list: ListValue, name: string, args: Value[], site: Site, env: Env): Value {
  const { items, gaps } = list;
  const [first] = args;
  if (!env.evaluator.spend(items.length)) return overBudget(site);
  const each = () => items.map((item, index) => env.evaluator.call(first, [item, index], site));
  const flatten = (parts: Value[], holes: Unknown[]) => {
    const flat = listOf(site, [], [...holes]);
    for (const part of parts) {
      if (is(part, "list") || !isKnown(part)) extend(flat, part, site, env);
      else flat.items.push(part);
    }
    return flat;
  };
  const mappedGaps = gaps.map((gap) => derived(gap, site));
  switch (name) {
    case "map":
      return listOf(site, each(), mappedGaps);
    case "flatMap":
      return flatten(each(), mappedGaps);
    case "flat":
      return flatten(items, gaps);
    case "concat":
      return flatten([list, ...args], []);
    case "values":
      return list;
    case "filter": {
      const answers = each().map((answer) => env.evaluator.asCondition(answer));
      const kept = items.filter((_, index) => truthOf(answers[index]) !== false);
      const cause = answers.find((answer) => !isKnown(answer));
      return cause ? { ...derived(cause, site), options: [listOf(site, kept, gaps)] } : listOf(site, kept, gaps);
    }
    default:
      return gaps[0] ?? wholeListMethod(items, name, args, site, env);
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
    case "has":
      return items.find((item) => !isKnown(item)) ?? items.includes(first);
    case "some":
    case "every": {
      const answers = items.map((item) => env.evaluator.call(first, [item], site));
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
    case "sort":
    case "toSorted":
      return first === undefined && items.every(isPrimitive)
        ? listOf(site, items.toSorted())
        : { ...unknown(site), options: [listOf(site, items)] };
    default:
      return unknown(site);
  }
}
