import type { Span, Statement } from "../syntax/index.js";
import { assign } from "./assign.js";
import { iterable } from "./builtins.js";
import { armTest, asTested, choiceOf, holdByDefault, testsOf } from "./conditions.js";
import type { Machine } from "./machine.js";
import { type Binding, Scope } from "./scope.js";
import type { Exit, Frame } from "./trace.js";
import {
  constant,
  dependingOn,
  itemsOf,
  tick,
  truthOf,
  unknownFrom,
  unknownPartOf,
  type Value,
  type ValueOf,
} from "./values.js";

type StatementOf<Kind> = Extract<Statement, { kind: Kind }>;

/** One way through a statement, and the test under which it is taken. */
interface Arm {
  test: Value;
  run(): Exit;
}

const MAX_WHILE_PASSES = 1000;

export function executeIf(machine: Machine, node: StatementOf<"if">, frame: Frame): Exit {
  const undecided: Value[] = [];
  const arms: Arm[] = [];
  let at: Span = node;
  for (const { test, body } of [...node.branches, { test: undefined, body: [] }]) {
    const value = test && asTested(machine.evaluate(test, frame.scope), test);
    const truth = value ? truthOf(value) : true;
    if (truth === false) continue;
    const run = () => machine.execute(body, frame);
    if (truth && arms.length === 0) return run();
    if (!truth) at = test ?? at;
    arms.push({ test: armTest(undecided, truth ? undefined : value, at), run });
    if (truth || !value) break;
    undecided.push(value);
  }
  return executeEither(machine, arms, frame.scope, node);
}

export function executeTry(machine: Machine, node: StatementOf<"try">, frame: Frame): Exit {
  const { scope, results } = frame;
  const returns = results.length;
  const exit = machine.execute(node.body, frame);
  const [only, ...others] = node.handlers;
  if (exit === "raise" && only && others.length === 0) return machine.execute(only, frame);
  // A handler may declare a tool, but what it binds is a fallback, such as `X = None` after a failed import.
  for (const handler of node.handlers) {
    const fallback: Frame = { ...frame, scope: new Scope(scope), results: [] };
    machine.under(dependingOn([constant("except", node)], node.body[0] ?? node), () =>
      machine.execute(handler, fallback),
    );
    for (const name of fallback.scope.names()) {
      const [value, other] = [scope.own(name), fallback.scope.own(name)];
      if (typeof value === "object" && value.kind === "unknown" && typeof other === "object")
        scope.bind(name, orElse(value, [other]));
    }
    for (const result of results.slice(returns)) {
      if (result.value.kind === "unknown")
        result.value = orElse(
          result.value,
          fallback.results.map(({ value }) => value),
        );
    }
  }
  return exit === "raise" ? "next" : exit;
}

/** An unknown value also depends on what takes its place when computing it fails. */
function orElse(value: ValueOf<"unknown">, fallbacks: Value[]): Value {
  return { ...value, inputs: [...(value.inputs ?? []), ...fallbacks] };
}

export function executeLoop(machine: Machine, node: StatementOf<"for" | "while">, frame: Frame): Exit {
  const { scope, results } = frame;
  const [before, start, mark, returns] = [machine.condition, tick(), scope.boundNames.length, results.length];
  machine.loops++;
  const { exit, rest } = node.kind === "for" ? knownItems(machine, node, frame) : knownPasses(machine, node, frame);
  if (rest)
    executeEither(machine, [rest, { test: armTest([rest.test], undefined, node), run: () => "next" }], scope, node);
  machine.loops--;
  if (exit === "return" || exit === "raise") return exit;
  const last = exit === "break" ? "next" : machine.execute(node.otherwise, frame);
  // After a pass that may have ended early, a variable need not have the value that the last pass gave it.
  const tests = testsOf(machine.condition, start);
  for (const name of tests.length > 0 ? new Set(scope.boundNames.slice(mark)) : []) {
    const values = scope.history(name, start).filter((binding) => typeof binding !== "function");
    scope.bind(
      name,
      choiceOf(
        values.map((value) => ({ value, tests: [dependingOn(tests, node)] })),
        node,
        "depends on a condition",
      ),
    );
  }
  if (results.length === returns) machine.condition = before;
  return last;
}

