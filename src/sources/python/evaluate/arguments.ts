import type { Item } from "../syntax/index.js";
import type { Machine } from "./machine.js";
import { Scope } from "./scope.js";
import {
  type Arguments,
  argumentsOf,
  both,
  dict,
  type FunctionValue,
  sequence,
  unknownFrom,
  type Value,
} from "./values.js";

export function evaluateArguments(machine: Machine, items: readonly Item[], scope: Scope): Arguments {
  const args = argumentsOf();
  for (const { keyword, spread, value: expression } of items) {
    const value = machine.evaluate(expression, scope);
    if (keyword !== undefined) args.keywords.set(keyword, value);
    else if (!spread) args.positional.push(value);
    else if (value.kind === "sequence" && !value.unknownPart && machine.spend(value.items.length)) {
      args.positional = args.positional.concat(value.items);
    } else if (value.kind === "dict" && machine.spend(value.entries.size)) {
      for (const [name, entry] of value.entries) args.keywords.set(name, entry.value);
      if (value.unknownPart) args.rest = both(args.rest, value.unknownPart);
    } else args.rest = both(args.rest, unknownFrom([value], expression));
  }
  return args;
}

/** The scope of a call. Without `args` the function is entered with no caller, so no parameter is known. */
export function bindArguments(callee: FunctionValue, args: Arguments | undefined): Scope {
  const scope = new Scope(callee.scope);
  const positional = [...(callee.self ? [callee.self] : []), ...(args?.positional ?? [])];
  const keywords = new Map(args?.keywords);
  for (const { name, spread, annotation, default: fallback, at } of callee.parameters) {
    let value: Value | undefined = spread ? undefined : (keywords.get(name) ?? positional.shift());
    keywords.delete(name);
    if (args && spread === "*") value = { ...sequence(positional.splice(0), at, "tuple"), unknownPart: args.rest };
    else if (args && spread === "**") value = { ...dict(at, keywords), unknownPart: args.rest };
    else if (args) value ??= args.rest ? unknownFrom([args.rest, fallback?.()], at) : fallback?.();
    // The annotation tells which framework a `server` parameter belongs to.
    scope.bind(name, value ?? { kind: "unknown", isArgument: true, type: annotation?.(), at, operation: at });
  }
  return scope;
}
