import { type ImportStatement, type Statement, sourceOf } from "../syntax/index.js";
import { assign, setItem } from "./assign.js";
import { testsOf } from "./conditions.js";
import { noteChange } from "./containers.js";
import { executeIf, executeLoop, executeTry } from "./control-flow.js";
import { executeClassDefinition, executeFunctionDefinition, withTypeParameters } from "./definitions.js";
import { addItem } from "./expressions.js";
import type { Machine } from "./machine.js";
import { applyBinary } from "./operators.js";
import type { Scope } from "./scope.js";
import type { Exit, Frame } from "./trace.js";
import { argumentsOf, constant, withDefault } from "./values.js";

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
        const now = scope.snapshot();
        const isUrgent = frame.className !== undefined && (machine.stack.length > 0 || machine.loops > 0);
        scope.annotations.set(first.name, {
          type: machine.defer(node.annotation, now, isUrgent),
          name: first,
          scope: now,
        });
      }
      const value = node.value && machine.evaluate(node.value, scope);
      if (value) for (const target of node.targets) assign(machine, target, value, scope);
      break;
    }
    case "update": {
      const [left, right] = [machine.evaluate(node.target, scope), machine.evaluate(node.value, scope)];
      const inPlace = left.kind === "dict" ? "update" : left.kind === "sequence" && node.operator === "+" && "extend";
      if (inPlace) machine.call(machine.attribute(left, inPlace, node), argumentsOf(right), node);
      else {
        const result = withDefault([left, right], (a, b) => applyBinary(machine, node.operator, a, b, node));
        assign(machine, node.target, result, scope);
      }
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
    case "global":
    case "nonlocal":
      for (const name of scope.parent ? node.names : [])
        scope.outerNames.set(name, scope.outerScopeOf(name, node.kind === "global"));
      break;
    case "if":
      return executeIf(machine, node, frame);
    case "for":
    case "while":
      return executeLoop(machine, node, frame);
    case "try":
      return executeTry(machine, node, frame);
    case "yield":
      if (!frame.yielded) break;
      addItem(machine, frame.yielded, node.item, scope);
      noteChange(machine, frame.yielded, node);
      break;
    case "too-deep":
      machine.trace.abandoned ??= node;
      break;
    case "return":
      frame.results.push({
        value: node.value ? machine.evaluate(node.value, scope) : constant(null, node),
        condition: machine.condition,
      });
      return "return";
    default:
      return node.kind;
  }
  return "next";
}

function bindImports(machine: Machine, node: ImportStatement, scope: Scope): void {
  const { modules } = machine;
  const { from } = node;
  const isForTypesOnly = testsOf(machine.condition).some(({ at }) => /^(\w+\.)?TYPE_CHECKING$/.test(sourceOf(at)));
  if (!isForTypesOnly) for (const path of modules.filesOf(node)) modules.run(path);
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