/** How the passes that are known ended, and one that stands for all the others. */
interface Passes {
  exit?: Exit;
  rest?: Arm;
}

const endsLoop = (exit: Exit) => exit !== "next" && exit !== "continue";

function knownItems(machine: Machine, node: StatementOf<"for">, frame: Frame): Passes {
  const source = iterable(machine.evaluate(node.iterable, frame.scope));
  const pass = (item: Value) => {
    assign(machine, node.target, item, frame.scope);
    return machine.execute(node.body, frame);
  };
  const items = itemsOf(source);
  // The list holds all that it may hold, so no pass is certain.
  const doubt = items && unknownPartOf(source);
  if (doubt) machine.assume(doubt);
  let isComplete = items !== undefined && machine.spend(items.length);
  for (const item of items && isComplete ? [...items] : []) {
    isComplete = machine.spend(1);
    if (!isComplete) break;
    const exit = pass(item);
    if (endsLoop(exit)) return { exit: doubt ? "break" : exit };
  }
  const anyItem = unknownFrom([source], node.iterable);
  return isComplete && machine.spend(0) ? {} : { rest: { test: anyItem, run: () => pass(anyItem) } };
}

function knownPasses(machine: Machine, node: StatementOf<"while">, frame: Frame): Passes {
  const { condition } = machine;
  const run = () => machine.execute(node.body, frame);
  for (let count = 0; ; count++) {
    const test = machine.evaluate(node.test, frame.scope);
    const truth = truthOf(test);
    if (truth === false) return {};
    const isCertain = truth && machine.condition === condition && node.test.kind !== "constant";
    if (!isCertain || count >= MAX_WHILE_PASSES || !machine.spend(1))
      return { rest: { test: unknownFrom([test], node.test), run } };
    const exit = run();
    if (endsLoop(exit)) return { exit };
  }
}

/** Follows each arm from the same start. A name that they leave with different values becomes unknown. */
function executeEither(machine: Machine, arms: Arm[], scope: Scope, at: Span): Exit {
  const start = tick();
  const outcomes = arms.map(({ test, run }) => {
    const mark = scope.boundNames.length;
    let inner = machine.condition;
    const exit = machine.under(test, () => {
      const ending = run();
      inner = machine.condition;
      return ending;
    });
    const bound = new Map<string, Binding | undefined>();
    for (const name of new Set(scope.boundNames.slice(mark))) {
      bound.set(name, scope.own(name));
      const before = scope.ownBefore(name, start);
      if (before) scope.bind(name, before);
    }
    // More tests than its own: it holds an `if` that may have returned.
    return { test, exit, bound, innerTests: testsOf(inner, start).slice(0, -1) };
  });
  const survivors = outcomes.filter(({ exit }) => exit === "next");
  for (const name of new Set(survivors.flatMap(({ bound }) => [...bound.keys()]))) {
    const before = scope.ownBefore(name, start);
    const bindings = survivors.map(({ test, bound }) => ({ test, binding: bound.get(name) ?? before }));
    // `if TYPE_CHECKING` and version checks import one thing by two routes.
    const imported = bindings.find(({ binding }) => typeof binding === "function")?.binding;
    const values = bindings.flatMap(({ test, binding }) =>
      typeof binding === "object" ? { value: binding, tests: [test] } : [],
    );
    scope.bind(name, imported ?? choiceOf(values, at, "depends on a condition"));
  }
  // What follows `if x: return` may not run; what follows `if x: raise` does, in any program that works.
  const leaving = outcomes.filter(({ exit }) => exit !== "next" && exit !== "raise");
  if (survivors.length === 0) return leaving[0]?.exit ?? "raise";
  const nested = survivors
    .filter(({ innerTests }) => innerTests.length > 0)
    .map(({ test, innerTests }) => {
      const stays = holdByDefault([test]) === false || holdByDefault(innerTests);
      const leaves = stays === undefined || (!stays && !holdByDefault([test])) ? undefined : constant(!stays, at);
      return { ...dependingOn([test, ...innerTests], test.at), byDefault: leaves };
    });
  const exits = [...leaving.map(({ test }) => test), ...nested];
  if (exits[0]) machine.assume(armTest(exits, undefined, exits[0].at));
  return "next";
}
