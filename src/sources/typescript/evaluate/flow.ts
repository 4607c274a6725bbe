import type { Node, SwitchCase, SwitchStatement } from "oxc-parser";
import { memoize } from "../../../core/model/index.js";
import type { Site } from "../modules/index.js";
import { contains, enclosing, isFunction, isLoop, isRoutine, iteratedBy, lastName } from "../syntax/index.js";
import {
  childEnv,
  codeOf,
  derived,
  type Env,
  type Evaluator,
  type Input,
  is,
  isKnown,
  overBudget,
  possibleItems,
  siteIn,
  type Unknown,
  unknown,
  type Value,
} from "../values/index.js";
import { listMembers } from "./literals.js";

/** One time that a piece of code runs, if the conditions hold that are only decided at run time. */
export interface Run {
  env: Env;
  when: Unknown[];
}

/**
 * What the runs of a node are wanted for. A `write` only matters to code that goes on, so a `return` before it does
 * not count, and a `call` is what a `return` prevents. For `values`, every branch is taken. `exit` is for the jump itself.
 */
export type Purpose = "write" | "call" | "values" | "exit";

/** The value of a condition, with settings taken as unset if that is being assumed. */
export function condition(node: Node, env: Env): Value {
  return env.evaluator.asCondition(env.evaluator.evaluate(node, env));
}

/** The statements that a `switch` runs, up to its end. */
export function casesTaken({ discriminant, cases }: SwitchStatement, env: Env): Node[] | Unknown {
  const subject = condition(discriminant, env);
  const labels = cases.map(({ test }) => test && env.evaluator.evaluate(test, env));
  const cause = [subject, ...labels].find((value) => !isKnown(value));
  if (cause) return derived(cause, siteIn(env, discriminant), subject, ...labels);
  const start = labels.includes(subject) ? labels.indexOf(subject) : cases.findIndex(({ test }) => !test);
  const statements = start < 0 ? [] : cases.slice(start).flatMap(({ consequent }) => consequent);
  const end = statements.findIndex(leavesCase);
  return end < 0 ? statements : statements.slice(0, end + 1);
}

function leavesCase(line: Node | undefined): boolean {
  if (line?.type === "BlockStatement") return leavesCase(line.body.at(-1));
  return /^(?:Break|Continue|Return|Throw)/.test(line?.type ?? "");
}

/** Each time that `node` may run while `block` does: never, once, or once for each turn of a loop. */
export function runsOf(node: Node, block: Node, env: Env, purpose: Purpose = "write"): Run[] {
  const path: Node[] = [node];
  for (let outer = node; outer !== block; path.push(outer)) {
    if (!outer.parent || (purpose === "write" && isRoutine(outer)))
      return [{ env, when: [calledElsewhere(node, env)] }];
    outer = outer.parent;
  }
  const statement = path.findLast((one) => one !== block && one.type !== "BlockStatement") ?? node;
  let runs: Run[] = [{ env, when: [] }];
  for (let outer = path.pop(), inner = path.pop(); outer && inner; [outer, inner] = [inner, path.pop()]) {
    const step = { outer, inner, block, purpose };
    // Code that only may run is mostly the program's work at run time, so it is charged more.
    const cost = runs.reduce((sum, { when }) => sum + 1 + 10 * when.length, 0);
    if (!env.evaluator.spend(cost)) return [{ env, when: [overBudget(siteIn(env, node))] }];
    runs = runs.flatMap((run) => enter(step, run.env).map(({ env, when }) => ({ env, when: [...run.when, ...when] })));
    const cause =
      purpose === "write" && !env.evaluator.followsBranches ? runs.find(({ when }) => when[0])?.when[0] : undefined;
    if (cause) return [{ env, when: [derived(cause, cause.site, codeOf(statement, env))] }];
  }
  return runs;
}

