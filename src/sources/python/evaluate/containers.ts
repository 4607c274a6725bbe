import type { Span } from "../syntax/index.js";
import { testsOf } from "./conditions.js";
import type { Machine } from "./machine.js";
import {
  type Arguments,
  both,
  constant,
  dependingOn,
  dict,
  isSame,
  itemsOf,
  keyOf,
  RUN_TIME,
  sequence,
  unknownFrom,
  type Value,
  type ValueOf,
  valuesOf,
} from "./values.js";

type Container = ValueOf<"sequence" | "dict">;

export function addUnknownPart(container: Container, part: Value | undefined): void {
  if (part && part !== container.unknownPart) container.unknownPart = both(container.unknownPart, part);
}

/** Notes a change. One that may not happen leaves the container's content unknown. */
export function noteChange(machine: Machine, container: Container, at: Span): void {
  if (container.createdAt > machine.uncertainSince) return;
  const tests = testsOf(machine.condition, container.createdAt);
  addUnknownPart(container, dependingOn(tests, at, "may or may not be run"));
}

export function setEntry(target: ValueOf<"dict">, key: Value, value: Value): void {
  const name = keyOf(key);
  if (name === undefined) addUnknownPart(target, unknownFrom([key, value], key.at));
  else target.entries.set(name, { key, value });
}

/** `target.update(source)`, from a dict or from pairs. */
export function updateDict(machine: Machine, target: ValueOf<"dict">, source: Value): void {
  const size = source.kind === "dict" ? source.entries.size : itemsOf(source)?.length;
  if (size === undefined || !machine.spend(size))
    addUnknownPart(target, { ...unknownFrom([source], source.at), operation: undefined });
  else if (source.kind === "dict") {
    for (const [name, entry] of source.entries) target.entries.set(name, entry);
    if (source.findings) target.findings = [...new Set([...(target.findings ?? []), ...source.findings])];
    addUnknownPart(target, source.unknownPart);
  } else if (source.kind === "sequence") {
    for (const pair of source.items) {
      const [key = pair, value = pair] = itemsOf(pair) ?? [];
      setEntry(target, key, value);
    }
    addUnknownPart(target, source.unknownPart);
  }
}

/** `target.extend(source)`. What is not known stays in the list as one unknown item, so that a loop meets it. */
export function extendSequence(machine: Machine, target: ValueOf<"sequence">, source: Value): void {
  const items = itemsOf(source);
  if (items && machine.spend(items.length)) {
    for (const item of [...items]) target.items.push(item);
    if (source.kind === "sequence") addUnknownPart(target, source.unknownPart);
  } else {
    const rest = { ...unknownFrom([source], source.at), operation: undefined };
    addUnknownPart(target, rest);
    target.items.push(rest);
  }
}

export function copyOf(machine: Machine, value: Value, depth = 1): Value {
  if (depth === 0 || (value.kind !== "dict" && value.kind !== "sequence")) return value;
  if (value.kind === "sequence") {
    const copy = sequence([], value.at, value.type);
    extendSequence(machine, copy, value);
    return { ...copy, items: copy.items.map((item) => copyOf(machine, item, depth - 1)) };
  }
  const copy = dict(value.at);
  updateDict(machine, copy, value);
  for (const [name, { key, value }] of copy.entries)
    copy.entries.set(name, { key, value: copyOf(machine, value, depth - 1) });
  return copy;
}

export function containerMethod(
  machine: Machine,
  container: Container,
  name: string,
  args: Arguments,
  at: Span,
): Value {
  if (name === "copy") return copyOf(machine, container);
  const result =
    container.kind === "dict"
      ? dictMethod(machine, container, name, args, at)
      : sequenceMethod(machine, container, name, args, at);
  if (result) return result;
  if (/^(pop|popitem|clear|remove|discard|sort|reverse|setdefault)$/.test(name)) {
    addUnknownPart(
      container,
      unknownFrom([...valuesOf(args), ...testsOf(machine.condition, container.createdAt)], at, RUN_TIME),
    );
  }
  return unknownFrom([container, ...valuesOf(args)], at);
}

function sequenceMethod(
  machine: Machine,
  list: ValueOf<"sequence">,
  name: string,
  args: Arguments,
  at: Span,
): Value | undefined {
  const [first, second] = args.positional;
  if (name === "clear") list.items = list.createdAt > machine.uncertainSince ? [] : list.items;
  else if (!first) return undefined;
  else if (name === "append" || name === "add") list.items.push(first);
  else if (name === "extend" || name === "update") extendSequence(machine, list, first);
  else if (name === "insert" && second) list.items.splice(Number(keyOf(first) ?? 0), 0, second);
  else if (
    /^(remove|discard)$/.test(name) &&
    machine.spend(list.items.length) &&
    list.items.some((item) => isSame(item, first))
  ) {
    // What may or may not be removed stays, as what may or may not be added does.
    if (list.createdAt > machine.uncertainSince) list.items = list.items.filter((item) => !isSame(item, first));
    else addUnknownPart(list, unknownFrom([first], at, "may or may not be run"));
  } else return undefined;
  noteChange(machine, list, at);
  return constant(null, at);
}

function dictMethod(
  machine: Machine,
  map: ValueOf<"dict">,
  name: string,
  args: Arguments,
  at: Span,
): Value | undefined {
  const [first, fallback = constant(null, at)] = args.positional;
  if (name === "keys" || name === "values" || name === "items") {
    if (!machine.spend(map.entries.size)) return undefined;
    const pick = ({ key, value }: { key: Value; value: Value }) =>
      name === "items" ? sequence([key, value], at, "tuple") : name === "keys" ? key : value;
    return { ...sequence([...map.entries.values()].map(pick), at), unknownPart: map.unknownPart };
  }
  if (name === "update") {
    for (const source of [first, dict(at, args.keywords), args.rest]) if (source) updateDict(machine, map, source);
    noteChange(machine, map, at);
    return constant(null, at);
  }
  const key = keyOf(first);
  if (!first || key === undefined || map.unknownPart || !/^(get|pop|setdefault)$/.test(name)) return undefined;
  const found = map.entries.get(key)?.value;
  if (name === "pop" && found) map.entries.delete(key);
  else if (name === "setdefault" && !found) setEntry(map, first, fallback);
  else return found ?? fallback;
  noteChange(machine, map, at);
  return found ?? fallback;
}
