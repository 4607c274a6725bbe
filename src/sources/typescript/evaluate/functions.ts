import type { Node } from "oxc-parser";
import type { Site } from "../modules/index.js";
import { contains } from "../syntax/index.js";
import { type Closure, childEnv, derived, type Env, siteIn, truthOf, unknown, type Value } from "../values/index.js";
import { casesTaken, condition } from "./flow.js";

export function enter(closure: Closure, args: Value[], self?: Value): Env {
  const keepsThis = closure.node.type === "ArrowFunctionExpression" || self === undefined;
  return childEnv(closure.env, closure.node, args, keepsThis ? closure.env.self : self);
}

/** What a function returns. Only the way to its `return` is followed; variables are worked out when they are used. */
export function resultOf(closure: Closure, args: Value[], site: Site, self?: Value): Value {
  const { body, generator } = closure.node;
  if (!body || generator) return unknown(site);
  const env = enter(closure, args, self);
  return body.type === "BlockStatement" ? returned(body, env)?.value : env.evaluator.evaluate(body, env);
}

/** Nothing if the statement ends without returning. */
function returned(statement: Node | null, env: Env): { value: Value } | undefined {
  const { evaluator, module, owner } = env;
  const returns = module.scopes.returnsOf(owner);
  if (!statement || !returns.some((exit) => contains(statement, exit))) return undefined;
  const site = siteIn(env, statement);
  if (!evaluator.spend(returns.length)) return { value: unknown(site) };
  switch (statement.type) {
    case "ReturnStatement":
      return { value: statement.argument ? evaluator.evaluate(statement.argument, env) : undefined };
    case "BlockStatement":
      return firstReturned(statement.body, env);
    case "TryStatement":
      return returned(statement.block, env);
    case "IfStatement": {
      const test = condition(statement.test, env);
      const truth = truthOf(test);
      if (truth === undefined) return { value: derived(test, siteIn(env, statement.test)) };
      return returned(truth ? statement.consequent : statement.alternate, env);
    }
    case "SwitchStatement": {
      const taken = casesTaken(statement, env);
      return Array.isArray(taken) ? firstReturned(taken, env) : { value: taken };
    }
    default:
      return { value: unknown(site) };
  }
}

function firstReturned(statements: readonly Node[], env: Env): { value: Value } | undefined {
  for (const statement of statements) {
    const result = returned(statement, env);
    if (result) return result;
  }
  return undefined;
}
