import type { Workspace } from "../../workspace/index.js";
import type { Expression, Span, Statement } from "../syntax/index.js";
import { attributeOf } from "./attributes.js";
import { callFunction, callValue, instantiate, mayDeclareTools } from "./calls.js";
import { evaluateExpression } from "./expressions.js";
import { type Module, Modules } from "./modules.js";
import type { Binding, Scope } from "./scope.js";
import { executeStatement, uncertainly } from "./statements.js";
import { type Exit, emptyTrace, type Frame, type Trace } from "./trace.js";
import { type Arguments, type FunctionValue, unknown, type Value } from "./values.js";

/** Nested expressions, blocks and imports. Well inside the stack that Node has. */
const MAX_DEPTH = 400;
const STEPS_PER_MODULE = 500_000;
const STEPS_PER_CHARACTER = 10;

/**
 * An abstract interpreter: it follows Python code as far as its values can be known from the text alone. Both arms of
 * an unknown condition are followed, and whatever comes from another package or the outside world stays opaque.
 */
export class Machine {
  readonly modules: Modules;
  /** `Model.model_json_schema()`. */
  readonly jsonSchemaOf: (type: Value, at: Span) => Value;
  trace = emptyTrace();
  /** When the innermost code that may not run began. A change to anything older is uncertain. */
  uncertainSince = 0;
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

  /** Does `work` with a budget of its own, recording into `trace`. */
  within<T>(trace: Trace, characters: number, work: () => T): T {
    const saved = [this.trace, this.uncertainSince, this.stack, this.#steps] as const;
    [this.trace, this.uncertainSince, this.stack] = [trace, 0, []];
    this.#steps = STEPS_PER_MODULE + STEPS_PER_CHARACTER * characters;
    const result = work();
    [this.trace, this.uncertainSince, this.stack, this.#steps] = saved;
    return result;
  }

  /** Enters the functions and methods of a module that nothing called, since tools are often registered in them. */
  explore({ trace }: Module, isOwn: (span: Span) => boolean): void {
    const enter = (callee: Value) => {
      if (callee.kind !== "function" || !isOwn(callee.at)) return;
      if (trace.entered.has(callee.definition) || !mayDeclareTools(callee.definition)) return;
      uncertainly(this, () => callFunction(this, callee, undefined, callee.at));
    };
    // Entering one may define more. Callers tend to come last in a file, and they know their callees' arguments.
    for (let [functions, classes] = [0, 0]; functions < trace.functions.length || classes < trace.classes.length; ) {
      const pending = [trace.functions.slice(functions), trace.classes.slice(classes)] as const;
      [functions, classes] = [trace.functions.length, trace.classes.length];
      for (const callee of pending[0].toReversed()) enter(callee);
      for (const type of pending[1].filter(({ at }) => isOwn(at))) {
        const self = uncertainly(this, () => instantiate(this, type, undefined, type.at));

        for (const name of type.members.names().reverse()) {
          const method = type.members.own(name);
          if (typeof method === "object" && method.kind === "function" && mayDeclareTools(method.definition)) {
            enter(this.attribute(self, name, type.at));
          }
        }
      }
    }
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
