import type { Node, TSModuleDeclaration } from "oxc-parser";
import { importedBy, type Site } from "../modules/index.js";
import { type Binding, contains, enclosing, isFunction, type Write } from "../syntax/index.js";
import {
  derived,
  type Env,
  is,
  isText,
  lazySlot,
  listOf,
  objectOf,
  overBudget,
  siteIn,
  type Unknown,
  unknown,
  type Value,
} from "../values/index.js";
import { asBundledBuilder } from "../zod/index.js";
import { mayRunEarlier, runsOf } from "./flow.js";
import { exportsOf, importValue } from "./imports.js";
import { concatenate, enumObject, expressionSlot, keyOf } from "./literals.js";
import { applyWrites, compiledEnum, enumCallAround } from "./writes.js";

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
  const count = writesBefore(at, binding);
  const states = home.variables.get(binding) ?? [];
  home.variables.set(binding, states);
  const compute = () => asBundledBuilder(binding, site) ?? valueAfter(binding.writes.slice(0, count), binding, home);
  const slot = states[count] ?? lazySlot(siteIn(env, binding.id), compute);
  states[count] = slot;
  const value = slot.get();
  // A finding about a parameter or an import belongs where it is used.
  const isOpaque = is(value, "external") || (is(value, "unknown") && value.site.node.start === binding.id.start);
  return isOpaque && value.site.module === env.module ? { ...value, site } : value;
}

/** How many of a variable's writes count at `at`. A function or an importer is taken to come after them all. */
function writesBefore(at: Node, { id, scope, writes }: Binding): number {
  if (writes.length === 0 || at === id || at.parent?.type === "ExportSpecifier") return writes.length;
  const reader = enclosing(at, isFunction);
  if (reader && !contains(reader, scope)) return writes.length;
  return writes.findLastIndex(({ node }) => node.end <= at.start || mayRunEarlier(node, scope)) + 1;
}

function valueAfter(writes: readonly Write[], { id, scope }: Binding, env: Env): Value {
  const assignments = writes.filter(({ keys }) => keys.length === 0).map(({ node }) => node);
  const changesAfter = (node: Node) =>
    writes.filter((write) => write.keys.length > 0 && write.node.start >= node.start);
  const isBare = id.parent?.type === "VariableDeclarator" && !id.parent.init && !loopOf(id);
  const [only] = assignments;
  // Bundlers declare a variable in one place and give it its only value in another, which may be inside a function.
  if (isBare && only?.type === "AssignmentExpression" && only.left.type === "Identifier" && assignments.length === 1) {
    const block = only.parent?.type === "ExpressionStatement" ? only.parent.parent : undefined;
    const made = compiledEnum(enumCallAround(only), env);
    if (made) return made;
    if (block && isFunction(block.parent)) {
      return applyWrites(env.evaluator.evaluate(only.right, env), changesAfter(only), block, env);
    }
  }
  let [value, since]: [Value, Node] = [isBare && only ? undefined : matched(id, env), scope];
  for (const node of assignments) {
    const runs = runsOf(node, scope, env);
    if (Array.isArray(runs) && runs.length === 0) continue;
    const run = Array.isArray(runs) && runs.length === 1 ? runs[0] : undefined;
    const isPlain = node.type === "AssignmentExpression" && node.left.type === "Identifier";
    if (isPlain && run && node.operator === "=") value = env.evaluator.evaluate(node.right, run);
    else if (isPlain && node.operator === "+=" && isText(value)) {
      const added = run ? env.evaluator.evaluate(node.right, run) : reassigned(id, runs, env);
      value = concatenate([value, added], siteIn(env, node));
    } else value = reassigned(id, runs, env);
    since = node;
  }
  return applyWrites(value, changesAfter(since), scope, env);
}

function reassigned(id: Node, runs: Env[] | Unknown, env: Env): Unknown {
  const parameterOf = Array.isArray(runs) ? undefined : runs.parameterOf;
  return { ...unknown(siteIn(env, id), "is given another value at run time"), parameterOf };
}

/** The value that a declared name, or a pattern around it, receives. */
function matched(pattern: Node, env: Env): Value {
  const { evaluator } = env;
  const [site, parent] = [siteIn(env, pattern), pattern.parent as Node];
  if (isFunction(parent) && parent.id !== pattern) {
    if (env.owner !== parent) return { ...unknown(site, "is a parameter"), parameterOf: parent };
    const index = parent.params.indexOf(pattern as (typeof parent.params)[number]);
    const position = parent.params[0]?.type === "Identifier" && parent.params[0].name === "this" ? index - 1 : index;
    return pattern.type === "RestElement" ? listOf(site, env.args.slice(position)) : env.args[position];
  }
  switch (parent.type) {
    case "VariableDeclarator":
      if (parent.init) return compiledEnum(parent.init, env) ?? evaluator.evaluate(parent.init, env);
      return loopItem(loopOf(pattern), site, env);
    case "AssignmentPattern": {
      const value = matched(parent, env);
      return evaluator.asCondition(value) === undefined ? evaluator.evaluate(parent.right, env) : value;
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
  return env.owner === loop ? env.args[0] : { ...unknown(site), parameterOf: loop };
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
  return derived(whole, site);
}

function namespaceObject(node: TSModuleDeclaration, env: Env): Value {
  const object = objectOf(siteIn(env, node));
  for (const { id } of env.module.scopes.bindingsIn(node.body ?? node))
    object.slots.set(id.name, expressionSlot(id, env));
  return object;
}
