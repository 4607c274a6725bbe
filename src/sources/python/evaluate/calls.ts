import { memoize } from "../../../core/model/index.js";
import type { FunctionDefinition, Span } from "../syntax/index.js";
import { bindArguments } from "./arguments.js";
import { callBuiltin } from "./builtins.js";
import { enumMembers, fieldsOf, findMember, isEnum } from "./classes.js";
import { containerMethod } from "./containers.js";
import { fromJson } from "./json.js";
import type { Machine } from "./machine.js";
import { stringMethod } from "./text.js";
import type { Frame } from "./trace.js";
import {
  type Arguments,
  type ClassValue,
  calleeName,
  constant,
  dependsOnArgument,
  type FunctionValue,
  isOpaque,
  isSame,
  keyOf,
  opaqueCall,
  stringOf,
  tick,
  unknown,
  unknownFrom,
  type Value,
  type ValueOf,
} from "./values.js";

const MAX_CALL_DEPTH = 24;

/** Words without which code declares no tool. */
export const TOOL_WORDS = /tool|description|parameters|schema|_function\b|fastmcp|import_server|\.mount\(|^[ \t]*@\w/im;

export const mayDeclareTools = memoize(({ file, codeStart, end }: FunctionDefinition): boolean =>
  TOOL_WORDS.test(file.text.slice(codeStart, end)),
);

export function callValue(machine: Machine, callee: Value, args: Arguments, at: Span): Value {
  if (callee.kind === "function") return callFunction(machine, callee, args, at);
  if (callee.kind === "class") return instantiate(machine, callee, args, at);
  const known =
    callee.kind === "attribute" ? callMethod(machine, callee, args, at) : callLibrary(machine, callee, args, at);
  if (known) return known;
  const call = opaqueCall(callee, args, at);
  machine.trace.calls.push(call);
  return call;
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
  return wrapped?.kind === "function" ? { ...wrapped, attributes: new Map(wrapped.attributes) } : wrapped;
}

function callMethod(
  machine: Machine,
  { object, name }: ValueOf<"attribute">,
  args: Arguments,
  at: Span,
): Value | undefined {
  if (object.kind === "dict" || object.kind === "sequence") return containerMethod(machine, object, name, args, at);
  const text = stringOf(object);
  if (text !== undefined) {
    const result = stringMethod(text, name, args);
    if (result !== undefined && machine.spend(String(result).length >> 4)) return fromJson(result, at);
    return unknownFrom([...args.positional, ...args.keywords.values(), args.rest], at);
  }
  const isModel = object.kind === "class" || object.kind === "subscript" || calleeName(object) === "create_model";
  if (isModel && (name === "model_json_schema" || name === "schema")) {
    const isUsual = [...args.keywords].every(
      ([key, value]) => key === "ref_template" || /^(true|validation)$/.test(keyOf(value) ?? ""),
    );
    return isUsual && !args.rest ? machine.jsonSchemaOf(object, at) : unknown(at, "has options that are not followed");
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
  if (definition.isAsync && !mayDeclareTools(definition)) return unknown(at);
  const depthInItself = stack.filter((caller) => caller.definition === definition).length;
  if (stack.length >= MAX_CALL_DEPTH || depthInItself > recursionLimit(args))
    return unknown(at, "calls too deeply to follow");
  if (trace.entered.has(definition) && !machine.spend(1)) {
    if (mayDeclareTools(definition)) trace.abandoned ??= at;
    return unknown(at, "takes too many steps to follow");
  }
  trace.entered.add(definition);
  const frame: Frame = { scope: bindArguments(machine, callee, args), results: [] };
  const before = machine.uncertainSince;
  stack.push(callee);
  const exit = machine.execute(definition.body(), frame);
  stack.pop();
  machine.uncertainSince = before;
  const isGenerator =
    exit === "next" && /\byield\b/.test(definition.file.text.slice(definition.codeStart, definition.end));
  if (exit === "next" && !isGenerator) frame.results.push(constant(null, at));
  const [result] = frame.results;
  if (!result || !frame.results.every((other) => isSame(result, other))) return unknown(at);
  // The reader of a message knows the call that they wrote better than the inside of the function.
  const originatesInside =
    result.at.file === definition.file && result.at.start >= definition.codeStart && result.at.end <= definition.end;
  return isOpaque(result) && originatesInside && !dependsOnArgument(result) ? { ...result, at } : result;
}

/** Without `args`, the instance stands for any instance of the class. */
export function instantiate(machine: Machine, type: ClassValue, args: Arguments | undefined, at: Span): Value {
  if (isEnum(type)) {
    const key = keyOf(args?.positional[0]);
    return [...enumMembers(type).values()].find((member) => key !== undefined && keyOf(member) === key) ?? unknown(at);
  }
  const instance: ValueOf<"instance"> = { kind: "instance", class: type, attributes: new Map(), createdAt: tick(), at };
  const initialiser = findMember(type, "__init__") && machine.attribute(instance, "__init__", at);
  if (initialiser?.kind === "function") callFunction(machine, initialiser, args, at);
  else if (args) {
    const positional = [...args.positional];
    for (const name of fieldsOf(type).keys()) {
      const value = args.keywords.get(name) ?? positional.shift() ?? args.rest ?? machine.attribute(instance, name, at);
      instance.attributes.set(name, value);
    }
    for (const [name, value] of args.keywords) instance.attributes.set(name, value);
  }
  if (args) machine.trace.instances.push(instance);
  return instance;
}
