/** Ends a comparison that has become too costly. Its message is the reason given for `unproven`. */
export class BudgetExceeded extends Error {}

const MAX_STEPS = 3_000_000;
const MAX_DEPTH = 700;

/** Counts steps and not time, so that a verdict is the same on every machine. */
export class Budget {
  #steps = 0;
  #depth = 0;

  get spent(): number {
    return this.#steps;
  }

  spend(steps = 1): void {
    this.#steps += steps;
    if (this.#steps > MAX_STEPS) throw new BudgetExceeded("the schemas have too many cases to go through");
  }

  /** Every recursion goes through here, which keeps it within the stack. */
  descend<T>(work: () => T): T {
    this.spend();
    if (this.#depth >= MAX_DEPTH) throw new BudgetExceeded("the schemas are nested too deeply");
    this.#depth++;
    try {
      return work();
    } finally {
      this.#depth--;
    }
  }
}
