import { compareText } from "../../../core/model/index.js";
import type { SequenceType, Span } from "../syntax/index.js";
import { enumMembers, isEnum } from "./classes.js";
import { copyOf, extendSequence, updateDict } from "./containers.js";
import { fromJson } from "./json.js";
import type { Machine } from "./machine.js";
import { cleandoc, dedent, format, repr, str } from "./text.js";
import {
  type Arguments,
  constant,
  dict,
  isOpaque,
  itemsOf,
  lastName,
  primitiveOf,
  sequence,
  stringOf,
  unknownFrom,
  unknownPartOf,
  type Value,
} from "./values.js";

/** Gives nothing when its arguments are not known well enough. */
type Builtin = (args: Arguments, at: Span, machine: Machine) => Value | undefined;

/** An enum is iterated as the list of its members. */
export function iterable(value: Value): Value {
  return value.kind === "class" && isEnum(value) ? sequence([...enumMembers(value).values()], value.at) : value;
}

const ofText =
  (compute: (value: Value | undefined, args: Arguments) => string | undefined): Builtin =>
  (args, at) => {
    const text = compute(args.positional[0], args);
    return text === undefined ? undefined : constant(text, at);
  };

const ofString = (compute: (text: string) => string) =>
  ofText((value) => {
    const text = stringOf(value);
    return text === undefined ? undefined : compute(text);
  });

const collect =
  (type: SequenceType): Builtin =>
  ({ positional: [source] }, at, machine) => {
    const result = sequence([], at, type);
    if (source) extendSequence(machine, result, iterable(source));
    return result;
  };

const makeDict: Builtin = ({ positional, keywords, rest }, at, machine) => {
  const result = dict(at);
  for (const source of [...positional, dict(at, keywords), rest]) if (source) updateDict(machine, result, source);
  machine.trace.dicts.push(result);
  return result;
};

function certainItems(value: Value | undefined, machine: Machine): Value[] | undefined {
  const items = value && !unknownPartOf(value) ? itemsOf(iterable(value)) : undefined;
  return items && machine.spend(items.length) ? items : undefined;
}

/** A decorator that works with and without parentheses asks this of its first argument. */
const isFunction: Builtin = ({ positional: [value] }, at) =>
  value?.kind === "function" || value?.kind === "constant" ? constant(value.kind === "function", at) : undefined;

function plainTypeOf(value: Value): string | undefined {
  if (value.kind === "constant") return typeof value.value === "string" ? "str" : "other";
  if (value.kind === "sequence") return value.type;
  return value.kind === "dict" || value.kind === "function" ? value.kind : undefined;
}

function pairs(left: Value[], right: Value[], at: Span): Value {
  const items = left.slice(0, right.length).map((item, index) => sequence([item, right[index] ?? item], at, "tuple"));
  return sequence(items, at);
}

const MAX_COPY_DEPTH = 30;

