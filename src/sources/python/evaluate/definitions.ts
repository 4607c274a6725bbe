import type { ClassDefinition, Expression, FunctionDefinition, Span } from "../syntax/index.js";
import { evaluateArguments } from "./arguments.js";
import { ancestryOf, findMember } from "./classes.js";
import type { Machine } from "./machine.js";
import { Scope } from "./scope.js";
import type { Frame } from "./trace.js";
import {
  argumentsOf,
  type ClassValue,
  constant,
  defaultOf,
  dependingOn,
  external,
  type FunctionValue,
  isOpaque,
  lastName,
  opaqueCall,
  type ParameterValue,
  tick,
  type Value,
} from "./values.js";

/** A scope that has the parameters of `class Page[T]`, each as if made by `TypeVar("T")`. */
export function withTypeParameters(scope: Scope, names: readonly string[], at: Span): Scope {
  if (names.length === 0) return scope;
  const inner = new Scope(scope);
  for (const name of names) {
    inner.bind(name, opaqueCall(external("typing.TypeVar", at), argumentsOf(constant(name, at)), at));
  }
  return inner;
}

export function defineFunction(
  machine: Machine,
  definition: FunctionDefinition,
  scope: Scope,
  outer = scope,
): FunctionValue {
  const signatureScope = withTypeParameters(scope, definition.typeParameters, definition).snapshot();
  const isUrgent =
    machine.stack.length > 0 || machine.loops > 0 || (definition.decorators.length > 0 && outer === scope);
  const defer = (expression?: Expression) => expression && machine.defer(expression, signatureScope, isUrgent);
  const parameters = definition.parameters.map((parameter): ParameterValue => {
    const { name, spread, isKeywordOnly } = parameter;
    const parts = { annotation: defer(parameter.annotation), default: defer(parameter.default) };
    return { kind: "parameter", name, spread, isKeywordOnly, ...parts, scope: signatureScope, at: parameter };
  });
  const closure = { scope: outer, signatureScope, parameters, createdAt: tick() };
  const unbound = { self: undefined, owner: undefined, className: undefined };
  return { kind: "function", definition, ...closure, ...unbound, attributes: new Map(), at: definition.nameSpan };
}

export function executeFunctionDefinition(machine: Machine, definition: FunctionDefinition, frame: Frame): void {
  const defined = { ...defineFunction(machine, definition, frame.scope, frame.outer), className: frame.className };
  machine.trace[frame.outer ? "methods" : "functions"].push(defined);
  let value: Value = defined;
  for (const decorator of definition.decorators.toReversed()) value = decorate(machine, value, decorator, frame.scope);
  frame.scope.bind(definition.name, value);
}

/** A decorator that cannot be followed is taken to keep the function's name, docstring and signature. */
function decorate(machine: Machine, target: Value, decorator: Expression, scope: Scope): Value {
  const head = decorator.kind === "call" ? decorator.callee : decorator;
  const callee = machine.evaluate(head, scope);
  const args = decorator.kind === "call" ? evaluateArguments(machine, decorator.items, scope) : undefined;
  const role = lastName(callee)?.replace(/^(cached_|abstract)(?=property)/, "");
  if (target.kind === "function") {
    if (role === "staticmethod" || role === "classmethod" || role === "property") return { ...target, role };
    if (!isOpaque(callee) && (head.kind === "name" || head.kind === "attribute")) {
      machine.trace.decorations.push({
        name: head.name,
        arguments: args ?? argumentsOf(),
        function: target,
        at: decorator,
        condition: machine.condition,
      });
    }
  }
  const applied = args ? machine.call(callee, args, decorator) : callee;
  const result = machine.call(applied, argumentsOf(target), decorator);
  if (result.kind === "function" || result.kind === "instance" || role === "wraps") return result;
  if (target.kind !== "function" || result.kind === "constant") return target;
  const alternatives = result.kind === "unknown" ? (result.alternatives ?? []) : [];
  const chosen = [defaultOf(result), ...alternatives].find((value) => value.kind === "function") ?? target;
  // It registers the function under a condition, and gives it back if it does not.
  if (alternatives.length > 0 && alternatives.every((value) => value.kind === "call" || value === target))
    return target;
  const cause = result.kind === "call" ? result.callee : dependingOn([applied], decorator);
  return { ...chosen, opaqueDecorators: [...(chosen.opaqueDecorators ?? []), { ...cause, at: decorator }] };
}

export function executeClassDefinition(machine: Machine, definition: ClassDefinition, { scope, outer }: Frame): void {
  const around = withTypeParameters(scope, definition.typeParameters, definition);
  const value: ClassValue = {
    kind: "class",
    definition,
    bases: evaluateArguments(machine, definition.bases, around),
    decorators: definition.decorators.map((decorator) => machine.evaluate(decorator, scope)),
    members: new Scope(around),
    subclasses: [],
    createdAt: tick(),
    at: definition.nameSpan,
  };
  ancestryOf(value);
  machine.execute(definition.body, {
    scope: value.members,
    results: [],
    outer: outer ?? scope,
    className: definition.name,
  });
  machine.trace.classes.push(value);
  for (const given of value.bases.positional) {
    const base = given.kind === "subscript" ? given.object : given;
    if (base.kind === "class") base.subclasses.push(value);
  }
  const hook = findMember(value, "__init_subclass__", value);
  if (typeof hook?.binding === "object" && hook.binding.kind === "function") {
    machine.call(
      { ...hook.binding, self: value, owner: hook.owner },
      { ...value.bases, positional: [] },
      definition.nameSpan,
    );
  }
  // One of the project's own may give the class its name. It is taken to return the class.
  for (const decorator of value.decorators.toReversed()) {
    if (decorator.kind === "function") machine.call(decorator, argumentsOf(value), definition.nameSpan);
  }
  scope.bind(definition.name, value);
}
