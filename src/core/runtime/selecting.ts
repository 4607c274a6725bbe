import { type HistoryEvent, type Selection, Selector, type SelectorOptions } from "../select/index.js";
import type { Scope } from "./scope.js";

/** The selector of a scope, and one for each profile that is asked for inside it. All learn from one history. */
export class Selectors {
  readonly main: Selector;
  readonly #scope: Scope;
  readonly #embedder: SelectorOptions["embedder"];
  readonly #byProfile = new Map<string, Selector>();

  constructor(scope: Scope, options: SelectorOptions) {
    this.main = new Selector(scope.manifest, scope.tools, options);
    this.#scope = scope;
    this.#embedder = options.embedder;
  }

  /** Runs `choose` on the profile's selector. The result names the profile, so that refining it keeps to that. */
  async within(profile: string | undefined, choose: (selector: Selector) => Promise<Selection>): Promise<Selection> {
    if (profile === undefined) return choose(this.main);
    let selector = this.#byProfile.get(profile);
    if (!selector) {
      const { manifest, tools } = this.#scope.narrowedBy({ profile });
      selector = new Selector(manifest, tools, { embedder: this.#embedder, history: this.main.history });
      this.#byProfile.set(profile, selector);
    }
    const selection = await choose(selector);
    const options = { ...selection.options, profile };
    return { ...selection, options };
  }

  record(event: HistoryEvent): void {
    for (const selector of [this.main, ...this.#byProfile.values()]) selector.record(event);
  }
}
