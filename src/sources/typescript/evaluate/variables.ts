import type { CallExpression, Node, TSModuleDeclaration } from "oxc-parser";
import { importedBy, type Site } from "../modules/index.js";
import { type Binding, contains, isFunction, isRoutine, iteratedBy, lastName, listCalling } from "../syntax/index.js";
import {
  codeOf,
  derived,
  type Env,
  is,
  isText,
  lazySlot,
  listOf,
  objectOf,
  oneOf,
  orDefault,
  overBudget,
  type Slot,
  siteIn,
  unknown,
  type Value,
} from "../values/index.js";
import { asBundledBuilder } from "../zod/index.js";
import { changing, isCertain, type Run } from "./flow.js";
import { exportsOf, importValue } from "./imports.js";
import { concatenate, enumObject, expressionSlot, keyOf } from "./literals.js";
import { type WriteOrder, writesBefore } from "./order.js";
import { argumentsOf } from "./parameters.js";
import { applyChanges, type Change, changesOf, compiledEnum, enumCallAround } from "./writes.js";

const CONSTANTS = new Map<string, Value>([
  ["undefined", undefined],
  ["Infinity", Number.POSITIVE_INFINITY],
  ["NaN", Number.NaN],
]);

/** The value of `name` as seen from the node `at`. */
export function variable(name: string, at: Node, env: Env): Value {
  const site = siteIn(env, at);
  const binding = env.module.scopes.binding(name, at);
  if (!binding) {
    if (name === "exports") return exportsOf(env.evaluator.topLevel(env.module));
    return CONSTANTS.has(name) ? CONSTANTS.get(name) : { kind: "external", site, from: "", path: [name] };
  }
  let home = env;
  while (home.parent && !contains(home.owner, binding.scope)) home = home.parent;
  if (!env.evaluator.spend(binding.writes.length / 10)) return overBudget(site);
  const order = writesBefore(at, binding, env.module.scopes);
  const states = home.variables.get(binding) ?? new Map<string, Slot>();
  home.variables.set(binding, states);
  const compute = () => asBundledBuilder(binding, site) ?? valueAfter(order, binding, home);
  const key = `${order.certain}/${order.possible}`;
  const slot = states.get(key) ?? lazySlot(siteIn(env, binding.id), compute);
  states.set(key, slot);
  const value = slot.get();
  // A finding about a parameter or an import belongs where it is used.
  const isParameter =
    is(value, "unknown") && value.site.node.start === binding.id.start && value.site.module === env.module;
  return isParameter ||
    (is(value, "external") && (value.site.module === env.module || value.site.node.type === "Program"))
    ? { ...value, site }
    : value;
}

function valueAfter({ certain, possible }: WriteOrder, { id, scope, writes: all }: Binding, env: Env): Value {
  const writes = all.slice(0, possible);
  const assignments = writes.filter(({ keys }) => keys.length === 0);
  const isBare = id.parent?.type === "VariableDeclarator" && !id.parent.init && !loopOf(id);
  const only = assignments[0]?.node;
  // Bundlers declare a variable in one place and give it its only value in another, which may be inside a function.
  if (isBare && only?.type === "AssignmentExpression" && only.left.type === "Identifier" && assignments.length === 1) {
    const block = only.parent?.type === "ExpressionStatement" ? only.parent.parent : undefined;
    const made = compiledEnum(enumCallAround(only), env);
    if (made) return made;
    if (block?.parent && isRoutine(block.parent) && !contains(block.parent, scope)) {
      const later = writes.filter(({ keys, node }) => keys.length > 0 && node.start >= only.start);
      return applyChanges(env.evaluator.evaluate(only.right, env), changesOf(later, block, env), env);
    }
  }
  const cached = only && assignments.length === 1 ? cachedExpression(id, only) : undefined;
  if (cached) return env.evaluator.evaluate(cached, env);

  const unordered = new Set(writes.slice(certain).map(({ node }) => node));
  let value = isBare && only ? undefined : matched(id, env);
  let pending: Change[] = [];
  for (const change of changesOf(writes, scope, env)) {
    const { node } = change;
    const maybe = (run: Run) => ({ ...run, when: [...run.when, unknown(siteIn(env, node), undefined, [])] });
    const runs = unordered.has(node) ? change.runs.map(maybe) : change.runs;
    if (change.keys.length > 0) pending.push({ ...change, runs });
    else [value, pending] = [reassigned(applyChanges(value, pending, env), node, runs, id, env), []];
  }
  return applyChanges(value, pending, env);
}

function reassigned(earlier: Value, node: Node, runs: Run[], id: Node, env: Env): Value {
  const cause = {
    ...changing(node, runs, env, earlier),
    site: siteIn(env, id),
    reason: "is given another value at run time",
  };
  if (node.type !== "AssignmentExpression" || node.left.type !== "Identifier") return cause;
  const assigned = (run: Run) => env.evaluator.evaluate(node.right, run.env);
  const [only] = runs.length === 1 && isCertain(runs) ? runs : [];
  if (node.operator === "+=" && isText(earlier))
    return concatenate([earlier, only ? assigned(only) : cause], siteIn(env, node));
  if (node.operator !== "=") return cause;
  if (only) return assigned(only);
  const options = runs.map((run) => ({ get: () => assigned(run), when: isCertain([run]) ? [cause] : run.when }));
  const skipped = { ...cause, inputs: [() => options.flatMap(({ when }) => when)] };
  return oneOf(cause, [...options, { get: () => earlier, when: [skipped] }]);
}

