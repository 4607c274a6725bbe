import type { SourceFile } from "../../workspace/index.js";
import type { Expression, FunctionDefinition, Span, Statement } from "../syntax/ast.js";
import type { Binding, Scope } from "./scope.js";
import type { Arguments, ClassValue, FunctionValue, Value, ValueOf } from "./values.js";

/** What happened while one module was followed. Tools are found in it afterwards. */
export interface Trace {
  /** Calls of anything opaque. */
  calls: ValueOf<"call">[];
  dicts: ValueOf<"dict">[];
  functions: FunctionValue[];
  methods: FunctionValue[];
  classes: ClassValue[];
  instances: ValueOf<"instance">[];
  /** Decorators that the project defines itself. */
  decorations: { name: string; arguments: Arguments; function: FunctionValue; at: Span }[];
  entered: Set<FunctionDefinition>;
  /** The first code that may declare tools and was not followed, because a limit was reached. */
  abandoned?: Span;
}

export const emptyTrace = (): Trace => ({
  calls: [],
  dicts: [],
  functions: [],
  methods: [],
  classes: [],
  instances: [],
  decorations: [],
  entered: new Set(),
});

export interface Frame {
  scope: Scope;
  /** What the function may return. */
  results: Value[];
  /** In a class body, the scope around it, which is all that its methods see. */
  outer?: Scope;
  className?: string;
}

/** How a block ended. */
export type Exit = "next" | "return" | "raise" | "break" | "continue";

export interface ModuleLoader {
  /** `name` may begin with dots. */
  import(name: string, at: Span): Value;
  member(module: ValueOf<"module">, name: string, at: Span): Value | undefined;
  /** The top-level names of the file that holds `span`. */
  scopeOf(span: Span): Scope;
  /** The dotted name of a file in a package; for any other, its path from the catalog. */
  nameOf(file: SourceFile): string;
}

/** The interpreter, as its parts see it. It works on values of its own; nothing reaches the real world. */
export interface Machine {
  readonly modules: ModuleLoader;
  trace: Trace;
  /** When the innermost code that may not run began. A change to anything older is uncertain. */
  uncertainSince: number;
  /** The functions that are being followed. */
  readonly stack: FunctionValue[];
  evaluate(expression: Expression, scope: Scope): Value;
  execute(statements: readonly Statement[], frame: Frame): Exit;
  call(callee: Value, args: Arguments, at: Span): Value;
  attribute(object: Value, name: string, at: Span): Value;
  resolve(binding: Binding, at: Span): Value;
  /** Takes from the budget for repeated work. False once it is spent. */
  spend(steps: number): boolean;
  /** `Model.model_json_schema()`. */
  jsonSchemaOf(type: Value, at: Span): Value;
}