const BUILTINS: Record<string, Builtin> = {
  "builtins.str": ofText(str),
  "builtins.repr": ofText((value) => repr(value)),
  "builtins.format": ofText((value, { positional }) => format(value, stringOf(positional[1]) ?? "")),
  "textwrap.dedent": ofString(dedent),
  "inspect.cleandoc": ofString(cleandoc),
  "inspect.getdoc": ({ positional: [target] }, at, machine) => {
    const text = target && stringOf(machine.attribute(target, "__doc__", at));
    return text === undefined ? undefined : constant(cleandoc(text), at);
  },
  "builtins.list": collect("list"),
  "builtins.tuple": collect("tuple"),
  "builtins.set": collect("set"),
  "builtins.frozenset": collect("set"),
  "builtins.dict": makeDict,
  "collections.OrderedDict": makeDict,
  "types.MappingProxyType": makeDict,
  "copy.copy": ({ positional: [value] }, _, machine) => value && copyOf(machine, value),
  "copy.deepcopy": ({ positional: [value] }, _, machine) => value && copyOf(machine, value, MAX_COPY_DEPTH),
  "typing.cast": ({ positional }) => positional[1],
  "typing.get_args": ({ positional: [type] }, at) =>
    type?.kind === "subscript" ? sequence(type.indexes, at, "tuple") : undefined,
  "builtins.len": ({ positional: [value] }, at, machine) => {
    const length = stringOf(value)?.length ?? certainItems(value, machine)?.length;
    return length === undefined ? undefined : constant(length, at);
  },
  "builtins.sorted": ({ positional: [value], keywords }, at, machine) => {
    const items = certainItems(value, machine);
    if (!items || keywords.size > 0 || items.some((item) => primitiveOf(item) === undefined)) return undefined;
    const compare = (a: unknown, b: unknown) =>
      typeof a === "number" ? a - Number(b) : compareText(String(a), String(b));
    const sorted = items.toSorted((a, b) => compare(primitiveOf(a), primitiveOf(b)));
    return sequence(sorted, at);
  },
  "builtins.range": ({ positional }, at, machine) => {
    const [start, end] = [0, ...positional.map(primitiveOf)].slice(-2);
    if (positional.length > 2 || typeof start !== "number" || typeof end !== "number") return undefined;
    const length = Math.max(0, end - start);
    const item = (_: unknown, index: number) => constant(start + index, at);
    return machine.spend(length) ? sequence(Array.from({ length }, item), at) : undefined;
  },
  "builtins.zip": ({ positional }, at, machine) => {
    const [left, right] = positional.map((value) => certainItems(value, machine));
    return left && right && positional.length === 2 ? pairs(left, right, at) : undefined;
  },
  "builtins.enumerate": ({ positional: [value, start], keywords }, at, machine) => {
    const first = primitiveOf(start ?? keywords.get("start") ?? constant(0, at));
    const items = typeof first === "number" ? certainItems(value, machine) : undefined;
    const numbers = items?.map((_, index) => constant(Number(first) + index, at));
    return items && numbers && pairs(numbers, items, at);
  },
  "builtins.callable": isFunction,
  "inspect.isfunction": isFunction,
  "inspect.isroutine": isFunction,
  "builtins.isinstance": ({ positional: [value, type] }, at) => {
    const names = (itemsOf(type) ?? [type]).map(lastName);
    const actual = value && plainTypeOf(value);
    const isDecidable = actual && names.every((name) => /^(str|dict|list|tuple|set)$/.test(name ?? ""));
    return isDecidable ? constant(names.includes(actual), at) : undefined;
  },
  "dataclasses.replace": ({ positional: [value], keywords, rest }, at) =>
    value?.kind === "instance" && !rest
      ? { ...value, attributes: new Map([...value.attributes, ...keywords]), at }
      : undefined,
  "builtins.getattr": ({ positional: [object, name, fallback] }, at, machine) => {
    const text = stringOf(name);
    if (!object || text === undefined) return undefined;
    const found = machine.attribute(object, text, at);
    return fallback && isOpaque(found) ? undefined : found;
  },
  "builtins.super": (_, at, machine) => {
    const { self, owner } = machine.stack.at(-1) ?? {};
    return self?.kind === "instance" ? { ...self, after: owner, at } : undefined;
  },
  "json.loads": ({ positional: [text] }, at, machine) => {
    if (!machine.spend((stringOf(text)?.length ?? 0) >> 2)) return undefined;
    try {
      return fromJson(JSON.parse(stringOf(text) ?? ""), text?.at ?? at, machine.trace.dicts);
    } catch {
      return undefined;
    }
  },
};

/** The few pure functions of the standard library that declarations are made with. */
export function callBuiltin(machine: Machine, name: string, args: Arguments, at: Span): Value | undefined {
  if (!Object.hasOwn(BUILTINS, name)) return undefined;
  return BUILTINS[name]?.(args, at, machine) ?? unknownFrom(args.positional, at);
}