/** The turns of a loop over `list`, as the arguments that its variable or callback gets. */
export function turnsOf(loop: Node, list: Node, env: Env): { args: Value[]; when: Unknown[] }[] {
  const [site, source] = [siteIn(env, list), env.evaluator.evaluate(list, env)];
  const items = possibleItems(
    loop.type === "ForInStatement" ? listMembers(source, site, env, (key) => key) : source,
    site,
  );
  if (!env.evaluator.spend(items.length)) return [{ args: [overBudget(site)], when: [overBudget(site)] }];
  const isWhole = is(source, "list") && source.gaps.length === 0 && source.items.length === items.length;
  const takesEntries = is(source, "list") && source.collection === "Map" && !loop.type.startsWith("For");
  return items.map(({ value, when }, index) => ({
    args:
      takesEntries && is(value, "list") ? value.items.toReversed() : [value, isWhole ? index : derived(source, site)],
    when,
  }));
}

/** Why what `node` writes is not known, given its runs. */
export function changing(node: Node, runs: readonly Run[], env: Env, ...others: Input[]): Unknown {
  const inputs = [() => runs.flatMap((run) => [codeOf(node, run.env), ...run.when]), ...others];
  const parameterOf = runs[0]?.when.find((cause) => cause.parameterOf)?.parameterOf;
  return { ...unknown(siteIn(env, node), "changes it at run time", inputs), parameterOf };
}

export const isCertain = (runs: readonly Run[]) => runs.every(({ when }) => when.length === 0);

const COLLECTION_METHODS = /^(?:get|set|add|has|push|delete|clear|find|filter|map|forEach|toString|log|error|close)$/;

/** The calls that reach a function as far as their own file says, and those of its name on an unknown receiver. */
export function likelyCalls(target: Site, evaluator: Evaluator): Site[] {
  return evaluator.graph.usage.callsOf(target).filter((call) => {
    if (!("callee" in call.node)) return false;
    const callee = evaluator.evaluate(call.node.callee, evaluator.topLevel(call.module));
    if (isKnown(callee)) return (is(callee, "closure") || is(callee, "class")) && callee.node === target.node;
    if (call.node.callee.type !== "MemberExpression") return true;
    const isForeign = is(callee, "external") || callee.isFromPackage;
    return !isForeign && !COLLECTION_METHODS.test(lastName(call.node.callee) ?? "");
  });
}

const reachInputs = memoize((_: Evaluator) => new Map<Node, Input[]>());

/** The condition of a node in a function that is not being followed: the guards around it, and around each call. */
export function calledElsewhere(node: Node, { evaluator, module }: Env): Unknown {
  const guards = () => {
    const runs = runsOf(node, module.program, evaluator.topLevel(module), "call");
    return [runs.length > 0, ...runs.flatMap(({ when }) => when)];
  };
  const callers = () => {
    const fn = enclosing(node, isRoutine);
    const calls = fn ? likelyCalls({ module, node: fn }, evaluator) : [];
    return calls.map((call) => calledElsewhere(call.node, evaluator.topLevel(call.module)));
  };
  // One list for each node, so that a digest notices when it comes round to it again.
  const known = reachInputs(evaluator);
  if (!known.has(node)) known.set(node, [guards, { kind: "distant", steps: 1, get: callers }]);
  return unknown({ module, node }, undefined, known.get(node));
}

interface Step {
  outer: Node;
  inner: Node;
  block: Node;
  purpose: Purpose;
}

