import type { Class, Node } from "oxc-parser";
import { memoize } from "../../../core/model/index.js";
import type { Site } from "../modules/index.js";
import { contains, enclosing, keyName, lastName, nameOf, type Write } from "../syntax/index.js";
import {
  type ClassValue,
  childEnv,
  type Env,
  is,
  type ObjectValue,
  objectOf,
  overBudget,
  type Slot,
  siteIn,
  slotOf,
  unknown,
  type Value,
} from "../values/index.js";
import { calledElsewhere, changing, isCertain, type Run, runsOf } from "./flow.js";
import { assign, expressionSlot, getterSlot, listLiteral, objectLiteral } from "./literals.js";
import { argumentsOf } from "./parameters.js";
import { applyChanges, describedSlot } from "./writes.js";

const MAX_ANCESTORS = 20;
const staticsByClass = new WeakMap<ClassValue, ObjectValue>();

/** The class itself, then each that it extends, as far as they are part of the project. */
export function inheritanceChain(value: ClassValue): { classes: ClassValue[]; base: Value } {
  const classes: ClassValue[] = [];
  let base: Value = value;
  while (is(base, "class") && classes.length < MAX_ANCESTORS) {
    classes.push(base);
    const { node, env }: ClassValue = base;
    base = node.superClass ? env.evaluator.evaluate(node.superClass, env) : undefined;
  }
  return { classes, base };
}

export function staticsOf(value: ClassValue): ObjectValue {
  const known = staticsByClass.get(value);
  if (known) return known;
  const statics = objectOf(value.site, [], [unknown(value.site, undefined, [])]);
  staticsByClass.set(value, statics);
  for (const ancestor of inheritanceChain(value).classes.reverse()) {
    statics.slots.set("name", slotOf(ancestor.site, nameOf(ancestor.node)));
    addMembers(statics, ancestor, memberEnv(statics, ancestor), "static");
    for (const [key, slot] of ancestor.assigned?.slots ?? []) statics.slots.set(key, slot);
  }
  return statics;
}

/** An object as its constructor leaves it. Without `args`, the constructor's parameters are not known. */
export function instantiate(value: ClassValue, args: Value[] | undefined, site: Site): ObjectValue {
  const { classes, base } = inheritanceChain(value);
  const instance = { ...objectOf(site), instanceOf: value, base };
  const later: { write: Write; env: Env }[] = [];
  construct(instance, classes, args, later);
  // Methods write last, after the fields of every subclass.
  for (const { write, env } of later) {
    // Left to itself, an instance stays as its constructor made it.
    const slot = write.keys[0] === undefined ? undefined : instance.slots.get(write.keys[0]);
    if (write.keys[0] === undefined || (env.evaluator.assumesDefaults && slot)) continue;
    setField(instance, write, [{ env, when: [calledElsewhere(write.node, env)] }], env);
  }
  return instance;
}

/** The call of the constructor of `node` that made an instance. */
export const constructorCalls = memoize((_instance: ObjectValue) => new Map<Node, Env>());

/** `super` is filled in once the inherited members are there. */
function memberEnv(target: ObjectValue, { env, node, site }: ClassValue): Env {
  return { ...childEnv(env, node, [], target), inherited: { ...objectOf(site), base: target.base } };
}

function construct(
  instance: ObjectValue,
  [value, ...ancestors]: ClassValue[],
  args: Value[] | undefined,
  later: { write: Write; env: Env }[],
): void {
  if (!value) return;
  const fn = constructorOf(value.node);
  const outer = memberEnv(instance, value);
  const env = fn && args ? childEnv(outer, fn, args) : outer;
  constructorCalls(instance).set(value.node, env);
  const statements =
    fn?.body?.body.flatMap((line) => (line.type === "ExpressionStatement" ? line.expression : [])) ?? [];
  const superCall = statements.find((call) => call.type === "CallExpression" && call.callee.type === "Super");
  const passed = superCall?.type === "CallExpression" ? listLiteral(superCall.arguments, value.site, env) : undefined;
  construct(instance, ancestors, passed ? (passed.gaps[0] ? undefined : passed.items) : args, later);
  // A framework's base class takes the tool's definition: `super({ name, description, schema })`.
  if (ancestors.length === 0 && passed && is(passed.items[0], "object"))
    assign(instance, passed.items[0], value.site, env);
  addMembers(instance, value, outer, args && !instance.base ? "constructed" : "any instance");

  for (const parameter of fn?.params ?? []) {
    if (parameter.type !== "TSParameterProperty") continue;
    const id = parameter.parameter.type === "AssignmentPattern" ? parameter.parameter.left : parameter.parameter;
    if (id.type === "Identifier") instance.slots.set(id.name, expressionSlot(id, env));
  }
  for (const statement of statements) addCompiledField(instance, statement, env);
  const writes = env.module.scopes.freeWrites(value.node).filter(({ node }) => !enclosing(node, isStatic));
  const isInConstructor = ({ node }: Write) => fn !== undefined && contains(fn, node);
  for (const write of writes.filter(isInConstructor))
    setField(instance, write, runsOf(write.node, fn as Node, env), env);
  for (const write of writes.filter((one) => !isInConstructor(one))) later.push({ write, env: outer });
}