/** `make()` in `let x = cache.get(key); if (!x) { x = make(); cache.set(key, x); }`: a hit gives what a miss does. */
function cachedExpression(id: Node, assignment: Node): Node | undefined {
  const isCall = (node: Node | null | undefined, method: string): node is CallExpression =>
    node?.type === "CallExpression" && lastName(node.callee) === method;
  const lookUp = id.parent?.type === "VariableDeclarator" ? id.parent.init : undefined;
  const block = assignment.parent?.parent;
  if (!isCall(lookUp, "get") || assignment.type !== "AssignmentExpression" || block?.type !== "BlockStatement")
    return undefined;
  const stores = (line: Node) =>
    line.type === "ExpressionStatement" &&
    isCall(line.expression, "set") &&
    lastName(line.expression.arguments[1] ?? line) === lastName(id);
  // With a literal key, calls with different arguments would all get the first one's value.
  const isKeyed = lookUp.arguments[0]?.type !== "Literal";
  return isKeyed && block.parent?.type === "IfStatement" && block.body.some(stores) ? assignment.right : undefined;
}

/** The value that a declared name, or a pattern around it, receives. */
function matched(pattern: Node, env: Env): Value {
  const { evaluator } = env;
  const [site, parent] = [siteIn(env, pattern), pattern.parent as Node];
  if (isFunction(parent) && parent.id !== pattern) {
    const index = parent.params.indexOf(pattern as (typeof parent.params)[number]);
    const position = parent.params[0]?.type === "Identifier" && parent.params[0].name === "this" ? index - 1 : index;
    if (env.owner !== parent) {
      const list = listCalling(parent);
      const given = list
        ? () => [position, evaluator.evaluate(list, env)]
        : argumentsOf(siteIn(env, parent), evaluator, pattern.type === "RestElement" ? undefined : position);
      return { ...unknown(site, "is a parameter", [given]), parameterOf: parent };
    }
    return pattern.type === "RestElement" ? listOf(site, env.args.slice(position)) : env.args[position];
  }
  switch (parent.type) {
    case "VariableDeclarator":
      if (parent.init) return compiledEnum(parent.init, env) ?? evaluator.evaluate(parent.init, env);
      return loopItem(loopOf(pattern), site, env);
    case "AssignmentPattern": {
      const value = matched(parent, env);
      const fallback = () => evaluator.evaluate(parent.right, env);
      if (evaluator.asCondition(value) === undefined) return fallback();
      return is(value, "unknown") ? orDefault(value, site, fallback) : value;
    }
    case "Property": {
      const key = keyOf(parent.key, parent.computed, env);
      return typeof key === "string" ? evaluator.member(matched(parent.parent as Node, env), key, site) : key;
    }
    case "ArrayPattern":
    case "ObjectPattern":
      return destructured(pattern, parent, env);
    case "RestElement":
    case "TSParameterProperty":
      return matched(parent, env);
    case "FunctionDeclaration":
    case "ClassDeclaration":
      return evaluator.evaluate(parent, env);
    case "TSEnumDeclaration":
      return enumObject(parent, env);
    case "TSModuleDeclaration":
      return namespaceObject(parent as TSModuleDeclaration, env);
    case "TSImportEqualsDeclaration": {
      const reference = parent.moduleReference;
      if (reference.type !== "TSExternalModuleReference") return evaluator.evaluate(reference, env);
      return importValue({ from: reference.expression.value, name: "*" }, site, evaluator);
    }
    default: {
      const imported = importedBy(parent);
      return imported ? importValue(imported, site, evaluator) : unknown(site);
    }
  }
}

function loopOf(pattern: Node): Node | undefined {
  const holder = pattern.parent?.parent?.parent;
  return holder?.type === "ForOfStatement" || holder?.type === "ForInStatement" ? holder : undefined;
}

function loopItem(loop: Node | undefined, site: Site, env: Env): Value {
  if (!loop) return unknown(site);
  return env.owner === loop
    ? env.args[0]
    : {
        ...unknown(site, undefined, [() => [loop.type, env.evaluator.evaluate(iteratedBy(loop) ?? loop, env)]]),
        parameterOf: loop,
      };
}

/** An element of an array pattern, or the `...rest` of either kind of pattern. */
function destructured(part: Node, pattern: Node, env: Env): Value {
  const [site, whole] = [siteIn(env, part), matched(pattern, env)];
  if (pattern.type === "ArrayPattern") {
    const index = (pattern.elements as (Node | null)[]).indexOf(part);
    if (part.type !== "RestElement") return env.evaluator.member(whole, String(index), site);
    if (is(whole, "list")) return listOf(site, whole.items.slice(index), whole.gaps);
  } else if (pattern.type === "ObjectPattern" && is(whole, "object")) {
    const rest = objectOf(site, whole.slots, whole.gaps);
    for (const member of pattern.properties) {
      if (member.type === "Property") rest.slots.delete(String(keyOf(member.key, member.computed, env)));
    }
    return rest;
  }
  return derived(whole, site, codeOf(pattern, env));
}

function namespaceObject(node: TSModuleDeclaration, env: Env): Value {
  const object = objectOf(siteIn(env, node));
  for (const { id } of env.module.scopes.bindingsIn(node.body ?? node))
    object.slots.set(id.name, expressionSlot(id, env));
  return object;
}
