import type { FunctionDefinition, Span } from "../syntax/index.js";
import type { Scope } from "./scope.js";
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
