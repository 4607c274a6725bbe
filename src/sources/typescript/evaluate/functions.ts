import type { Node } from "oxc-parser";
import type { Site } from "../modules/index.js";
import { contains } from "../syntax/index.js";
import {
  type Closure,
  childEnv,
  codeOf,
  derived,
  type Env,
  either,
  isKnown,
  lazySlot,
  overBudget,
  siteIn,
  type Unknown,
  unknown,
  type Value,
} from "../values/index.js";
import { casesTaken, condition, turnsOf } from "./flow.js";

export function enter(closure: Closure, args: Value[], self?: Value): Env {
  const keepsThis = closure.node.type === "ArrowFunctionExpression" || self === undefined;
  return childEnv(closure.env, closure.node, args, keepsThis ? closure.env.self : self);
}

/** What a function returns. Only the way to its `return` is followed; variables are worked out when they are used. */
export function resultOf(closure: Closure, args: Value[], site: Site, self?: Value): Value {
  const { body, generator } = closure.node;
  if (!body || generator) return unknown(site, undefined, [closure, ...args]);
  const env = enter(closure, args, self);
  return body.type === "BlockStatement" ? returned(body, env, env, () => undefined) : env.evaluator.evaluate(body, env);
}

/** What a call returns from `statement` on. `next` is what it returns if the statement ends without returning. */
function returned(statement: Node | null, env: Env, call: Env, next: () => Value): Value {
  const { evaluator, module } = env;
  const returns = module.scopes.returnsOf(call.owner);
  const mayReturn = (node: Node) => returns.some((exit) => contains(node, exit));
  if (!statement || !mayReturn(statement)) return next();
  const site = siteIn(env, statement);
  if (!evaluator.spend(returns.length)) return overBudget(site);
  const inTurn = (steps: [Node, Env][]) =>
    steps.reduceRight((after, [step, at]) => lazySlot(site, () => returned(step, at, call, after)).get, next)();
  const each = (statements: Node[]) => inTurn(statements.filter(mayReturn).map((line) => [line, env]));
  const unfollowed = (cause?: Unknown) => ({
    ...(cause ?? unknown(site)),
    inputs: [codeOf(statement, env), () => [next()]],
  });
  switch (statement.type) {
    case "ReturnStatement":
      return statement.argument ? evaluator.evaluate(statement.argument, env) : undefined;
    case "BlockStatement":
      return each(statement.body);
    case "TryStatement":
      return returned(statement.block, env, call, next);
    case "IfStatement": {
      const test = condition(statement.test, env);
      const branch = (node: Node | null) => () => returned(node, env, call, next);
      const [ifTrue, ifFalse] = [branch(statement.consequent), branch(statement.alternate)];
      return isKnown(test) ? (test ? ifTrue : ifFalse)() : either(test, siteIn(env, statement.test), ifTrue, ifFalse);
    }
    case "SwitchStatement": {
      const taken = casesTaken(statement, env);
      return Array.isArray(taken) ? each(taken) : unfollowed(taken);
    }
    case "ForOfStatement": {
      const turns = turnsOf(statement, statement.right, env);
      const [cause] = turns.flatMap(({ when }) => when);
      if (cause || module.scopes.jumpsOf(statement).length > 0) return unfollowed(cause && derived(cause, site));
      return inTurn(turns.map(({ args }) => [statement.body, childEnv(env, statement, args)]));
    }
    default:
      return unfollowed();
  }
}
