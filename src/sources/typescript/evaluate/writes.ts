import type { CallExpression, Node } from "oxc-parser";
import {
  consumerOf,
  contains,
  isFunction,
  isGetterTable,
  iteratedBy,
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
  oneOf,
  optionalItem,
  overBudget,
  overOptions,
  type Slot,
  siteIn,
  slotOf,
  type Value,
} from "../values/index.js";
import { changing, isCertain, type Run, runsOf } from "./flow.js";
import { assign, expressionSlot, extend, getterSlot, keyOf, listLiteral, objectLiteral } from "./literals.js";
import { listMethod } from "./methods.js";

/** Whether `node` is, or is part of, a statement that runs exactly once each time `block` does. */
export function runsOnceIn(node: Node, block: Node): boolean {
  let statement = node.parent;
  while (statement && /^(?:Sequence|Assignment)Expression$|^VariableDeclarat|^Export/.test(statement.type)) {
    statement = statement.parent;
  }
  const holder = statement?.type === "ExpressionStatement" ? statement.parent : statement;
  return holder === block || (isFunction(block) && holder === block.body);
}

/** A write that may happen takes far longer than one that does, and is mostly the program's work at run time. */
const UNCERTAIN_RUN_STEPS = 50;

/** A write and its runs. */
export interface Change extends Write {
  runs: Run[];
}

export function changesOf(writes: readonly Write[], block: Node, env: Env): Change[] {
  return writes
    .map((write) => ({ ...write, runs: runsOf(write.node, block, env) }))
    .filter(({ runs }) => runs.length > 0);
}

/** A value after some changes. One that may or may not happen leaves what it touches unknown. */
export function applyChanges(value: Value, changes: readonly Change[], env: Env): Value {
  const [first] = changes;
  if (!first) return value;
  if (is(value, "class")) {
    const assigned = applyChanges(objectOf(value.site), changes, env);
    return is(assigned, "object") ? { ...value, assigned } : assigned;
  }
  if (is(value, "unknown")) {
    const inputs = [value, () => changes.map(({ node, runs }) => changing(node, runs, env))];
    return overOptions(value, { ...value, inputs }, (option) => applyChanges(option, changes, env));
  }
  if (!isContainer(value)) return value;
  const cost = changes.reduce((sum, { runs }) => sum + runs.length * (isCertain(runs) ? 1 : UNCERTAIN_RUN_STEPS), 0);
  if (!env.evaluator.spend(cost + (is(value, "list") ? value.items.length : value.slots.size)))
    return overBudget(value.site);
  const root = copy(value);
  const copies = new Set<Value>([root]);
  for (const { node, keys, runs } of inRunningOrder(changes)) {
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
    const isDirect = depth === keys.length - 1;
    if (
      isDirect &&
      runs.every((run) => (run.when.length === 0 ? apply(node, target, run.env) : mayAdd(node, target, run)))
    )
      continue;
    const key = keys[depth];
    const earlier = key !== undefined && is(target, "object") ? target.slots.get(key) : undefined;
    const cause = changing(node, runs, env, () => [earlier?.get()]);
    if (key !== undefined && is(target, "object")) target.slots.set(key, slotOf(cause.site, cause));
    else target.gaps.push(cause);
  }
  return root;
}

/** One change for each run. The writes of one loop take turns: `if (a) list.push(x); else list.push(y)`. */
function inRunningOrder(changes: readonly Change[]): Change[] {
  const outermostLoop = ({ env }: Run, node: Node) => {
    let turn: Env | undefined;
    for (let at: Env | undefined = env; at && iteratedBy(at.owner) && contains(at.owner, node); at = at.parent)
      turn = at;
    return turn;
  };
  const timed = changes.flatMap((change) =>
    change.runs.map((run) => {
      const turn = outermostLoop(run, change.node);
      return { change: { ...change, runs: [run] }, start: (turn?.owner ?? change.node).start, turn: turn?.turn ?? 0 };
    }),
  );
  return timed.sort((a, b) => a.start - b.start || a.turn - b.turn).map(({ change }) => change);
}

const isContainer = (value: Value) => is(value, "object") || is(value, "list");

function copy(value: ObjectValue | ListValue): ObjectValue | ListValue {
  const gaps = [...value.gaps];
  return is(value, "list")
    ? { ...value, gaps, items: [...value.items] }
    : { ...value, gaps, slots: new Map(value.slots) };
}

/** Items or members that are added under a condition become a gap that holds them. */
function mayAdd(node: Node, target: ObjectValue | ListValue, run: Run): boolean {
  const site = siteIn(run.env, node);
  const added = is(target, "list") ? { ...target, items: [], gaps: [] } : objectOf(site);
  const isAddition =
    node.type === "CallExpression"
      ? /^(?:push|unshift|add|set|assign)$/.test(lastName(node.callee) ?? "")
      : node.type === "AssignmentExpression";
  if (!isAddition || !apply(node, added, run.env)) return false;
  if (is(target, "list") && is(added, "list") && target.collection === "Map") {
    const mapKey = (entry: Value) => run.env.evaluator.member(entry, "0", site);
    const mayBeReplaced = (entry: Value) =>
      added.gaps.length > 0 || added.items.some((one) => mapKey(one) === mapKey(entry));
    target.gaps.push(...target.items.filter(mayBeReplaced).map((entry) => optionalItem(entry, run.when, site)));
    target.items = target.items.filter((entry) => !mayBeReplaced(entry));
  }
  if (is(target, "object") && is(added, "object")) {
    const replaced = [...added.slots.keys()].filter((key) => target.slots.has(key));
    for (const key of replaced) {
      const options = [added, target].map(({ slots }) => ({ get: (slots.get(key) as Slot).get, when: run.when }));
      target.slots.set(key, slotOf(site, oneOf(changing(node, [run], run.env), options)));
      added.slots.delete(key);
    }
    if (added.slots.size + added.gaps.length === 0) return true;
  }
  target.gaps.push(oneOf(changing(node, [run], run.env), [{ get: () => added, when: run.when }]));
  return true;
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
  if (is(target, "list")) return applyListCall(name, listLiteral(node.arguments, site, env), target, env);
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

function applyListCall(name: string | undefined, args: ListValue, target: ListValue, env: Env): boolean {
  const { site } = args;
  if (name === "push" || name === "add" || name === "set") {
    extend(target, name === "set" ? listOf(site, [args]) : args, site, env);
  } else if (name === "unshift") {
    extend(args, target, site, env);
    Object.assign(target, { items: args.items, gaps: args.gaps });
  } else if (name === "sort" || name === "reverse") {
    const sorted = listMethod({ ...target }, name, args.items, site, env);
    if (!is(sorted, "list")) return false;
    Object.assign(target, { items: sorted.items, gaps: sorted.gaps });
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
