import type { Workspace } from "../../workspace/index.js";
import type { Expression, FunctionDefinition, Span, Statement } from "../syntax/index.js";
import { attributeOf } from "./attributes.js";
import { callValue } from "./calls.js";
import type { Condition } from "./conditions.js";
import { evaluateExpression } from "./expressions.js";
import { Modules } from "./modules.js";
import type { Binding, Scope } from "./scope.js";
import { executeStatement } from "./statements.js";
import { type Exit, emptyTrace, type Frame, type Trace } from "./trace.js";
import { type Arguments, type FunctionValue, tick, unknown, type Value } from "./values.js";

/** Nested expressions, blocks and imports. Well inside the stack that Node has. */
const MAX_DEPTH = 400;
const STEPS_PER_MODULE = 500_000;
const STEPS_PER_CHARACTER = 10;
const RATION = 2000;

/**
 * An abstract interpreter: it follows Python code as far as its values can be known from the text alone. Both arms of
 * an unknown condition are followed, and whatever comes from another package or the outside world stays opaque.
 */
export class Machine {
  readonly modules: Modules;
  /** `Model.model_json_schema()`. */
  readonly jsonSchemaOf: (type: Value, at: Span) => Value;
  trace = emptyTrace();
  condition: Condition | undefined;
  /** The functions that were called by code that was followed. */
  readonly called = new Set<FunctionDefinition>();
  /** The expressions that were called, and whose value was known. */
  readonly followedCallees = new Set<Span>();
  /** The calls that may have changed an opaque object, by its identity. */
  readonly mutations = new Map<unknown, Value[]>();
  /** Counts the look-ups of names that may yet be defined. */
  unresolved = 0;
  /** How many loops are being followed. */
  loops = 0;
  /** Whether the code that is followed is in a function that was entered without a caller. */
  isExploring = false;
  isRationed = false;
  stack: FunctionValue[] = [];
  readonly #imports = new WeakMap<() => Value, Value>();
  #depth = 0;
  #steps = 0;

  constructor(workspace: Workspace, jsonSchemaOf: (machine: Machine, type: Value, at: Span) => Value) {
    this.jsonSchemaOf = (type, at) => jsonSchemaOf(this, type, at);
    this.modules = new Modules(workspace, this, ({ statements, scope, trace }, file) =>
      this.within(trace, file.text.length, () => {
        for (const statement of statements) this.execute([statement], { scope, results: [] });
      }),
    );
  }

  /** When the innermost code that may not run began. A change to anything older is uncertain. */
  get uncertainSince(): number {
    return this.condition?.since ?? 0;
  }

  /** Whether there is room on the stack to follow one more module. */
  get isShallow(): boolean {
    return this.#depth < MAX_DEPTH / 2;
  }

  /** Does `work` with a budget of its own, recording into `trace`. */
  within<T>(trace: Trace, characters: number, work: () => T): T {
    const saved = [this.condition, this.stack, this.#steps, this.isExploring, this.isRationed] as const;
    [this.condition, this.stack, this.isExploring, this.isRationed] = [undefined, [], false, false];
    this.#steps = STEPS_PER_MODULE + STEPS_PER_CHARACTER * characters;
    const result = this.recording(trace, work);
    [this.condition, this.stack, this.#steps, this.isExploring, this.isRationed] = saved;
    return result;
  }

  /** Does `work` with a small part of the budget. */
  rationed<T>(work: () => T): T {
    const [withheld, wasRationed] = [Math.max(0, this.#steps - RATION), this.isRationed];
    this.#steps -= withheld;
    this.isRationed = true;
    const result = work();
    this.#steps += withheld;
    this.isRationed = wasRationed;
    return result;
  }

  recording<T>(trace: Trace, work: () => T): T {
    const saved = this.trace;
    this.trace = trace;
    const result = work();
    this.trace = saved;
    return result;
  }

  /** What is followed from here on may not run. */
  assume(test?: Value): void {
    this.condition = { since: tick(), test, outer: this.condition };
  }

  under<T>(test: Value | undefined, work: () => T): T {
    const saved = this.condition;
    this.assume(test);
    const result = work();
    this.condition = saved;
    return result;
  }

  /**
   * An annotation or a default. Most are never needed, so they wait. One that reads state which may change
   * (`isUrgent`) is evaluated now, as Python does, unless it turns out to hold a forward reference.
   */
  defer(expression: Expression, scope: Scope, isUrgent: boolean): () => Value {
    let value: Value | undefined;
    const evaluate = () => this.recording(emptyTrace(), () => this.evaluate(expression, scope));
    if (isUrgent && expression.kind !== "name" && expression.kind !== "constant") {
      const before = this.unresolved;
      value = evaluate();
      if (this.unresolved > before) value = undefined;
    }
    return () => (value ??= evaluate());
  }

  evaluate(expression: Expression, scope: Scope): Value {
    if (this.#depth > MAX_DEPTH) return unknown(expression, "is nested too deeply to follow");
    this.#steps--;
    this.#depth++;
    const value = evaluateExpression(this, expression, scope);
    this.#depth--;
    return value;
  }

  execute(statements: readonly Statement[], frame: Frame): Exit {
    let exit: Exit = this.#depth > MAX_DEPTH ? "raise" : "next";
    if (exit === "raise") this.trace.abandoned ??= statements[0];
    this.#depth++;
    for (const statement of statements) if (exit === "next") exit = executeStatement(this, statement, frame);
    this.#depth--;
    return exit;
  }

  call(callee: Value, args: Arguments, at: Span): Value {
    if (this.#depth > MAX_DEPTH) return unknown(at, "is nested too deeply to follow");
    this.#depth++;
    const result = callValue(this, callee, args, at);
    this.#depth--;
    return result;
  }

  attribute(object: Value, name: string, at: Span): Value {
    return attributeOf(this, object, name, at);
  }

  resolve(binding: Binding, at: Span): Value {
    if (typeof binding !== "function") return binding;
    if (this.#depth > MAX_DEPTH) return unknown(at, "is imported through too many modules to follow");
    this.#depth++;
    const value = this.#imports.get(binding) ?? binding();
    this.#depth--;
    // An import in a cycle may succeed later.
    if (value.kind !== "unknown") this.#imports.set(binding, value);
    return value;
  }

  /** Takes from the budget for repeated work. False once it is spent. */
  spend(steps: number): boolean {
    if (steps > this.#steps) return false;
    this.#steps -= steps;
    return true;
  }
}
