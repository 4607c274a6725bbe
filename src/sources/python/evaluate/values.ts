import type { Diagnostic } from "../../../core/model/index.js";
import type { ClassDefinition, FunctionDefinition, Parameter, Primitive, SequenceType, Span } from "../syntax/index.js";
import type { Condition } from "./conditions.js";
import type { Scope } from "./scope.js";

/**
 * What is known of a Python object without running the code. `at` is where it came from. A call, dict or instance
 * has the `condition` under which it was made. `isSetting` marks the default of a `BaseSettings` field.
 */
export type Value = { at: Span; condition?: Condition; isSetting?: boolean } & (
  | { kind: "constant"; value: Primitive }
  | ({ kind: "sequence"; type: SequenceType; items: Value[] } & Mutable)
  | ({ kind: "dict"; entries: Map<string, { key: Value; value: Value }>; findings?: Diagnostic[] } & Mutable)
  | ({ kind: "function"; definition: FunctionDefinition; attributes: Map<string, Value> } & Closure)
  | {
      kind: "class";
      definition: ClassDefinition;
      bases: Arguments;
      decorators: Value[];
      members: Scope;
      subclasses: Value[];
      createdAt: number;
    }
  | ({ kind: "instance"; class: ClassValue; attributes: Map<string, Value>; after?: ClassValue } & Mutable)
  | { kind: "member"; class: ClassValue; name: string; value: Value }
  | { kind: "module"; name: string; path: string; file?: string }
  // `uncertainty` is what could have made it another signature.
  | { kind: "signature"; parameters: ParameterValue[]; uncertainty?: Value }
  | ({ kind: "parameter"; annotation?: () => Value; default?: () => Value; scope: Scope } & Pick<
      Parameter,
      "name" | "spread" | "isKeywordOnly"
    >)
  // Opaque values. They keep their form because a type or a framework's call is recognised by it.
  | { kind: "external"; name: string }
  | { kind: "attribute"; object: Value; name: string }
  | { kind: "subscript"; object: Value; indexes: Value[]; scope: Scope }
  | { kind: "call"; callee: Value; arguments: Arguments }
  | { kind: "union"; members: Value[] }
  | { kind: "alias"; name: string; parameters: Value[]; resolve(): Value }
  | ({ kind: "unknown"; reason?: string; isArgument?: boolean; type?: Value } & Provenance)
);

/** How an unknown value came about. Its fingerprint is made from this. */
interface Provenance {
  /** The code that computed it from `inputs`. */
  operation?: Span;
  inputs?: readonly Value[];
  /** The values between which a condition chooses. */
  alternatives?: readonly Value[];
  /** Its value when no environment variable is set, if that is known. */
  byDefault?: Value;
}

interface Closure {
  /** What the body sees. */
  scope: Scope;
  /** What annotations and defaults see. */
  signatureScope: Scope;
  parameters: ParameterValue[];
  createdAt: number;
  /** The decorators that could not be followed. */
  opaqueDecorators?: Value[];
  /** The choice between functions that it stands for. */
  chosenBy?: Value;
  /** For a method: what it is bound to, the class that it was found in, and the decorator that changes its binding. */
  self?: Value;
  owner?: ClassValue;
  className?: string;
  role?: "staticmethod" | "classmethod" | "property";
}

interface Mutable {
  createdAt: number;
  /** The statement that may or may not have changed it, or that changed it in a way that is not known. */
  unknownPart?: Value;
}

export type ValueOf<Kind extends Value["kind"]> = Extract<Value, { kind: Kind }>;
export type ClassValue = ValueOf<"class">;
export type FunctionValue = ValueOf<"function">;
export type ParameterValue = ValueOf<"parameter">;
export type Call = ValueOf<"call">;

export interface Arguments {
  positional: Value[];
  keywords: Map<string, Value>;
  /** A `*` or `**` argument whose content is not known. */
  rest?: Value;
}

export const RUN_TIME = "is only known when the code runs";

let time = 0;

/** Orders events, to tell what existed before a branch began or a function was defined. */
export const tick = (): number => ++time;

// The common values are made with their optional fields in place. On Node 20, a spread that adds a field is thirty times
// slower than one that replaces it, and gives each copy a hidden class of its own.

export const constant = (value: Primitive, at: Span): Value => ({ kind: "constant", value, at });

export const unknown = (at: Span, reason?: string): Value => ({ kind: "unknown", at, reason, operation: at });

/** An unknown value that depends on `inputs` alone. `at` is only where it is reported. */
export function dependingOn(inputs: readonly (Value | undefined)[], at: Span, reason?: string): ValueOf<"unknown"> {
  return {
    kind: "unknown",
    at,
    reason,
    inputs: inputs.filter((input) => input !== undefined),
    operation: undefined,
    alternatives: undefined,
    byDefault: undefined,
    isArgument: undefined,
  };
}

export const external = (name: string, at: Span): Value => ({ kind: "external", name, at });

export function sequence(items: Value[], at: Span, type: SequenceType = "list"): ValueOf<"sequence"> {
  return { kind: "sequence", type, items, at, createdAt: tick(), unknownPart: undefined };
}

export function dict(at: Span, entries: Iterable<[string, Value]> = []): ValueOf<"dict"> {
  const pairs = [...entries].map(([key, value]) => [key, { key: constant(key, value.at), value }] as const);
  return { kind: "dict", entries: new Map(pairs), at, createdAt: tick(), unknownPart: undefined, condition: undefined };
}

