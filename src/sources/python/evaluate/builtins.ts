import { compareText } from "../../../core/model/index.js";
import { isInside, type SequenceType, type Span } from "../syntax/index.js";
import { enumMembers, isEnum } from "./classes.js";
import { copyOf, extendSequence, updateDict } from "./containers.js";
import { fromJson } from "./json.js";
import type { Machine } from "./machine.js";
import { REFLECTION } from "./reflection.js";
import { cleandoc, dedent, format, repr, str } from "./text.js";
import {
  type Arguments,
  calleeName,
  constant,
  dict,
  itemsOf,
  keyOf,
  primitiveOf,
  sequence,
  stringOf,
  tick,
  truthOf,
  unknownFrom,
  unknownPartOf,
  type Value,
  valuesOf,
  withDefault,
} from "./values.js";

/** Gives nothing when its arguments are not known well enough. */
export type Builtin = (args: Arguments, at: Span, machine: Machine) => Value | undefined;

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
  machine.trace.dicts.push(Object.assign(result, { condition: machine.condition }));
  return result;
};

function certainItems(value: Value | undefined, machine: Machine): Value[] | undefined {
  const items = value && !unknownPartOf(value) ? itemsOf(iterable(value)) : undefined;
  return items && machine.spend(items.length) ? items : undefined;
}

function pairs(left: Value[], right: Value[], at: Span): Value {
  const items = left.slice(0, right.length).map((item, index) => sequence([item, right[index] ?? item], at, "tuple"));
  return sequence(items, at);
}

const extreme =
  (pick: (...numbers: number[]) => number): Builtin =>
  ({ positional, keywords }, at, machine) => {
    const items = positional.length === 1 ? certainItems(positional[0], machine) : positional;
    const numbers = items?.map(primitiveOf).filter((item) => typeof item === "number") ?? [];
    if (numbers.length === 0 || numbers.length !== items?.length || keywords.size > 0) return undefined;
    return constant(
      numbers.reduce((a, b) => pick(a, b)),
      at,
    );
  };

/** `any` is decided by one item that is true, and `all` by one that is false. */
const decidedBy =
  (deciding: boolean): Builtin =>
  ({ positional: [value] }, at, machine) => {
    const truths = certainItems(value, machine)?.map(truthOf) ?? [undefined];
    return truths.includes(deciding) || !truths.includes(undefined)
      ? constant(truths.includes(deciding) === deciding, at)
      : undefined;
  };

const MAX_COPY_DEPTH = 30;

const BUILTINS: Record<string, Builtin> = {
  ...REFLECTION,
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
  "dataclasses.replace": ({ positional: [value], keywords, rest }, at) =>
    value?.kind === "instance" && !rest
      ? { ...value, createdAt: tick(), attributes: new Map([...value.attributes, ...keywords]), at }
      : undefined,
  "builtins.bool": ({ positional: [value] }, at) => {
    const truth = value && truthOf(value);
    return truth === undefined ? undefined : constant(truth, at);
  },
  "builtins.int": ({ positional: [value, base] }, at) =>
    !base && /^-?\d{1,15}$/.test(keyOf(value) ?? "") ? constant(Number(keyOf(value)), at) : undefined,
  "builtins.min": extreme(Math.min),
  "builtins.max": extreme(Math.max),
  "builtins.any": decidedBy(true),
  "builtins.all": decidedBy(false),
  "builtins.reversed": ({ positional: [value] }, at, machine) => {
    const items = certainItems(value, machine);
    return items && sequence(items.toReversed(), at);
  },
  // An iterator that is kept in a variable may have been advanced.
  "builtins.next": ({ positional: [value, fallback] }, at, machine) => {
    const source = value?.kind === "call" && calleeName(value) === "iter" ? value.arguments.positional[0] : value;
    const items = value && isInside(value.at, at) ? certainItems(source, machine) : undefined;
    return items && (items[0] ?? fallback);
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
  const call = (...positional: Value[]) =>
    BUILTINS[name]?.({ ...args, positional }, at, machine) ?? unknownFrom(valuesOf({ ...args, positional }), at);
  return /^builtins\.(str|bool|int|len)$|^textwrap\./.test(name)
    ? withDefault(args.positional, call)
    : call(...args.positional);
}
