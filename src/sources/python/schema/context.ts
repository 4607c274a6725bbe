import type { Diagnostic, SchemaObject } from "../../../core/model/index.js";
import type { Machine } from "../evaluate/machine.js";
import type { Scope } from "../evaluate/scope.js";
import type { Value } from "../evaluate/values.js";

/** A type hint, with what is needed to read the names in it. */
export interface Hint {
  type: Value;
  /** Where a quoted name is looked up. */
  scope: Scope;
  /** What each type variable stands for, by its name. */
  variables?: ReadonlyMap<string, Hint>;
}

/** The making of one self-contained schema, as its parts see it. */
export interface SchemaContext {
  readonly machine: Machine;
  schemaOf(hint: Hint): SchemaObject;
  /** A reference to the definition of a named type. `describe` is called later, once, so types may be recursive. */
  refer(hint: Hint, name: string, describe: () => SchemaObject): SchemaObject;
  report(finding: Diagnostic): void;
  /** Reports that the schema cannot be known, and gives a stand-in so that other findings still turn up. */
  giveUp(blocker: Value): SchemaObject;
}