/** The runs of `inner` in one run of `outer`, its parent. */
function enter(step: Step, env: Env): Run[] {
  const { outer, inner, block, purpose } = step;
  const always = [{ env, when: [] }];
  const list = outer === block ? undefined : iteratedBy(outer);
  if (list) return "body" in outer && inner === outer.body ? loopRuns(step, list, env) : always;
  if (purpose === "values") return always;
  const provided = (test: Node, wanted: boolean | "nullish"): Run[] => {
    const value = condition(test, env);
    if (!isKnown(value)) return [{ env, when: [derived(value, siteIn(env, test), wanted)] }];
    return (wanted === "nullish" ? value == null : Boolean(value) === wanted) ? always : [];
  };
  switch (outer.type) {
    case "IfStatement":
    case "ConditionalExpression":
      return inner === outer.test ? always : provided(outer.test, inner === outer.consequent);
    case "LogicalExpression":
      return inner === outer.left
        ? always
        : provided(outer.left, outer.operator === "??" ? "nullish" : outer.operator === "&&");
    case "SwitchCase":
      return caseRuns(outer, inner, env);
    case "BlockStatement":
      return purpose === "exit" ? always : unlessLeft(step, env);
    case "CatchClause":
    case "ForStatement":
    case "WhileStatement":
    case "DoWhileStatement": {
      const head = "test" in outer ? [outer.test, "update" in outer ? outer.update : null] : [];
      const inputs = [outer.type, ...head.map((part) => part && codeOf(part, env))];
      return outer === block ? always : [{ env, when: [unknown(siteIn(env, head[0] ?? outer), undefined, inputs)] }];
    }
    default:
      return always;
  }
}

function caseRuns(branch: Node, line: Node, env: Env): Run[] {
  const statement = branch.parent as SwitchStatement;
  const taken = casesTaken(statement, env);
  if (Array.isArray(taken)) return taken.includes(line) ? [{ env, when: [] }] : [];
  const fallsThrough = statement.cases.map((one) => one === branch || one.consequent.some(leavesCase));
  return [
    {
      env,
      when: [derived(taken, taken.site, statement.cases.indexOf(branch as SwitchCase), ...fallsThrough)],
    },
  ];
}

function loopRuns({ outer: loop, block, purpose }: Step, list: Node, env: Env): Run[] {
  const { scopes } = env.module;
  const returns = purpose === "call" && !isFunction(loop) ? scopes.returnsOf(enclosing(loop, isFunction) ?? block) : [];
  const stops = [...scopes.jumpsOf(loop), ...returns].filter(
    (jump) => jump.type !== "ContinueStatement" && contains(loop, jump),
  );
  if (purpose === "write" && !env.evaluator.followsBranches) {
    const source = env.evaluator.evaluate(list, env);
    const cause = is(source, "list") || is(source, "object") ? source.gaps[0] : source;
    if (!isKnown(cause)) return [{ env, when: [derived(cause, siteIn(env, list))] }];
  }
  const runs: Run[] = [];
  let unstopped: Unknown[] = [];
  for (const { args, when } of turnsOf(loop, list, env)) {
    const turn = { ...childEnv(env, loop, args), turn: runs.length };
    runs.push({ env: turn, when: [...when, ...unstopped] });
    const exits = purpose === "values" ? [] : stops.flatMap((jump) => runsOf(jump, loop, turn, "exit"));
    if (
      when.length === 0 &&
      exits.some((exit) => isCertain([exit])) &&
      scopes.jumpsOf(loop).every((jump) => stops.includes(jump))
    )
      break;
    const stopping = exits.map((exit) => avoided({ ...exit, when: [...exit.when, ...when] }, loop));
    if (stopping[0]) unstopped = [derived(stopping[0], stopping[0].site, ...stopping, ...unstopped)];
  }
  return runs;
}

/** A statement runs unless one before it in its block jumps out. */
function unlessLeft({ outer, inner, block, purpose }: Step, env: Env): Run[] {
  const { scopes } = env.module;
  const when: Unknown[] = [];
  for (let target = outer.parent; target && (target !== block || purpose === "call"); target = target.parent) {
    const jumps = isFunction(target) ? scopes.returnsOf(target) : isLoop(target) ? scopes.jumpsOf(target) : [];
    for (const jump of jumps) {
      if (jump.end > inner.start || jump.start < outer.start) continue;
      const exits = runsOf(jump, outer, env, "exit");
      if (exits.some((exit) => isCertain([exit]))) return [];
      for (const exit of exits) when.push(avoided(exit, jump));
    }
    if (isFunction(target) || target === block) break;
  }
  return [{ env, when }];
}

function avoided({ env, when }: Run, at: Node): Unknown {
  return derived(when[0], when[0]?.site ?? siteIn(env, at), "not", ...when);
}
