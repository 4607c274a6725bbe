import type { Clause, Expression, Item } from "../syntax/index.js";
import { evaluateArguments } from "./arguments.js";
import { assign } from "./assign.js";
import { iterable } from "./builtins.js";
import { enumMembers, isEnum } from "./classes.js";
import { extendSequence, setEntry, updateDict } from "./containers.js";
import { defineFunction } from "./definitions.js";
import type { Machine } from "./machine.js";
import { applyBinary, applyUnary } from "./operators.js";
import { Scope } from "./scope.js";
import { join, str } from "./text.js";
import {
  constant,
  dict,
  external,
  itemsOf,
  keyOf,
  primitiveOf,
  sequence,
  stringOf,
  truthOf,
  unknown,
  unknownFrom,
  unknownPartOf,
  type Value,
  type ValueOf,
} from "./values.js";

type ExpressionOf<Kind> = Extract<Expression, { kind: Kind }>;

export function evaluateExpression(machine: Machine, node: Expression, scope: Scope): Value {
  const evaluate = (child: Expression) => machine.evaluate(child, scope);
  switch (node.kind) {
    case "constant":
      return constant(node.value, node);
    case "name": {
      const binding = scope.lookUp(node.name);
      const value = binding ? machine.resolve(binding, node) : external(`builtins.${node.name}`, node);
      // A name from another package is reported where it is used, not where it is imported.
      return value.kind === "external" ? { ...value, at: node } : value;
    }
    case "template": {
      const values = node.parts.map((part) => (typeof part === "string" ? constant(part, node) : evaluate(part)));
      const text = join(values.map(str), "");
      return text !== undefined && machine.spend(text.length >> 8) ? constant(text, node) : unknownFrom(values, node);
    }
    case "attribute":
      return machine.attribute(evaluate(node.object), node.name, node);
    case "subscript":
      return subscript(evaluate(node.object), node.indexes.map(evaluate), node, scope);
    case "slice":
      return slice(
        machine,
        evaluate(node.object),
        [node.from, node.to].map((bound) => bound && evaluate(bound)),
        node,
      );
    case "call":
      return machine.call(evaluate(node.callee), evaluateArguments(machine, node.items, scope), node);
    case "sequence":
    case "dict": {
      const container = node.kind === "dict" ? dict(node) : sequence([], node, node.type);
      for (const item of node.items) addItem(machine, container, item, scope);
      if (container.kind === "dict") machine.trace.dicts.push(container);
      return container;
    }
    case "comprehension": {
      const container = node.type === "dict" ? dict(node) : sequence([], node, node.type);
      comprehend(machine, container, node.item, node.clauses, scope);
      return container;
    }
    case "unary":
      return applyUnary(node.operator, evaluate(node.operand), node);
    case "binary":
      if (node.operator === "and" || node.operator === "or") return logical(machine, node, scope);
      return applyBinary(machine, node.operator, evaluate(node.left), evaluate(node.right), node);
    case "conditional": {
      const test = evaluate(node.test);
      const truth = truthOf(test);
      if (truth !== undefined) return evaluate(truth ? node.then : node.otherwise);
      for (const arm of [node.then, node.otherwise]) evaluate(arm);
      return unknownFrom([test], node);
    }
    case "lambda":
      return defineFunction(node.definition, scope);
    case "other":
      for (const child of node.children) evaluate(child);
      return unknown(node);
  }
}

function logical(machine: Machine, node: ExpressionOf<"binary">, scope: Scope): Value {
  const left = machine.evaluate(node.left, scope);
  const truth = truthOf(left);
  if (truth === (node.operator === "or")) return left;
  const right = machine.evaluate(node.right, scope);
  return truth === undefined ? unknownFrom([left], node) : right;
}

function subscript(object: Value, indexes: Value[], at: Expression, scope: Scope): Value {
  const [index] = indexes;
  const position = primitiveOf(index);
  let found: Value | undefined;
  if (object.kind === "dict") found = object.entries.get(keyOf(index) ?? "")?.value;
  else if (object.kind === "sequence") found = typeof position === "number" ? object.items.at(position) : undefined;
  else if (object.kind === "class" && isEnum(object)) found = enumMembers(object).get(String(position));
  else return { kind: "subscript", object, indexes, scope: scope.snapshot(), at };
  return found && !unknownPartOf(object) ? found : unknownFrom([object, index], at);
}

function slice(machine: Machine, object: Value, bounds: (Value | undefined)[], at: Expression): Value {
  const [from, to] = bounds.map((bound) => (bound ? Number(primitiveOf(bound) ?? Number.NaN) : undefined));
  if (Number.isNaN(from) || Number.isNaN(to)) return unknownFrom(bounds, at);
  const text = stringOf(object);
  if (text !== undefined && machine.spend(text.length >> 4)) return constant([...text].slice(from, to).join(""), at);
  const isKnown = object.kind === "sequence" && !object.unknownPart && machine.spend(object.items.length);
  return isKnown ? sequence(object.items.slice(from, to), at, object.type) : unknownFrom([object], at);
}

function addItem(machine: Machine, container: ValueOf<"dict" | "sequence">, item: Item, scope: Scope): void {
  const key = item.key && machine.evaluate(item.key, scope);
  const value = machine.evaluate(item.value, scope);
  if (container.kind === "dict") {
    if (key) setEntry(container, key, value);
    else updateDict(machine, container, value);
  } else if (item.spread) extendSequence(machine, container, iterable(value));
  else container.items.push(value);
}

function comprehend(
  machine: Machine,
  result: ValueOf<"dict" | "sequence">,
  item: Item,
  clauses: Clause[],
  scope: Scope,
): void {
  const [clause, ...rest] = clauses;
  if (!clause) addItem(machine, result, item, scope);
  else if ("test" in clause) {
    const test = machine.evaluate(clause.test, scope);
    if (truthOf(test) === undefined) result.unknownPart ??= unknownFrom([test], clause.test);
    if (truthOf(test) !== false) comprehend(machine, result, item, rest, scope);
  } else {
    const source = iterable(machine.evaluate(clause.iterable, scope));
    const known = machine.spend(itemsOf(source)?.length ?? 1) ? itemsOf(source) : undefined;
    if (!known || (source.kind === "sequence" && source.unknownPart))
      result.unknownPart ??= unknownFrom([source], clause.iterable);
    for (const value of [...(known ?? [unknownFrom([source], clause.iterable)])]) {
      const inner = new Scope(scope);
      assign(machine, clause.target, value, inner);
      comprehend(machine, result, item, rest, inner);
    }
  }
}
