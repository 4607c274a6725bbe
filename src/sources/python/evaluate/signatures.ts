import type { Span } from "../syntax/index.js";
import type { Machine } from "./machine.js";
import {
  type Arguments,
  argumentsOf,
  type Call,
  constant,
  dependingOn,
  dict,
  external,
  type FunctionValue,
  itemsOf,
  lastName,
  type ParameterValue,
  sequence,
  stringOf,
  unknownPartOf,
  type Value,
  type ValueOf,
} from "./values.js";

// The part of `inspect` with which decorators rewrite a function's signature.

type Signature = ValueOf<"signature">;

const KINDS = { "*": "VAR_POSITIONAL", "**": "VAR_KEYWORD" };
const marker = (name: string, at: Span) => external(`inspect.Parameter.${name}`, at);
const isEmpty = (value: Value) => value.kind === "external" && /^inspect\..*empty$/.test(value.name);

/** `inspect.signature`. */
export function signatureOf(callee: FunctionValue): Value {
  const signature = callee.attributes.get("__signature__");
  if (signature && signature.kind !== "signature") return signature;
  const parameters = signature?.parameters ?? callee.parameters;
  const isBound = callee.self !== undefined && !parameters[0]?.spread;
  return { kind: "signature", at: callee.at, ...signature, parameters: parameters.slice(isBound ? 1 : 0) };
}

/** `__annotations__`, which is one dict for as long as the function lives. */
export function annotationsOf({ attributes, parameters, at }: FunctionValue): Value {
  const typed = () =>
    parameters.flatMap(({ name, annotation }): [string, Value][] => (annotation ? [[name, annotation()]] : []));
  const annotations = attributes.get("__annotations__") ?? dict(at, typed());
  attributes.set("__annotations__", annotations);
  return annotations;
}

/**
 * A tool needs one signature. Where a condition chooses between signatures, lists of parameters or wrappers of one
 * function, this gives the one for an empty environment or else the longest, marked as uncertain.
 */
export function chooseParameters(
  values: readonly Value[],
  byDefault: Value | undefined,
  choice: Value,
): Value | undefined {
  const [first] = values;
  const signatures = values.flatMap((value) => (first && areComparable(first, value) && asSignature(value)) || []);
  if (!first || signatures.length < values.length) return undefined;
  const lengths = signatures.map(({ parameters }) => parameters.length);
  const index =
    byDefault && values.includes(byDefault) ? values.indexOf(byDefault) : lengths.indexOf(Math.max(...lengths));
  const [chosen = first, signature] = [values[index], signatures[index]];
  const isCommon = (parameter: ParameterValue) => signatures.every(({ parameters }) => parameters.includes(parameter));
  const varying = signatures.map(({ parameters }) =>
    sequence(
      parameters.filter((one) => !isCommon(one)),
      choice.at,
    ),
  );
  const earlier = new Set(signatures.map(({ uncertainty }) => uncertainty));
  if (!signature || (earlier.size === 1 && varying.every(({ items }) => items.length === 0))) return chosen;
  const uncertainty = dependingOn([choice, ...varying, ...earlier], choice.at, "depends on a condition");
  if (chosen.kind === "sequence") return { ...chosen, items: [...chosen.items], unknownPart: uncertainty };
  if (chosen.kind !== "function") return { ...signature, uncertainty };
  return {
    ...chosen,
    self: undefined,
    attributes: new Map(chosen.attributes).set("__signature__", { ...signature, uncertainty }),
  };
}

function areComparable(a: Value, b: Value): boolean {
  if (a.kind !== "function" || b.kind !== "function") return a.kind === b.kind;
  const isShared = (name: string) => a.attributes.get(name) === b.attributes.get(name);
  // Two closures of one definition have parameters of their own. Wrappers of one function share them.
  return a.parameters === b.parameters && a.self === b.self && isShared("__name__") && isShared("__doc__");
}

