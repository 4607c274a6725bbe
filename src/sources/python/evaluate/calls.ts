import { memoize } from "../../../core/model/index.js";
import { codeOf, type FunctionDefinition, isInside, type Span } from "../syntax/index.js";
import { bindArguments } from "./arguments.js";
import { callBuiltin } from "./builtins.js";
import { enumMembers, fieldsOf, findMember, inheritsFrom, isEnum } from "./classes.js";
import { choiceOf, testsOf } from "./conditions.js";
import { containerMethod, copyOf } from "./containers.js";
import { fromJson } from "./json.js";
import type { Machine } from "./machine.js";
import { makeParameter, makeSignature } from "./signatures.js";
import { stringMethod } from "./text.js";
import type { Frame } from "./trace.js";
import {
  type Arguments,
  argumentsOf,
  type ClassValue,
  calleeName,
  constant,
  defaultOf,
  dependsOnArgument,
  type FunctionValue,
  identityOf,
  isOpaque,
  keyOf,
  lastName,
  opaqueCall,
  RUN_TIME,
  sequence,
  stringOf,
  tick,
  unknownFrom,
  type Value,
  type ValueOf,
  valuesOf,
  withDefault,
} from "./values.js";

const MAX_CALL_DEPTH = 24;

/** Words without which code declares no tool. */
export const TOOL_WORDS = /tool|description|parameters|schema|_function\b|fastmcp|import_server|\.mount\(|^[ \t]*@\w/im;
/** Words of code that may start a server, or hand one to code that declares tools. */
const SERVER_WORDS = /\b(\w*mcp|server)\b|Server\b|register|import_module|__import__/;

export const mayDeclareTools = memoize(
  (definition: FunctionDefinition): boolean =>
    TOOL_WORDS.test(codeOf(definition)) || SERVER_WORDS.test(codeOf(definition)),
);

const concernsTools = memoize((definition: FunctionDefinition) =>
  /tool|mcp|server|regist|signature/i.test(definition.name + codeOf(definition)),
);

const isGenerator = memoize((definition: FunctionDefinition) => /^\s*yield\b/m.test(codeOf(definition)));

export const MUTATING_METHOD =
  /^(add|append|extend|insert|update|set|setdefault|put|register|load|read|remove|pop|clear|__set(item|attr)__)$/;

export function callValue(machine: Machine, callee: Value, args: Arguments, at: Span): Value {
  if (callee.kind === "function") return callFunction(machine, callee, args, at);
  if (callee.kind === "class") return instantiate(machine, callee, args, at);
  if (callee.kind === "instance" && findMember(callee.class, "__call__")) {
    return machine.call(machine.attribute(callee, "__call__", at), args, at);
  }
  const known =
    callee.kind === "attribute" ? callMethod(machine, callee, args, at) : callLibrary(machine, callee, args, at);
  if (known) return known;
  const call = opaqueCall(callee, asReceived(machine, args), at, machine.condition);
  machine.trace.calls.push(call);
  if (callee.kind === "attribute" && callee.object.kind === "call" && MUTATING_METHOD.test(callee.name)) {
    const changes = machine.mutations.get(identityOf(callee.object)) ?? [];
    machine.mutations.set(identityOf(callee.object), changes);
    changes.push(unknownFrom(valuesOf(args), at));
  }
  // It is made to be called.
  if (calleeName(call) === "partial" && lastName(args.positional[0]) === "import_module") {
    callBuiltin(machine, "importlib.import_module", argumentsOf(...args.positional.slice(1)), at);
  }
  return call;
}

/** A framework reads a function and its options when it gets them. Later changes are meant for the next tool. */
function asReceived(machine: Machine, { positional, keywords, rest }: Arguments): Arguments {
  const copy = (value: Value): Value => {
    if (value.kind !== "function")
      return value.kind === "dict" || (value.kind === "sequence" && value.type === "set")
        ? copyOf(machine, value)
        : value;
    return { ...value, attributes: new Map([...value.attributes].map(([name, one]) => [name, copyOf(machine, one)])) };
  };
  return {
    positional: positional.map(copy),
    keywords: new Map([...keywords].map(([name, one]) => [name, copy(one)])),
    rest,
  };
}

function callLibrary(machine: Machine, callee: Value, args: Arguments, at: Span): Value | undefined {
  if (callee.kind === "external") return callBuiltin(machine, callee.name, args, at);
  const [inner, ...given] =
    callee.kind === "call" && calleeName(callee) === "partial" ? callee.arguments.positional : [];
  if (callee.kind === "call" && inner) {
    const { keywords, rest = args.rest } = callee.arguments;
    return machine.call(
      inner,
      { positional: [...given, ...args.positional], keywords: new Map([...keywords, ...args.keywords]), rest },
      at,
    );
  }
  // `wraps(f)(wrapper)` looks like `f` to every framework.
  const [wrapped] = callee.kind === "call" && calleeName(callee) === "wraps" ? callee.arguments.positional : [];
  return wrapped?.kind === "function"
    ? { ...wrapped, attributes: new Map(wrapped.attributes), createdAt: tick() }
    : wrapped;
}

function callMethod(
  machine: Machine,
  { object, name }: ValueOf<"attribute">,
  args: Arguments,
  at: Span,
): Value | undefined {
  if (object.kind === "dict" || object.kind === "sequence") return containerMethod(machine, object, name, args, at);
  if (name === "replace" && object.kind === "signature")
    return makeSignature(args, at, object) ?? unknownFrom([...valuesOf(args), object], at);
  if (name === "replace" && object.kind === "parameter")
    return makeParameter(machine, args, at, object) ?? unknownFrom([...valuesOf(args), object], at);
  if (stringOf(defaultOf(object)) !== undefined) {
    return withDefault([object, ...args.positional], (receiver, ...positional) => {
      const text = stringOf(receiver);
      const result = text === undefined ? undefined : stringMethod(text, name, { ...args, positional });
      if (result !== undefined && machine.spend(String(result).length >> 4)) return fromJson(result, at);
      return unknownFrom([...valuesOf(args), receiver], at);
    });
  }
  if (name === "__subclasses__" && object.kind === "class") return sequence([...object.subclasses], at);
  const isModel = object.kind === "class" || object.kind === "subscript" || calleeName(object) === "create_model";
  if (isModel && (name === "model_json_schema" || name === "schema")) {
    const isUsual = [...args.keywords].every(
      ([key, value]) => key === "ref_template" || /^(true|validation)$/.test(keyOf(value) ?? ""),
    );
    return isUsual && !args.rest
      ? machine.jsonSchemaOf(object, at)
      : unknownFrom([object, ...valuesOf(args)], at, "has options that are not followed");
  }
  if (name === "json_schema" && object.kind === "call" && calleeName(object) === "TypeAdapter") {
    return machine.jsonSchemaOf(object.arguments.positional[0] ?? object, at);
  }
  // The constructor of a base class from a library is taken to keep what it is given.
  if (name === "__init__" && object.kind === "instance")
    for (const [key, value] of args.keywords) object.attributes.set(key, value);
  return undefined;
}

/** A walk over known data ends by itself, and a decorator calls itself once to take its options. */
function recursionLimit(args: Arguments | undefined): number {
  const first = args?.positional[0];
  return first?.kind === "dict" || first?.kind === "sequence" ? MAX_CALL_DEPTH : first && isOpaque(first) ? 0 : 1;
}

/** Without `args`, the function is entered with no caller. */
export function callFunction(machine: Machine, callee: FunctionValue, args: Arguments | undefined, at: Span): Value {
  const { definition } = callee;
  const { stack, trace } = machine;
  const notFollowed = (reason: string) => unknownFrom([opaqueCall(callee, args ?? argumentsOf(), at)], at, reason);
  if (definition.isAsync && !mayDeclareTools(definition) && args) return notFollowed(RUN_TIME);
  const depthInItself = stack.filter((caller) => caller.definition === definition).length;
  if (stack.length >= MAX_CALL_DEPTH || depthInItself > recursionLimit(args))
    return notFollowed("calls too deeply to follow");
  if (args && machine.called.has(definition) && !machine.spend(1)) {
    if (!machine.isRationed && TOOL_WORDS.test(codeOf(definition))) trace.abandoned ??= at;
    return notFollowed("takes too many steps to follow");
  }
  if (args && depthInItself === 0) machine.called.add(definition);
  const frame: Frame = { scope: bindArguments(callee, args), results: [] };
  if (isGenerator(definition)) frame.yielded = sequence([], at);
  const before = machine.condition;
  stack.push(callee);
  const run = () => machine.execute(definition.body(), frame);
  // Start-up code calls much that has nothing to do with tools, and must not spend the budget on it.
  const exit = machine.isExploring && !concernsTools(definition) ? machine.rationed(run) : run();
  stack.pop();
  machine.condition = before;
  if (frame.yielded) return frame.yielded;
  if (exit === "next")
    frame.results.push({ value: /\byield\b/.test(codeOf(definition)) ? notFollowed(RUN_TIME) : constant(null, at) });
  const outcomes = frame.results.map(({ value, condition }) => ({
    value,
    tests: testsOf(condition, frame.scope.createdAt),
  }));
  const result = outcomes.length > 0 ? choiceOf(outcomes, at) : notFollowed(RUN_TIME);
  // The reader of a message knows the call that they wrote better than the inside of the function.
  const originatesInside = isInside(result.at, {
    file: definition.file,
    start: definition.codeStart,
    end: definition.end,
  });
  return isOpaque(result) && originatesInside && !dependsOnArgument(result) ? { ...result, at } : result;
}

/** Without `args`, the instance stands for any instance of the class. */
export function instantiate(machine: Machine, type: ClassValue, args: Arguments | undefined, at: Span): Value {
  if (isEnum(type)) {
    const key = keyOf(args?.positional[0]);
    return (
      [...enumMembers(type).values()].find((member) => key !== undefined && keyOf(member) === key) ??
      unknownFrom([...(args?.positional ?? []), type], at)
    );
  }
  const instance: ValueOf<"instance"> = {
    kind: "instance",
    class: type,
    attributes: new Map(),
    createdAt: tick(),
    at,
    condition: machine.condition,
  };
  const initialiser = findMember(type, "__init__") && machine.attribute(instance, "__init__", at);
  if (initialiser?.kind === "function") callFunction(machine, initialiser, args, at);
  else if (args) {
    const positional = [...args.positional];
    for (const name of fieldsOf(type).keys()) {
      const given = args.keywords.get(name) ?? positional.shift();
      const fallback = given ?? machine.attribute(instance, name, at);
      const value = given ?? (args.rest ? unknownFrom([args.rest, fallback], at) : fallback);
      const isSetting =
        !given && (value.kind === "constant" || value.kind === "sequence") && inheritsFrom(type, /^BaseSettings$/);
      instance.attributes.set(name, isSetting ? { ...value, isSetting } : value);
    }
    for (const [name, value] of args.keywords) instance.attributes.set(name, value);
    for (const hook of ["__post_init__", "model_post_init"]) {
      if (findMember(type, hook)) machine.call(machine.attribute(instance, hook, at), argumentsOf(), at);
    }
  }
  if (args) machine.trace.instances.push(instance);
  return instance;
}
