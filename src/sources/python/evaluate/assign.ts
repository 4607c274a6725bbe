import type { Expression, Item } from "../syntax/index.js";
import { noteChange, setEntry } from "./containers.js";
import type { Machine } from "./machine.js";
import type { Scope } from "./scope.js";
import { isSame, itemsOf, keyOf, sequence, unknown, unknownFrom, unknownPartOf, type Value } from "./values.js";

export function assign(machine: Machine, target: Expression, value: Value, scope: Scope): void {
  if (target.kind === "name") scope.bind(target.name, value);
  else if (target.kind === "attribute") setAttribute(machine, machine.evaluate(target.object, scope), target, value);
  else if (target.kind === "subscript") setItem(machine, target, value, scope);
  else if (target.kind === "sequence") {
    const items = unpack(value, target.items);
    for (const [index, item] of target.items.entries()) {
      assign(machine, item.value, items?.[index] ?? unknownFrom([value], target), scope);
    }
  }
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
  if (object.kind === "sequence") object.unknownPart ??= unknown(target);
  if (object.kind !== "dict") return;
  noteChange(machine, object, target);
  setEntry(object, key, value ?? key);
  if (!value) object.entries.delete(keyOf(key) ?? "");
}

function setAttribute(machine: Machine, object: Value, target: Expression & { name: string }, value: Value): void {
  const { name } = target;
  if (object.kind === "function") object.attributes.set(name, value);
  else if (object.kind === "class") object.members.bind(name, value);
  else if (object.kind === "instance") {
    const before = object.attributes.get(name);
    const isCertain = object.createdAt > machine.uncertainSince || !before || isSame(before, value);
    object.attributes.set(name, isCertain ? value : unknown(target, "depends on a condition"));
  }
}