export function opaqueCall(callee: Value, args: Arguments, at: Span, condition?: Condition): ValueOf<"call"> {
  return { kind: "call", callee, arguments: args, at, condition };
}

export function argumentsOf(...positional: Value[]): Arguments {
  return { positional, keywords: new Map() };
}

/** An enum's member stands for its value. */
export function primitiveOf(value: Value | undefined): Primitive | undefined {
  const plain = value?.kind === "member" ? value.value : value;
  return plain?.kind === "constant" ? plain.value : undefined;
}

export function stringOf(value: Value | undefined): string | undefined {
  const primitive = primitiveOf(value);
  return typeof primitive === "string" ? primitive : undefined;
}

/** The key under which a dict holds `value`: its text in JSON. */
export function keyOf(value: Value | undefined): string | undefined {
  const primitive = primitiveOf(value);
  return primitive === undefined ? undefined : String(primitive);
}

const OPAQUE = new Set<Value["kind"]>(["external", "attribute", "subscript", "call", "union", "alias", "unknown"]);

export const isOpaque = (value: Value): boolean => OPAQUE.has(value.kind);

export const unknownPartOf = (value: Value): Value | undefined =>
  "unknownPart" in value ? value.unknownPart : undefined;

/** The result of an operation that could not be done. It points at the operand that is unknown, if one is. */
export function unknownFrom(operands: readonly (Value | undefined)[], at: Span, reason?: string): ValueOf<"unknown"> {
  const result = dependingOn(operands, at, reason);
  result.operation = at;
  const blamed = reason === undefined && result.inputs?.find((input) => isOpaque(unknownPartOf(input) ?? input));
  if (!blamed) return result;
  const cause = unknownPartOf(blamed) ?? blamed;
  result.at = cause.at;
  result.reason = cause.kind === "unknown" ? cause.reason : undefined;
  result.isArgument = dependsOnArgument(cause);
  return result;
}

/** An unknown value that depends on two, and is reported where the first is. */
export function both(first: Value | undefined, second: Value): Value {
  return first ? { ...unknownFrom([first, second], first.at), operation: undefined } : second;
}

export const defaultOf = (value: Value): Value => (value.kind === "unknown" && value.byDefault) || value;

/** Does a pure operation. If it fails for want of the environment, it is done again for the default. */
export function withDefault<Operands extends Value[]>(
  operands: [...Operands],
  compute: (...operands: Operands) => Value,
): Value {
  const result = compute(...operands);
  if (result.kind !== "unknown" || operands.every((operand) => defaultOf(operand) === operand)) return result;
  const byDefault = compute(...(operands.map(defaultOf) as Operands));
  return isOpaque(byDefault) ? result : { ...result, byDefault };
}

/** The values between which conditions choose; for anything else, itself. */
export function alternativesOf(value: Value, depth = 4): Value[] {
  const alternatives = value.kind === "unknown" && depth > 0 ? value.alternatives?.slice(0, 8) : undefined;
  return alternatives?.flatMap((alternative) => alternativesOf(alternative, depth - 1)) ?? [value];
}

/** The same for every copy of one Python object. */
export function identityOf(value: Value): unknown {
  if (value.kind === "call") return value.arguments;
  return value.kind === "instance" || value.kind === "function" ? value.createdAt : value;
}

export function valuesOf({ positional, keywords, rest }: Arguments): Value[] {
  return [...positional, ...keywords.values(), ...(rest ? [rest] : [])];
}

/** Whether it derives from a parameter of a function that was entered without a caller. */
export function dependsOnArgument(value: Value): boolean {
  const root = rootOf(value);
  // What an instance lacks is for a subclass to supply.
  return root.kind === "unknown" ? root.isArgument === true : root.kind === "instance" && root !== value;
}

/** `a` in `a.b(c)[d].e`. */
export function rootOf(value: Value): Value {
  let root = value;
  while (root.kind === "attribute" || root.kind === "subscript" || root.kind === "call") {
    root = root.kind === "call" ? root.callee : root.object;
  }
  return root;
}

/** `c` for the external name `a.b.c`, or for the attribute `c` of anything opaque. */
export function lastName(value: Value | undefined): string | undefined {
  if (value?.kind === "attribute") return value.name;
  return value?.kind === "external" ? value.name.slice(value.name.lastIndexOf(".") + 1) : undefined;
}

/** The last name of what was called, as `Field` in `pydantic.Field(…)`. */
export function calleeName(value: Value | undefined): string | undefined {
  return value?.kind === "call" ? lastName(value.callee) : undefined;
}

/** The items that a loop visits. A list that is only added to under a condition still gives all that it may hold. */
export function itemsOf(value: Value | undefined): Value[] | undefined {
  if (value?.kind === "sequence") return value.items;
  if (value?.kind === "dict" && !value.unknownPart) return [...value.entries.values()].map(({ key }) => key);
  return undefined;
}

/** Nothing when it is not known. */
export function truthOf(value: Value): boolean | undefined {
  if (value.kind === "constant") return Boolean(value.value);
  if (value.kind === "sequence") return value.unknownPart ? undefined : value.items.length > 0;
  if (value.kind === "dict") return value.unknownPart ? undefined : value.entries.size > 0;
  return isOpaque(value) ? undefined : true;
}

export function isSame(a: Value, b: Value): boolean {
  return a === b || (a.kind === "constant" && b.kind === "constant" && a.value === b.value);
}
