import type { Span } from "../syntax/index.js";
import { setAttribute } from "./assign.js";
import type { Builtin } from "./builtins.js";
import { ancestryOf } from "./classes.js";
import { copyOf } from "./containers.js";
import type { Machine } from "./machine.js";
import { annotationsOf, makeParameter, makeSignature, partialFunction, signatureOf } from "./signatures.js";
import {
  calleeName,
  constant,
  defaultOf,
  external,
  isOpaque,
  itemsOf,
  lastName,
  opaqueCall,
  RUN_TIME,
  stringOf,
  unknownFrom,
  type Value,
} from "./values.js";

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

const environmentVariable: Builtin = ({ positional, keywords }, at) => {
  const fallback = positional[1] ?? keywords.get("default") ?? constant(null, at);
  const byDefault = defaultOf(fallback);
  return {
    ...unknownFrom([positional[0], fallback], at, RUN_TIME),
    byDefault: isOpaque(byDefault) ? undefined : byDefault,
  };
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

/** The functions with which code looks at itself, its modules and its environment. */
export const REFLECTION: Record<string, Builtin> = {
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
};
