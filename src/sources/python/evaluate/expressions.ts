import type { Clause, Expression, Item, Span } from "../syntax/index.js";
import { evaluateArguments } from "./arguments.js";
import { assign } from "./assign.js";
import { iterable } from "./builtins.js";
import { enumMembers, isEnum } from "./classes.js";
import { armTest, asTested, choiceOf } from "./conditions.js";
import { addUnknownPart, extendSequence, setEntry, updateDict } from "./containers.js";
import { defineFunction } from "./definitions.js";
import type { Machine } from "./machine.js";
import { applyBinary, applyUnary } from "./operators.js";
import { Scope } from "./scope.js";
import { join, str } from "./text.js";
import {
  constant,
  dict,
  external,
  isOpaque,
  itemsOf,
  keyOf,
  primitiveOf,
  RUN_TIME,
  sequence,
  stringOf,
  truthOf,
  unknownFrom,
  unknownPartOf,
  type Value,
  type ValueOf,
  withDefault,
} from "./values.js";

type ExpressionOf<Kind> = Extract<Expression, { kind: Kind }>;

export function evaluateExpression(machine: Machine, node: Expression, scope: Scope): Value {
  const evaluate = (child: Expression) => machine.evaluate(child, scope);
  const tested = (child: Expression) => asTested(evaluate(child), child);
  switch (node.kind) {
    case "constant":
      return constant(node.value, node);
    case "name": {
      const binding = scope.lookUp(node.name);
      const value = binding ? machine.resolve(binding, node) : external(`builtins.${node.name}`, node);
      if (binding ? value.kind === "unknown" && typeof binding === "function" : /^_*[A-Z]/.test(node.name))
        machine.unresolved++;
      // A name from another package is reported where it is used, not where it is imported.
      return value.kind === "external" ? { ...value, at: node } : value;
    }
    case "template": {
      const values = node.parts.map((part) => (typeof part === "string" ? constant(part, node) : evaluate(part)));
      return withDefault(values, (...parts) => {
        const text = join(parts.map(str), "");
        return text !== undefined && machine.spend(text.length >> 8) ? constant(text, node) : unknownFrom(parts, node);
      });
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
    case "call": {
      const callee = evaluate(node.callee);
      if (!isOpaque(callee)) machine.followedCallees.add(node.callee);
      return machine.call(callee, evaluateArguments(machine, node.items, scope), node);
    }
    case "sequence":
    case "dict": {
      const container = node.kind === "dict" ? dict(node) : sequence([], node, node.type);
      for (const item of node.items) addItem(machine, container, item, scope);
      if (container.kind === "dict")
        machine.trace.dicts.push(Object.assign(container, { condition: machine.condition }));
      return container;
    }
    case "comprehension": {
      const container = node.type === "dict" ? dict(node) : sequence([], node, node.type);
      comprehend(machine, container, node.item, node.clauses, scope);
      return container;
    }
    case "unary":
      return withDefault([node.operator === "not" ? tested(node.operand) : evaluate(node.operand)], (operand) =>
        applyUnary(node.operator, operand, node),
      );
    case "binary":
      if (node.operator === "and" || node.operator === "or") return logical(machine, node, scope);
      return withDefault(
        [node.left, node.right].map(/[=<>]|^(is|in|not)/.test(node.operator) ? tested : evaluate) as [Value, Value],
        (left, right) => applyBinary(machine, node.operator, left, right, node),
      );
    case "conditional": {
      const test = tested(node.test);
      const truth = truthOf(test);
      if (truth !== undefined) return evaluate(truth ? node.then : node.otherwise);
      const then = machine.under(test, () => evaluate(node.then));
      const otherwise = machine.under(armTest([test], undefined, node.test), () => evaluate(node.otherwise));
      return either(test, then, otherwise, node);
    }
    case "walrus": {
      const value = evaluate(node.value);
      assign(machine, node.target, value, scope);
      return value;
    }
    case "lambda":
      return defineFunction(machine, node.definition, scope);
    case "other":
      return unknownFrom(node.children.map(evaluate), node, RUN_TIME);
  }
}

function either(test: Value, then: Value, otherwise: Value, at: Span): Value {
  const choice = choiceOf(
    [
      { value: then, tests: [test] },
      { value: otherwise, tests: [] },
    ],
    at,
  );
  if (choice.kind !== "unknown" || choice === then) return choice;
  return {
    ...unknownFrom([test], at),
    operation: undefined,
    alternatives: choice.alternatives,
    byDefault: choice.byDefault,
  };
}

function logical(machine: Machine, node: ExpressionOf<"binary">, scope: Scope): Value {
  const left = asTested(machine.evaluate(node.left, scope), node.left);
  const [truth, isOr] = [truthOf(left), node.operator === "or"];
  if (truth !== undefined) return truth === isOr ? left : machine.evaluate(node.right, scope);
  const right = machine.under(isOr ? armTest([left], undefined, node.left) : left, () =>
    machine.evaluate(node.right, scope),
  );
  return isOr ? either(left, left, right, node) : either(left, right, left, node);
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
  if (Number.isNaN(from) || Number.isNaN(to)) return unknownFrom([...bounds, object], at);
  const text = stringOf(object);
  if (text !== undefined && machine.spend(text.length >> 4)) return constant([...text].slice(from, to).join(""), at);
  const isKnown = object.kind === "sequence" && !object.unknownPart && machine.spend(object.items.length);
  return isKnown ? sequence(object.items.slice(from, to), at, object.type) : unknownFrom([object, ...bounds], at);
}

export function addItem(machine: Machine, container: ValueOf<"dict" | "sequence">, item: Item, scope: Scope): void {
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
    const next = () => comprehend(machine, result, item, rest, scope);
    if (truthOf(test) === true) next();
    if (truthOf(test) !== undefined) return;
    addUnknownPart(result, unknownFrom([test], clause.test));
    machine.under(test, next);
  } else {
    const source = iterable(machine.evaluate(clause.iterable, scope));
    const known = machine.spend(itemsOf(source)?.length ?? 1) ? itemsOf(source) : undefined;
    addUnknownPart(result, known ? unknownPartOf(source) : unknownFrom([source], clause.iterable));
    // One scope for all passes: a function that is made in one sees the variable of the last.
    const inner = new Scope(scope);
    for (const value of [...(known ?? [unknownFrom([source], clause.iterable)])]) {
      assign(machine, clause.target, value, inner);
      const next = () => comprehend(machine, result, item, rest, inner);
      const doubt = unknownPartOf(source);
      if (doubt) machine.under(doubt, next);
      else next();
    }
  }
}
