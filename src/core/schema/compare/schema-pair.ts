import type { SchemaObject } from "../../model/index.js";
import { resolveRef } from "../refs.js";
import { declaredOnly } from "./declared.js";
import type { Formula } from "./formula.js";
import { Positions } from "./positions.js";
import type { StructuralEquality } from "./same.js";
import { Solver } from "./solve/index.js";
import { Translator } from "./translate.js";

const MAX_EQUALITY_STEPS = 300_000;

/** Two schemas, ready for questions. */
export class SchemaPair {
  readonly solver = new Solver();
  readonly old: Translator;
  readonly next: Translator;
  /** Nothing in an exact comparison. */
  readonly positions?: { old: Positions; next: Positions };
  /** True of the calls that must go on working. */
  readonly calls: Formula;
  /** True of the calls that the new schema accepts. */
  readonly accepted: Formula;
  readonly #equality: StructuralEquality;

  constructor(old: SchemaObject, next: SchemaObject, equality: StructuralEquality, exact: boolean) {
    this.#equality = equality;
    const { f, budget } = this.solver;
    const borrowed = new Map<string, Formula | undefined>();
    this.old = new Translator(f, old);
    this.next = new Translator(f, next, (ref) => {
      if (!borrowed.has(ref)) {
        const isSame = this.isSame(resolveRef(old, ref), resolveRef(next, ref));
        borrowed.set(ref, isSame ? this.old.reference(ref) : undefined);
      }
      return borrowed.get(ref);
    });
    this.calls = this.old.formula(old);
    this.accepted = this.next.formula(next);
    if (exact) return;
    this.positions = { old: new Positions(this.old, budget), next: new Positions(this.next, budget) };
    this.calls = f.and([this.calls, declaredOnly(this.old, this.positions.old.root, this.positions.next.root)]);
  }

  /** Only a short cut: false says nothing. */
  isSame(old: SchemaObject | boolean | undefined, next: SchemaObject | boolean | undefined): boolean {
    if (old === undefined || next === undefined || this.#equality.steps > MAX_EQUALITY_STEPS) return false;
    return this.#equality.test(old, next);
  }
}
