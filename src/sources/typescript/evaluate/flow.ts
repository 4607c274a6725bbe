import type { Node, SwitchStatement } from "oxc-parser";
import { consumerOf, contains, isFunction, lastName, unwrap } from "../syntax/index.js";
import {
  blame,
  childEnv,
  derived,
  type Env,
  is,
  isKnown,
  overBudget,
  siteIn,
  type Unknown,
  unknown,
  type Value,
} from "../values/index.js";

const ITERATORS = new Set(["forEach", "map", "flatMap"]);
/** What runs its parts once each, in order. */
const STRAIGHT =
  /^(?:Sequence|Assignment)Expression$|^VariableDeclarat|^Export|^(?:Block|Expression)Statement$|^SwitchStatement$/;

/** The value of a condition, with settings taken as unset if that is being assumed. */
export function condition(node: Node, env: Env): Value {
  return env.evaluator.asCondition(env.evaluator.evaluate(node, env));
}

/** The list that a loop, or the callback of `forEach` or `map`, goes through. */
export function iteratedBy(scope: Node): Node | undefined {
  if (scope.type === "ForOfStatement" || scope.type === "ForInStatement") return scope.right;
  const call = isFunction(scope) ? consumerOf(scope) : undefined;
  const callee = call?.type === "CallExpression" ? unwrap(call.callee) : undefined;
  return callee?.type === "MemberExpression" && ITERATORS.has(lastName(callee) ?? "") ? callee.object : undefined;
}

/** The statements that a `switch` runs, up to its end. */
export function casesTaken({ discriminant, cases }: SwitchStatement, env: Env): Node[] | Unknown {
  const subject = condition(discriminant, env);
  const labels = cases.map(({ test }) => test && env.evaluator.evaluate(test, env));
  const cause = [subject, ...labels].find((value) => !isKnown(value));
  if (cause) return derived(cause, siteIn(env, discriminant));
  const start = labels.includes(subject) ? labels.indexOf(subject) : cases.findIndex(({ test }) => !test);
  const statements = start < 0 ? [] : cases.slice(start).flatMap(({ consequent }) => consequent);
  const leaves = (line: Node | undefined): boolean =>
    line?.type === "BlockStatement" ? leaves(line.body.at(-1)) : /^(?:Break|Return|Throw)/.test(line?.type ?? "");
  const end = statements.findIndex(leaves);
  return end < 0 ? statements : statements.slice(0, end + 1);
}

/** Each time that `node` runs while `block` does: none, one, or one for each turn of a loop. Or why that is not known. */
export function runsOf(node: Node, block: Node, env: Env): Env[] | Unknown {
  const path: Node[] = [];
  for (let outer: Node | null | undefined = node; outer !== block; outer = outer.parent) {
    if (!outer) return changing(node, env);
    path.push(outer);
  }
  let runs = [env];
  for (let outer = path.pop(), inner = path.pop(); outer && inner; [outer, inner] = [inner, path.pop()]) {
    const next: Env[] = [];
    for (const run of runs) {
      const entered = env.evaluator.spend(1) ? enterPart(outer, inner, node, run) : overBudget(siteIn(env, node));
      if (!Array.isArray(entered)) return { ...changing(node, env), parameterOf: entered.parameterOf };
      for (const one of entered) next.push(one);
    }
    runs = next;
  }
  return runs;
}

export function changing(node: Node, env: Env): Unknown {
  return unknown(siteIn(env, node), "changes it at run time");
}

function enterPart(outer: Node, inner: Node, goal: Node, env: Env): Env[] | Unknown {
  const site = siteIn(env, outer);
  const when = (test: Node, wanted: boolean) => {
    const value = condition(test, env);
    return isKnown(value) ? (Boolean(value) === wanted ? [env] : []) : blame(value, site);
  };
  if (STRAIGHT.test(outer.type) || (outer.type === "CallExpression" && iteratedBy(inner))) return [env];
  if (outer.type === "IfStatement" && inner !== outer.test) return when(outer.test, inner === outer.consequent);
  if (outer.type === "LogicalExpression" && outer.operator === "&&" && inner === outer.right)
    return when(outer.left, true);
  if (outer.type === "SwitchCase" && outer.parent?.type === "SwitchStatement") {
    const taken = casesTaken(outer.parent, env);
    return Array.isArray(taken) ? (taken.some((line) => contains(line, goal)) ? [env] : []) : taken;
  }
  const list = iteratedBy(outer);
  if (!list || env.module.scopes.isCutShort(outer)) return unknown(site);
  const source = env.evaluator.evaluate(list, env);
  const items = itemsOf(source, outer);
  if (!items) return blame(source, site);
  return items.gaps[0] ?? items.values.map((item, index) => childEnv(env, outer, [item, index]));
}

function itemsOf(source: Value, loop: Node): { values: Value[]; gaps: Unknown[] } | undefined {
  if (loop.type !== "ForInStatement")
    return is(source, "list") ? { values: source.items, gaps: source.gaps } : undefined;
  return is(source, "object") ? { values: [...source.slots.keys()], gaps: source.gaps } : undefined;
}

/** Whether `node` is in a loop or a function inside `block`, and so may run before code that is written above it. */
export function mayRunEarlier(node: Node, block: Node): boolean {
  for (let outer = node.parent; outer && outer !== block; outer = outer.parent) {
    if (isFunction(outer) || /^(?:For|While|DoWhile|Class)/.test(outer.type)) return true;
  }
  return false;
}
