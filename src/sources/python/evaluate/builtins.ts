import { compareText } from "../../../core/model/index.js";
import { isInside, type SequenceType, type Span } from "../syntax/index.js";
import { setAttribute } from "./assign.js";
import { ancestryOf, enumMembers, isEnum } from "./classes.js";
import { copyOf, extendSequence, updateDict } from "./containers.js";
import { fromJson } from "./json.js";
import type { Machine } from "./machine.js";
import { annotationsOf, makeParameter, makeSignature, partialFunction, signatureOf } from "./signatures.js";
import { cleandoc, dedent, format, repr, str } from "./text.js";
import {
  type Arguments,
  calleeName,
  constant,
  defaultOf,
  dict,
  external,
  isOpaque,
  itemsOf,
  keyOf,
  lastName,
  opaqueCall,
  primitiveOf,
  RUN_TIME,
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
  machine.trace.dicts.push(Object.assign(result, { condition: machine.condition }));
  return result;
};

function certainItems(value: Value | undefined, machine: Machine): Value[] | undefined {
  const items = value && !unknownPartOf(value) ? itemsOf(iterable(value)) : undefined;
  return items && machine.spend(items.length) ? items : undefined;
}

/** A decorator that works with and without parentheses asks this of its first argument. */
const isFunction: Builtin = ({ positional: [value] }, at) =>
  value?.kind === "function" || value?.kind === "constant" || value?.kind === "member"
    ? constant(value.kind === "function", at)
    : undefined;

const isCoroutineFunction: Builtin = ({ positional: [value] }, at) =>
  value?.kind === "function" ? constant(value.definition.isAsync, at) : undefined;

function plainTypeOf(value: Value): string | undefined {
  if (value.kind === "constant") return typeof value.value === "string" ? "str" : "other";
  if (value.kind === "sequence") return value.type;
  return value.kind === "dict" || value.kind === "function" ? value.kind : undefined;
}

function pairs(left: Value[], right: Value[], at: Span): Value {
  const items = left.slice(0, right.length).map((item, index) => sequence([item, right[index] ?? item], at, "tuple"));
  return sequence(items, at);
}

const environmentVariable: Builtin = ({ positional, keywords }, at) => {
  const fallback = positional[1] ?? keywords.get("default") ?? constant(null, at);
  const byDefault = defaultOf(fallback);
  return {
    ...unknownFrom([positional[0], fallback], at, RUN_TIME),
    byDefault: isOpaque(byDefault) ? undefined : byDefault,
  };
};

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

/** Nothing if a base from another package may have it. */
function hasAttribute(machine: Machine, object: Value, name: string, at: Span): boolean | undefined {
  if (isOpaque(object)) return undefined;
  const found = machine.attribute(object, name, at);
  if (object.kind === "module") return machine.modules.member(object, name, at) !== undefined;
  if (found.kind !== "attribute" || found.object !== object) return true;
  const type = object.kind === "instance" ? object.class : object;
  const isSelfContained =
    type.kind === "class"
      ? ancestryOf(type).externalBases.every((base) => lastName(base) === "ABC")
      : type.kind === "function";
  return isSelfContained && (!name.startsWith("__") || name === "__signature__") ? false : undefined;
}

/** `import_module`. A name that is not known leaves an opaque call in the trace. */
const importModule: Builtin = (args, at, machine) => {
  const name = stringOf(args.positional[0]);
  if (name !== undefined) for (const path of machine.modules.filesNamed(name, at)) machine.modules.run(path);
  else machine.trace.calls.push(opaqueCall(external("importlib.import_module", at), args, at));
  return name === undefined ? undefined : machine.modules.import(name, at);
};

const typeHints: Builtin = ({ positional: [target] }, _, machine) =>
  target?.kind === "function" ? copyOf(machine, annotationsOf(target)) : undefined;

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
    if (value?.kind === "instance" && type?.kind === "class")
      return constant(ancestryOf(value.class).classes.includes(type), at);
    const names = (itemsOf(type) ?? [type]).map(lastName);
    const actual = value && plainTypeOf(value);
    const isDecidable = actual && names.every((name) => /^(str|dict|list|tuple|set)$/.test(name ?? ""));
    return isDecidable ? constant(names.includes(actual), at) : undefined;
  },
  "dataclasses.replace": ({ positional: [value], keywords, rest }, at) =>
    value?.kind === "instance" && !rest
      ? { ...value, createdAt: tick(), attributes: new Map([...value.attributes, ...keywords]), at }
      : undefined,
  "builtins.getattr": ({ positional: [object, name, fallback] }, at, machine) => {
    const text = stringOf(name);
    if (!object || text === undefined) return undefined;
    const isThere = !fallback || hasAttribute(machine, object, text, at);
    if (isThere === false) return fallback;
    const found = machine.attribute(object, text, at);
    return isThere || !fallback ? found : { ...unknownFrom([object], at), alternatives: [found, fallback] };
  },
  "builtins.hasattr": ({ positional: [object, name] }, at, machine) => {
    const text = stringOf(name);
    const isThere = object && text !== undefined ? hasAttribute(machine, object, text, at) : undefined;
    return isThere === undefined ? undefined : constant(isThere, at);
  },
  "builtins.setattr": ({ positional: [object, name, value] }, at, machine) => {
    const text = stringOf(name);
    if (object && value && text !== undefined) setAttribute(machine, object, text, value, at);
    return constant(null, at);
  },
  "builtins.super": ({ positional: [type, given] }, at, machine) => {
    const { self, owner } = type?.kind === "class" ? { self: given, owner: type } : (machine.stack.at(-1) ?? {});
    return self?.kind === "instance" ? { ...self, after: owner, at } : undefined;
  },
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
  "builtins.globals": (_, at) => {
    const { path } = at.file;
    return unknownFrom([{ kind: "module", name: "", path, file: path, at }], at);
  },
  "os.getenv": environmentVariable,
  "os.environ.get": environmentVariable,
  "importlib.import_module": importModule,
  "builtins.__import__": (args, at, machine) => importModule(args, at, machine) && undefined,
  "inspect.signature": ({ positional: [target] }) => {
    const callee = target?.kind === "call" && calleeName(target) === "partial" ? partialFunction(target) : target;
    return callee?.kind === "function" ? signatureOf(callee) : undefined;
  },
  "inspect.Signature": (args, at) => makeSignature(args, at),
  "inspect.Parameter": (args, at, machine) => makeParameter(machine, args, at),
  "inspect.iscoroutinefunction": isCoroutineFunction,
  "asyncio.iscoroutinefunction": isCoroutineFunction,
  "typing.get_type_hints": typeHints,
  "inspect.get_annotations": typeHints,
  "functools.update_wrapper": ({ positional: [wrapper, wrapped] }, at, machine) => {
    if (wrapper?.kind !== "function" || wrapped?.kind !== "function") return undefined;
    for (const name of ["__name__", "__doc__", "__annotations__"])
      wrapper.attributes.set(name, machine.attribute(wrapped, name, at));
    wrapper.attributes.set("__signature__", signatureOf(wrapped));
    return wrapper;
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