const isStatic = (node: Node): node is Node => node.type === "StaticBlock" || ("static" in node && node.static);

function setField(instance: ObjectValue, { node, keys }: Write, runs: Run[], env: Env): void {
  const [[key], run, site] = [keys, runs.at(-1), siteIn(env, node)];
  if (!run) return;
  const earlier = instance.slots.get(key ?? "");
  const isPlain = keys.length === 1 && node.type === "AssignmentExpression" && node.operator === "=";
  if (key === undefined) {
    const changed = applyChanges(instance, [{ node, keys, runs }], env);
    if (is(changed, "object")) Object.assign(instance, changed);
  } else if (!env.evaluator.spend(instance.slots.size / 10)) instance.slots.set(key, slotOf(site, overBudget(site)));
  else if (isPlain && isCertain(runs)) {
    // The right side sees the members as they were, as in `this.name = fields.name ?? this.name`.
    const before = { ...instance, slots: new Map(instance.slots), gaps: [unknown(site, undefined, [])] };
    instance.slots.set(key, expressionSlot(node.right, childEnv(run.env, node, [], before)));
  } else
    instance.slots.set(
      key,
      slotOf(
        site,
        changing(node, runs, env, () => [earlier?.get()]),
      ),
    );
}

export function constructorOf({ body }: Class) {
  for (const member of body.body) {
    if (member.type === "MethodDefinition" && member.kind === "constructor" && member.value.body) return member.value;
  }
  return undefined;
}

/** A field with no value is `undefined` on an instance whose construction was followed, and otherwise not known. */
function addMembers(
  target: ObjectValue,
  { node }: ClassValue,
  env: Env,
  of: "static" | "constructed" | "any instance",
): void {
  if (is(env.inherited, "object")) env.inherited.slots = new Map(target.slots);
  for (const member of node.body.body) {
    if (member.type === "StaticBlock" && of === "static") {
      for (const write of env.module.scopes.freeWrites(node)) {
        if (contains(member, write.node)) setField(target, write, runsOf(write.node, member, env), env);
      }
    }
    if (!("key" in member) || member.static !== (of === "static")) continue;
    const [key, site] = [keyName(member.key, member.computed), siteIn(env, member)];
    if (key === undefined || ("kind" in member && (member.kind === "set" || member.kind === "constructor"))) continue;
    if (member.value) {
      const slot =
        member.type === "PropertyDefinition" && !usesThis(member, env)
          ? sharedSlot(member.value, env)
          : expressionSlot(member.value, env);
      target.slots.set(key, "kind" in member && member.kind === "get" ? getterSlot(slot, env) : slot);
    } else if (!target.slots.has(key)) {
      const unset = { ...unknown(site, undefined, [argumentsOf(siteIn(env, node), env.evaluator)]), parameterOf: node };
      target.slots.set(key, slotOf(site, of === "constructed" && member.decorators.length === 0 ? undefined : unset));
    }
  }
}

const usesThis = ({ start, end }: Node, { module }: Env) =>
  /\b(?:this|super)\b/.test(module.file.text.slice(start, end));

const sharedSlots = memoize((_: Env) => new Map<Node, Slot>());

/** A field that is the same on every instance is evaluated once, since its schema is slow to build. */
function sharedSlot(value: Node, env: Env): Slot {
  const slots = sharedSlots(env.parent ?? env);
  if (!slots.has(value)) slots.set(value, expressionSlot(value, env));
  return slots.get(value) as Slot;
}

/** A field for older runtimes: `Object.defineProperty(this, "a", { value })` or `__publicField(this, "a", value)`. */
function addCompiledField(instance: ObjectValue, call: Node, env: Env): void {
  if (call.type !== "CallExpression") return;
  const [target, key, value] = call.arguments;
  if (target?.type !== "ThisExpression" || key?.type !== "Literal" || !value) return;
  const isDescribed = lastName(call.callee) === "defineProperty" && value.type === "ObjectExpression";
  const slot = isDescribed ? describedSlot(objectLiteral(value, env), env) : expressionSlot(value, env);
  instance.slots.set(String(key.value), slot);
}
