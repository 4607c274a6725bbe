import type { Node, ObjectExpression, TSEnumDeclaration } from "oxc-parser";
import type { Site } from "../modules/index.js";
import { isFunction, keyName } from "../syntax/index.js";
import {
  blame,
  childEnv,
  derived,
  type Env,
  is,
  isKnown,
  isPrimitive,
  type ListValue,
  lazySlot,
  listOf,
  type ObjectValue,
  objectOf,
  optionalItem,
  overBudget,
  overOptions,
  type Slot,
  siteIn,
  slotOf,
  type Unknown,
  type Value,
} from "../values/index.js";

export const MAX_TEXT = 1_000_000;

export function expressionSlot(node: Node, env: Env): Slot {
  return lazySlot(siteIn(env, node), () => env.evaluator.evaluate(node, env));
}

export function keyOf(key: Node, computed: boolean, env: Env): string | Unknown {
  const value = keyName(key, computed) ?? env.evaluator.evaluate(key, env);
  return isPrimitive(value) ? String(value) : blame(value, siteIn(env, key));
}

export function objectLiteral(node: ObjectExpression, env: Env): ObjectValue {
  const { evaluator } = env;
  const object = objectOf(siteIn(env, node));
  for (const member of node.properties) {
    if (member.type === "SpreadElement") {
      assign(object, evaluator.evaluate(member.argument, env), siteIn(env, member.argument), env);
      continue;
    }
    const key = keyOf(member.key, member.computed, env);
    const bindsThis = isFunction(member.value) && member.value.type !== "ArrowFunctionExpression";
    const slot = expressionSlot(member.value, bindsThis ? childEnv(env, node, [], object) : env);
    if (typeof key !== "string") object.gaps.push(derived(key, slot.site, () => [slot.get()]));
    else if (member.kind === "init") object.slots.set(key, slot);
    else if (member.kind === "get") object.slots.set(key, getterSlot(slot, env));
  }
  return object;
}

export function getterSlot(getter: Slot, env: Env): Slot {
  return { ...lazySlot(getter.site, () => env.evaluator.call(getter.get(), [], getter.site)), isGetter: true };
}

/** `Object.assign(target, source)`. */
export function assign(target: ObjectValue, source: Value, site: Site, env: Env): void {
  if (isPrimitive(source)) return;
  if (!is(source, "object")) target.gaps.push(blame(source, site, "is not a plain object"));
  else if (!env.evaluator.spend(source.slots.size + source.gaps.length)) target.gaps.push(overBudget(site));
  else {
    for (const [key, slot] of source.slots) target.slots.set(key, slot);
    if (source.gaps.length > 0) target.gaps = [...new Set([...target.gaps, ...source.gaps])];
  }
}

/** An array literal, or the arguments of a call. */
export function listLiteral(elements: readonly (Node | null)[], site: Site, env: Env): ListValue {
  const list = listOf(site, []);
  for (const element of elements) {
    if (element?.type !== "SpreadElement") list.items.push(element ? env.evaluator.evaluate(element, env) : undefined);
    else extend(list, env.evaluator.evaluate(element.argument, env), siteIn(env, element.argument), env);
  }
  return list;
}

/** A `Set` holds an item once, and a `Map` one entry for each key. */
function addItem({ items, gaps, collection }: ListValue, item: Value, site: Site): void {
  const keyOf = (one: Value) => (collection === "Map" && is(one, "list") ? one.items[0] : one);
  const earlier = collection ? items.findIndex((one) => keyOf(one) === keyOf(item)) : -1;
  if (collection === "Map" && !isKnown(keyOf(item))) {
    const key = derived(keyOf(item), site);
    // It may replace any other entry.
    gaps.push(...items.splice(0).map((one) => optionalItem(one, [key], site)), optionalItem(item, [key], site));
  } else items[earlier < 0 ? items.length : earlier] = item;
}

export function extend(target: ListValue, source: Value, site: Site, env: Env): void {
  if (!is(source, "list")) target.gaps.push(blame(source, site));
  else if (
    !env.evaluator.spend(
      source.items.length * (1 + (target.collection ? source.items.length / 100 : 0)) + source.gaps.length,
    )
  )
    target.gaps.push(overBudget(site));
  else {
    for (const item of source.items) addItem(target, item, site);
    for (const gap of source.gaps) target.gaps.push(gap);
  }
}

/** `Object.keys`, `values` or `entries`. */
export function listMembers(
  object: Value,
  site: Site,
  env: Env,
  pick: (key: string, get: () => Value) => Value,
): Value {
  if (isPrimitive(object)) return typeof object === "string" ? derived(object, site) : listOf(site, []);
  const ofOptions = (value: Value) =>
    overOptions(value, derived(value, site), (one) => listMembers(one, site, env, pick));
  if (!is(object, "object")) return ofOptions(object);
  if (!env.evaluator.spend(object.slots.size)) return overBudget(site);
  const items = [...object.slots].map(([key, slot]) => pick(key, slot.get));
  return listOf(
    site,
    items,
    object.gaps.map((gap) => (gap.options ? ofOptions(gap) : gap)),
  );
}

/** The parts as one string; if some are not known, an unknown that remembers the rest. */
export function concatenate(parts: readonly Value[], site: Site, separator = ""): string | Unknown {
  const textOf = (part: Value) => (isPrimitive(part) ? String(part) : (is(part, "unknown") && part.partial) || "…");
  const texts = parts.map(textOf);
  if (texts.reduce((length, text) => length + text.length + separator.length, 0) > MAX_TEXT) return overBudget(site);
  const cause = parts.find((part) => !isPrimitive(part));
  return cause
    ? { ...derived(cause, site), inputs: [separator, ...parts], partial: texts.join(separator) }
    : texts.join(separator);
}

export function enumObject(node: TSEnumDeclaration, env: Env): ObjectValue {
  const object = objectOf(siteIn(env, node));
  let previous: Value = -1;
  for (const member of node.body.members) {
    const { initializer } = member;
    const sibling = initializer?.type === "Identifier" ? object.slots.get(initializer.name) : undefined;
    if (initializer) previous = sibling ? sibling.get() : env.evaluator.evaluate(initializer, env);
    else if (typeof previous === "number") previous++;
    object.slots.set(keyName(member.id) ?? "", slotOf(siteIn(env, member), previous));
  }
  return object;
}