function asSignature(value: Value): Signature | undefined {
  const signature = value.kind === "function" ? signatureOf(value) : value;
  if (signature.kind === "signature") return signature;
  const isList = value.kind === "sequence" && value.items[0]?.kind === "parameter";
  return isList ? makeSignature(argumentsOf(value), value.at) : undefined;
}

export function inspectedAttribute(object: Signature | ParameterValue, name: string, at: Span): Value | undefined {
  if (name === "empty" || /^[A-Z_]+$/.test(name)) return marker(name, at);
  if (object.kind === "signature") {
    return name === "parameters"
      ? dict(
          at,
          object.parameters.map((one) => [one.name, one]),
        )
      : undefined;
  }
  if (name === "name") return constant(object.name, object.at);
  if (name === "annotation" || name === "default") return object[name]?.() ?? marker("empty", at);
  const kind = object.spread ? KINDS[object.spread] : object.isKeywordOnly ? "KEYWORD_ONLY" : "POSITIONAL_OR_KEYWORD";
  return name === "kind" ? marker(kind, at) : undefined;
}

/** `Signature(…)`, or `base.replace(…)`. */
export function makeSignature(
  { positional, keywords, rest }: Arguments,
  at: Span,
  base?: Signature,
): Signature | undefined {
  const given = keywords.get("parameters") ?? positional[0];
  const items = given ? itemsOf(given) : (base?.parameters ?? []);
  const parameters = items?.filter((item) => item.kind === "parameter");
  if (rest || !parameters || parameters.length !== items?.length) return undefined;
  // A list that is filtered or extended under a condition holds all that it may hold.
  const doubt = given && unknownPartOf(given);
  const uncertainty = doubt
    ? dependingOn([doubt, base?.uncertainty], doubt.at, "depends on a condition")
    : base?.uncertainty;
  return { kind: "signature", parameters, uncertainty, at };
}

/** `Parameter(…)`, or `base.replace(…)`. */
export function makeParameter(machine: Machine, args: Arguments, at: Span, base?: ParameterValue): Value | undefined {
  const { positional, keywords, rest } = args;
  const givenName = keywords.get("name") ?? positional[0];
  const name = givenName ? stringOf(givenName) : base?.name;
  if (name === undefined || rest) return undefined;
  const kind = lastName(keywords.get("kind") ?? positional[1]);
  const part = (key: "annotation" | "default") => {
    const value = keywords.get(key);
    return value ? (isEmpty(value) ? undefined : () => value) : base?.[key];
  };
  const parts = { annotation: part("annotation"), default: part("default") };
  // Without a default the parameter would be required, so one that may be `empty` cannot be passed over.
  const fallback = keywords.get("default");
  if (fallback?.kind === "unknown" && fallback.alternatives?.some(isEmpty)) return undefined;
  return {
    kind: "parameter",
    name,
    spread: kind === undefined ? base?.spread : kind === KINDS["*"] ? "*" : kind === KINDS["**"] ? "**" : undefined,
    isKeywordOnly: kind === undefined ? base?.isKeywordOnly === true : kind === "KEYWORD_ONLY",
    ...parts,
    scope: base?.scope ?? machine.modules.scopeOf(at),
    at: base?.at ?? at,
  };
}

/** `functools.partial` of a function, as a function. */
export function partialFunction({ arguments: { positional, keywords, rest } }: Call): FunctionValue | undefined {
  const [target, ...given] = positional;
  const signature = target?.kind === "function" && !rest ? signatureOf(target) : undefined;
  if (target?.kind !== "function" || signature?.kind !== "signature") return undefined;
  const parameters = signature.parameters.slice(given.length).map((parameter) => {
    const value = keywords.get(parameter.name);
    return value ? { ...parameter, default: () => value } : parameter;
  });
  return {
    ...target,
    self: undefined,
    attributes: new Map(target.attributes).set("__signature__", { ...signature, parameters }),
  };
}
