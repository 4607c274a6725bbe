import type { CallExpression, Node } from "oxc-parser";
import {
  consumerOf,
  isFunction,
  isGetterTable,
  keyName,
  lastName,
  memberChain,
  unwrap,
  type Write,
} from "../syntax/index.js";
import {
  type Env,
  is,
  type ListValue,
  listOf,
  type ObjectValue,
  objectOf,
  overBudget,
  type Slot,
  siteIn,
  slotOf,
  type Unknown,
  type Value,
} from "../values/index.js";
import { changing, runsOf } from "./flow.js";
import { assign, expressionSlot, extend, getterSlot, keyOf, listLiteral, objectLiteral } from "./literals.js";

/** Whether `node` is, or is part of, a statement that runs exactly once each time `block` does. */
export function runsOnceIn(node: Node, block: Node): boolean {
  let statement = node.parent;
  while (statement && /^(?:Sequence|Assignment)Expression$|^VariableDeclarat|^Export/.test(statement.type)) {
    statement = statement.parent;
  }
  const holder = statement?.type === "ExpressionStatement" ? statement.parent : statement;
  return holder === block || (isFunction(block) && holder === block.body);
}

/**
 * A value after the code in `block` that changes it. A write that may or may not happen leaves what it touches unknown.
 */
export function applyWrites(value: Value, writes: readonly Write[], block: Node, env: Env): Value {
  if (writes.length === 0 || !isContainer(value)) return value;
  if (!env.evaluator.spend(writes.length + (is(value, "list") ? value.items.length : value.slots.size)))
    return overBudget(value.site);
  const root = copy(value);
  const copies = new Set<Value>([root]);
  for (const { node, keys } of writes) {
    const runs = runsOf(node, block, env);
    if (Array.isArray(runs) && runs.length === 0) continue;
    let [target, depth] = [root, 0];
    for (; depth < keys.length - 1; depth++) {
      const key = keys[depth];
      const slot = key !== undefined && is(target, "object") ? target.slots.get(key) : undefined;
      const child = slot?.get();
      if (key === undefined || !slot || !is(target, "object") || !isContainer(child)) break;
      const own = copies.has(child) ? child : copy(child);
      copies.add(own);
      target.slots.set(key, slotOf(slot.site, own));
      target = own;
    }
    if (depth === keys.length - 1 && Array.isArray(runs) && runs.every((run) => apply(node, target, run))) continue;
    const cause = withPushedItems(node, Array.isArray(runs) ? changing(node, env) : runs, env);
    const key = keys[depth];
    if (key !== undefined && is(target, "object")) target.slots.set(key, slotOf(cause.site, cause));
    else target.gaps.push(cause);
  }
  return root;
}

const isContainer = (value: Value) => is(value, "object") || is(value, "list");

function copy(value: ObjectValue | ListValue): ObjectValue | ListValue {
  const gaps = [...value.gaps];
  return is(value, "list") ? listOf(value.site, [...value.items], gaps) : objectOf(value.site, value.slots, gaps);
}

function withPushedItems(node: Node, cause: Unknown, env: Env): Unknown {
  const isPush = node.type === "CallExpression" && lastName(node.callee) === "push";
  return isPush ? { ...cause, options: [listLiteral(node.arguments, cause.site, env)] } : cause;
}

function apply(node: Node, target: ObjectValue | ListValue, env: Env): boolean {
  if (node.type === "CallExpression") return applyCall(node, target, env);
  const isAssignment = node.type === "AssignmentExpression" && node.operator === "=";
  const member = isAssignment ? unwrap(node.left) : node.type === "UnaryExpression" ? unwrap(node.argument) : undefined;
  const key = member?.type === "MemberExpression" ? keyOf(member.property, member.computed, env) : undefined;
  if (typeof key !== "string" || !is(target, "object")) return false;
  if (isAssignment) target.slots.set(key, expressionSlot(node.right, env));
  else target.slots.delete(key);
  return true;
}

function applyCall(node: CallExpression, target: ObjectValue | ListValue, env: Env): boolean {
  const [name, site] = [lastName(node.callee), siteIn(env, node)];
  const [first, second, third] = node.arguments;
  if (is(target, "list")) {
    if (name === "push") extend(target, listLiteral(node.arguments, site, env), site, env);
    return name === "push";
  }
  if (name === "assign" || name === "__exportStar") {
    const sources = name === "assign" ? node.arguments.slice(1) : [first as Node];
    for (const source of sources) assign(target, env.evaluator.evaluate(source, env), siteIn(env, source), env);
  } else if (name === "defineProperty" && second?.type === "Literal" && third?.type === "ObjectExpression") {
    target.slots.set(String(second.value), describedSlot(objectLiteral(third, env), env));
  } else if (second?.type === "ObjectExpression" && isGetterTable(second)) {
    for (const [key, getter] of objectLiteral(second, env).slots) target.slots.set(key, getterSlot(getter, env));
  } else return false;
  return true;
}

/** The member that a property descriptor defines. */
export function describedSlot({ slots, site }: ObjectValue, env: Env): Slot {
  const getter = slots.get("get");
  return getter ? getterSlot(getter, env) : (slots.get("value") ?? slotOf(site, undefined));
}

/**
 * An enum as compilers write it: `(function (E) { E["A"] = "a"; E[E["B"] = 1] = "B"; })(E || (E = {}))`.
 * Nothing if the call is anything else.
 */
export function compiledEnum(call: Node | null | undefined, env: Env): ObjectValue | undefined {
  if (call?.type !== "CallExpression" || call.arguments[0]?.type === "Identifier") return undefined;
  const fn = unwrap(call.callee);
  if (!isFunction(fn) || fn.params.length !== 1 || fn.params[0]?.type !== "Identifier") return undefined;
  const object = objectOf(siteIn(env, call));
  for (const { node } of env.module.scopes.binding(fn.params[0].name, fn)?.writes ?? []) {
    if (node.type !== "AssignmentExpression" || node.left.type !== "MemberExpression") return undefined;
    const key = keyName(node.left.property, node.left.computed);
    if (key !== undefined && memberChain(node.left).keys.length === 1) {
      object.slots.set(key, expressionSlot(node.right, env));
    }
  }
  return object.slots.size > 0 ? object : undefined;
}

/** The call around the `E = {}` of a compiled enum. */
export function enumCallAround(assignment: Node): Node | undefined {
  let outer = consumerOf(assignment);
  while (outer?.type === "LogicalExpression" || outer?.type === "AssignmentExpression") outer = consumerOf(outer);
  return outer;
}
