import type { Branch, Span, Statement } from "../syntax/index.js";
import { assign, setItem } from "./assign.js";
import { iterable } from "./builtins.js";
import { executeClassDefinition, executeFunctionDefinition, withTypeParameters } from "./definitions.js";
import type { Machine } from "./machine.js";
import { applyBinary } from "./operators.js";
import { type Binding, Scope } from "./scope.js";
import type { Exit, Frame } from "./trace.js";
import { argumentsOf, constant, isSame, itemsOf, tick, truthOf, unknown, unknownFrom, type Value } from "./values.js";

type StatementOf<Kind> = Extract<Statement, { kind: Kind }>;

export function executeStatement(machine: Machine, node: Statement, frame: Frame): Exit {
  const { scope } = frame;
  switch (node.kind) {
    case "function":
      executeFunctionDefinition(machine, node, frame);
      break;
    case "class":
      executeClassDefinition(machine, node, frame);
      break;
    case "assign": {
      const [first] = node.targets;
      if (node.annotation && first?.kind === "name") {
        scope.annotations.set(first.name, { type: node.annotation, name: first, scope: scope.snapshot() });
      }
      const value = node.value && machine.evaluate(node.value, scope);
      if (value) for (const target of node.targets) assign(machine, target, value, scope);
      break;
    }
    case "update": {
      const [left, right] = [machine.evaluate(node.target, scope), machine.evaluate(node.value, scope)];
      const inPlace = left.kind === "dict" ? "update" : left.kind === "sequence" && node.operator === "+" && "extend";
      if (inPlace) machine.call(machine.attribute(left, inPlace, node), argumentsOf(right), node);
      else assign(machine, node.target, applyBinary(machine, node.operator, left, right, node), scope);
      break;
    }
    case "alias": {
      const inner = withTypeParameters(scope, node.typeParameters, node);
      const parameters = node.typeParameters.map((name) => machine.evaluate({ ...node, kind: "name", name }, inner));
      const resolve = () => machine.evaluate(node.value, inner);
      scope.bind(node.name, { kind: "alias", name: node.name, parameters, resolve, at: node });
      break;
    }
    case "expression":
      machine.evaluate(node.value, scope);
      break;
    case "delete":
      for (const target of node.targets) setItem(machine, target, undefined, scope);
      break;
    case "import":
      bindImports(machine, node, scope);
      break;
    case "if":
      return executeIf(machine, node, frame);
    case "for":
      return executeFor(machine, node, frame);
    case "try": {
      const exit = machine.execute(node.body, frame);
      // A handler may declare a tool, but what it binds is a fallback, such as `X = None` after a failed import.
      for (const body of node.handlers) {
        uncertainly(machine, () => machine.execute(body, { ...frame, scope: new Scope(scope), results: [] }));
      }
      return exit === "raise" ? "next" : exit;
    }
    case "too-deep":
      machine.trace.abandoned ??= node;
      break;
    case "return":
      frame.results.push(node.value ? machine.evaluate(node.value, scope) : constant(null, node));
      return "return";
    default:
      return node.kind;
  }
  return "next";
}

export function uncertainly<T>(machine: Machine, work: () => T): T {
  const before = machine.uncertainSince;
  machine.uncertainSince = tick();
  const result = work();
  machine.uncertainSince = before;
  return result;
}

function bindImports(machine: Machine, node: StatementOf<"import">, scope: Scope): void {
  const { modules } = machine;
  const { from } = node;
  for (const { name, alias } of node.names) {
    if (from === undefined) {
      const path = alias === undefined ? (name.split(".")[0] ?? name) : name;
      scope.bind(alias ?? path, () => modules.import(path, node));
    } else if (name !== "*") {
      scope.bind(alias ?? name, () => machine.attribute(modules.import(from, node), name, node));
    } else {
      scope.starImports.push((wanted) => {
        const module = modules.import(from, node);
        return module.kind === "module" ? modules.member(module, wanted, node) : undefined;
      });
    }
  }
}

function executeIf(machine: Machine, node: StatementOf<"if">, frame: Frame): Exit {
  const possible: Branch["body"][] = [];
  let isExhaustive = false;
  for (const { test, body } of node.branches) {
    const truth = test ? truthOf(machine.evaluate(test, frame.scope)) : true;
    if (truth !== false) possible.push(body);
    isExhaustive = truth === true;
    if (isExhaustive) break;
  }
  if (!isExhaustive) possible.push([]);
  if (possible.length === 1) return machine.execute(possible[0] ?? [], frame);
  return executeEither(
    machine,
    possible.map((body) => () => machine.execute(body, frame)),
    frame.scope,
    node,
  );
}

function executeFor(machine: Machine, node: StatementOf<"for">, frame: Frame): Exit {
  const source = iterable(machine.evaluate(node.iterable, frame.scope));
  const pass = (item: Value) => {
    assign(machine, node.target, item, frame.scope);
    return machine.execute(node.body, frame);
  };
  const items = itemsOf(source);
  const before = machine.uncertainSince;
  let isComplete = items !== undefined;
  for (const item of items && machine.spend(items.length) ? [...items] : []) {
    isComplete = machine.spend(1);
    const exit = isComplete ? pass(item) : "break";
    if (exit === "break") break;
    if (exit === "return" || exit === "raise") return exit;
  }
  if (!isComplete || !machine.spend(0)) {
    executeEither(machine, [() => pass(unknownFrom([source], node.iterable)), () => "next"], frame.scope, node);
  }
  if (frame.results.length === 0) machine.uncertainSince = before;
  return "next";
}

/** Follows each alternative from the same start. A name that they leave with different values becomes unknown. */
function executeEither(machine: Machine, alternatives: (() => Exit)[], scope: Scope, at: Span): Exit {
  const start = tick();
  const outcomes = new Map<string, Binding[]>();
  const exits = alternatives.map((alternative) => {
    const mark = scope.boundNames.length;
    const exit = uncertainly(machine, alternative);
    for (const name of new Set(scope.boundNames.slice(mark))) {
      const [before, after] = [scope.ownBefore(name, start), scope.own(name)];
      if (after && exit === "next") outcomes.set(name, [...(outcomes.get(name) ?? []).slice(0, 2), after]);
      if (before) scope.bind(name, before);
    }
    return exit;
  });
  const survivors = exits.filter((exit) => exit === "next").length;
  for (const [name, bindings] of outcomes) {
    const before = bindings.length < survivors ? scope.ownBefore(name, start) : undefined;
    scope.bind(name, merge(before ? [...bindings, before] : bindings, at));
  }
  // What follows `if x: return` may not run; what follows `if x: raise` does, in any program that works.
  if (survivors > 0 && exits.some((exit) => exit !== "next" && exit !== "raise")) machine.uncertainSince = tick();
  return survivors > 0 ? "next" : (exits.find((exit) => exit !== "raise") ?? "raise");
}

function merge(bindings: Binding[], at: Span): Binding {
  // `if TYPE_CHECKING` and version checks import one thing by two routes.
  const imported = bindings.find((binding) => typeof binding === "function");
  const values = bindings.filter((binding) => typeof binding !== "function");
  const [first] = values;
  return (
    imported ?? (first && values.every((value) => isSame(first, value)) ? first : unknown(at, "depends on a condition"))
  );
}
