import type { Class, Node } from "oxc-parser";
import type { Site } from "../modules/index.js";
import { contains, keyName, lastName } from "../syntax/index.js";
import {
  type ClassValue,
  childEnv,
  type Env,
  is,
  type ObjectValue,
  objectOf,
  overBudget,
  siteIn,
  slotOf,
  unknown,
  type Value,
} from "../values/index.js";
import { changing, runsOf } from "./flow.js";
import { assign, expressionSlot, getterSlot, listLiteral, objectLiteral } from "./literals.js";
import { describedSlot } from "./writes.js";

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
  const statics = objectOf(value.site, [], [unknown(value.site)]);
  staticsByClass.set(value, statics);
  for (const ancestor of inheritanceChain(value).classes.reverse()) addMembers(statics, ancestor, true);
  return statics;
}

/** An object as its constructor leaves it. Without `args`, the constructor's parameters are not known. */
export function instantiate(value: ClassValue, args: Value[] | undefined, site: Site): ObjectValue {
  const instance = objectOf(site);
  construct(instance, inheritanceChain(value).classes, args);
  return instance;
}

function construct(instance: ObjectValue, [value, ...ancestors]: ClassValue[], args: Value[] | undefined): void {
  if (!value) return;
  const fn = constructorOf(value.node);
  const outer = childEnv(value.env, value.node, [], instance);
  const env = fn && args ? childEnv(outer, fn, args) : outer;
  const statements =
    fn?.body?.body.flatMap((line) => (line.type === "ExpressionStatement" ? line.expression : [])) ?? [];
  const superCall = statements.find((call) => call.type === "CallExpression" && call.callee.type === "Super");
  const passed = superCall?.type === "CallExpression" ? listLiteral(superCall.arguments, value.site, env) : undefined;
  const superArgs = passed ? passed.items : args;
  construct(instance, ancestors, superArgs);
  // A framework's base class takes the tool's definition: `super({ name, description, schema })`.
  if (ancestors.length === 0 && passed && is(passed.items[0], "object"))
    assign(instance, passed.items[0], value.site, env);
  addMembers(instance, value, false);

  for (const parameter of fn?.params ?? []) {
    if (parameter.type !== "TSParameterProperty") continue;
    const id = parameter.parameter.type === "AssignmentPattern" ? parameter.parameter.left : parameter.parameter;
    if (id.type === "Identifier") instance.slots.set(id.name, expressionSlot(id, env));
  }
  for (const statement of statements) addCompiledField(instance, statement, env);
  for (const { node, keys } of env.module.scopes.freeWrites(value.node)) {
    const [key] = keys;
    if (key === undefined) continue;
    const isInConstructor = fn !== undefined && contains(fn, node);
    // Left to itself, an instance stays as its constructor made it.
    if (!isInConstructor && env.evaluator.assumesDefaults && instance.slots.has(key)) continue;
    const runs = isInConstructor ? runsOf(node, fn, env) : changing(node, env);
    if (Array.isArray(runs) && runs.length === 0) continue;
    const site = siteIn(env, node);
    if (Array.isArray(runs) && keys.length === 1 && node.type === "AssignmentExpression" && node.operator === "=") {
      if (!env.evaluator.spend(instance.slots.size / 10)) instance.slots.set(key, slotOf(site, overBudget(site)));
      else {
        // The right side sees the members as they were, as in `this.name = fields.name ?? this.name`.
        const before = childEnv(runs.at(-1) ?? env, node, [], objectOf(instance.site, instance.slots, [unknown(site)]));
        instance.slots.set(key, expressionSlot(node.right, before));
      }
    } else instance.slots.set(key, slotOf(site, Array.isArray(runs) ? changing(node, env) : runs));
  }
}

export function constructorOf({ body }: Class) {
  for (const member of body.body) {
    if (member.type === "MethodDefinition" && member.kind === "constructor" && member.value.body) return member.value;
  }
  return undefined;
}

function addMembers(target: ObjectValue, value: ClassValue, isStatic: boolean): void {
  const env = childEnv(value.env, value.node, [], target);
  for (const member of value.node.body.body) {
    if (!("key" in member) || member.static !== isStatic) continue;
    const [key, site] = [keyName(member.key, member.computed), siteIn(env, member)];
    if (key === undefined || ("kind" in member && (member.kind === "set" || member.kind === "constructor"))) continue;
    if (member.value) {
      const slot = expressionSlot(member.value, env);
      target.slots.set(key, "kind" in member && member.kind === "get" ? getterSlot(slot, env) : slot);
    } else if (!target.slots.has(key))
      target.slots.set(key, slotOf(site, { ...unknown(site), parameterOf: value.node }));
  }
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
