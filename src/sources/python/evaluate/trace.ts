import type { Span } from "../syntax/index.js";
import type { Condition } from "./conditions.js";
import type { Scope } from "./scope.js";
import type { Arguments, ClassValue, FunctionValue, Value, ValueOf } from "./values.js";

/** What happened while one module, or one function that nothing calls, was followed. Tools are found in it afterwards. */
export interface Trace {
  /** Calls of anything opaque. */
  calls: ValueOf<"call">[];
  dicts: ValueOf<"dict">[];
  functions: FunctionValue[];
  methods: FunctionValue[];
  classes: ClassValue[];
  instances: ValueOf<"instance">[];
  /** Decorators that the project defines itself. */
  decorations: { name: string; arguments: Arguments; function: FunctionValue; at: Span; condition?: Condition }[];
  /** The project's modules that were imported, by path. */
  imports: { path: string; condition?: Condition }[];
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
  imports: [],
});

export interface Frame {
  scope: Scope;
  /** What the function may return. */
  results: { value: Value; condition?: Condition }[];
  yielded?: ValueOf<"sequence">;
  /** In a class body, the scope around it, which is all that its methods see. */
  outer?: Scope;
  className?: string;
}

/** How a block ended. */
export type Exit = "next" | "return" | "raise" | "break" | "continue";
