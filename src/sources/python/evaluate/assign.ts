import type { Expression, Item, Span } from "../syntax/index.js";
import { afterAssignment } from "./conditions.js";
import { addUnknownPart, noteChange, setEntry } from "./containers.js";
import type { Machine } from "./machine.js";
import type { Scope } from "./scope.js";
import { signatureOf } from "./signatures.js";
import {
  argumentsOf,
  constant,
  isOpaque,
  itemsOf,
  keyOf,
  primitiveOf,
  RUN_TIME,
  sequence,
  unknown,
  unknownFrom,
  unknownPartOf,
  type Value,
} from "./values.js";

export function assign(machine: Machine, target: Expression, value: Value, scope: Scope): void {
  if (target.kind === "name") bindName(machine, scope, target.name, value, target);
  else if (target.kind === "attribute")
    setAttribute(machine, machine.evaluate(target.object, scope), target.name, value, target);
  else if (target.kind === "subscript") setItem(machine, target, value, scope);
  else if (target.kind === "sequence") {
    const items = unpack(value, target.items);
    for (const [index, item] of target.items.entries()) {
      assign(machine, item.value, items?.[index] ?? unknownFrom([value], target), scope);
    }
  }
}

function bindName(machine: Machine, scope: Scope, name: string, value: Value, at: Span): void {
  const outer = scope.outerNames.get(name);
  const binding = outer?.own(name);
  const before = binding && machine.resolve(binding, at);
  // A singleton that is made on first use is the same object whichever use comes first.
  const isSingleton = primitiveOf(before) === null && (value.kind === "instance" || value.kind === "call");
  (outer ?? scope).bind(
    name,
    !outer || isSingleton ? value : afterAssignment(machine, outer.createdAt, before, value, at),
  );
}

/** The value of each target. One with a star takes what the others leave. */
function unpack(value: Value, targets: readonly Item[]): Value[] | undefined {
  const star = targets.findIndex(({ spread }) => spread);
  const items = unknownPartOf(value) ? undefined : itemsOf(value);
  if (!items || star < 0) return items;
  const end = Math.max(star, items.length - (targets.length - star - 1));
  return [...items.slice(0, star), sequence(items.slice(star, end), value.at), ...items.slice(end)];
}

/** Without a value, `del`. */
export function setItem(machine: Machine, target: Expression, value: Value | undefined, scope: Scope): void {
  if (target.kind !== "subscript") return;
  const object = machine.evaluate(target.object, scope);
  const [key = unknown(target)] = target.indexes.map((index) => machine.evaluate(index, scope));
  if (object.kind === "sequence") addUnknownPart(object, unknownFrom([key, value], target, RUN_TIME));
  else if (isOpaque(object)) changeOpaque(machine, object, "__setitem__", [key, value ?? unknown(target)], target);
  if (object.kind !== "dict") return;
  noteChange(machine, object, target);
  setEntry(object, key, value ?? key);
  if (!value) object.entries.delete(keyOf(key) ?? "");
}

export function setAttribute(machine: Machine, object: Value, name: string, value: Value, at: Span): void {
  if (isOpaque(object)) changeOpaque(machine, object, "__setattr__", [constant(name, at), value], at);
  if (object.kind !== "function" && object.kind !== "class" && object.kind !== "instance") return;
  const assigned =
    object.createdAt > machine.uncertainSince
      ? value
      : afterAssignment(machine, object.createdAt, storedAttribute(machine, object, name, at), value, at);
  if (object.kind === "class") object.members.bind(name, assigned);
  else object.attributes.set(name, assigned);
}

function storedAttribute(machine: Machine, object: Value, name: string, at: Span): Value | undefined {
  if (object.kind === "function" && name === "__signature__") return signatureOf(object);
  const value = machine.attribute(object, name, at);
  return value.kind === "attribute" && value.object === object ? undefined : value;
}

/** An assignment to part of an opaque object is the call that Python makes of it. */
function changeOpaque(machine: Machine, object: Value, name: string, args: Value[], at: Span): void {
  machine.call({ kind: "attribute", object, name, at }, argumentsOf(...args), at);
}
