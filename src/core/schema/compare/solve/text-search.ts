import { type Automaton, advance, automatonOf, hasAccepted, type State, settle } from "../../pattern/index.js";
import type { Budget } from "../budget.js";
import { alphabetOf } from "./alphabet.js";

export interface TextQuery {
  min: number;
  max: number;
  matching: readonly string[];
  avoiding: readonly string[];
  excluded: readonly string[];
}

/** Where all the patterns stand after some text: a state of the product of their deterministic automata. */
interface ProductState {
  id: number;
  /** For each pattern, its live states, or nothing once it has matched. */
  states: (readonly State[] | undefined)[];
  /** The last character, as far as `^` and `\b` care. */
  before: string;
  fits: boolean;
  moves?: [char: string, to: ProductState][];
}

const isExact = ({ hasLookaround, hasBackreference }: Automaton) => !hasLookaround && !hasBackreference;

class Product {
  readonly #positions = new Map<string, ProductState>();
  readonly #alphabet: string[];
  readonly start: ProductState;
  readonly #wanted: number;
  readonly #budget: Budget;

  /** The first `wanted` automata must match, and the others must not. */
  constructor(automata: readonly Automaton[], wanted: number, distinguished: ReadonlySet<string>, budget: Budget) {
    this.#wanted = wanted;
    this.#budget = budget;
    const sets = new Map(automata.flatMap(({ sets }) => sets.map((set) => [set.source, set])));
    this.#alphabet = alphabetOf([...sets.values()], distinguished, budget);
    this.start = this.#position(
      automata.map(({ start }) => [start]),
      "",
    );
  }

  #settled(states: readonly State[], before: string, after: string): State[] {
    const resting = settle(states, before, after, () => true);
    this.#budget.spend(resting.length + 1);
    return resting;
  }

  #position(states: ProductState["states"], before: string): ProductState {
    const key = `${before}${states.map((live) => live?.map(({ id }) => id).sort() ?? "matched").join(" ")}`;
    let position = this.#positions.get(key);
    if (position === undefined) {
      const matched = states.map((live) => live === undefined || hasAccepted(this.#settled(live, before, "")));
      const fits = matched.every((matches, index) => matches === index < this.#wanted);
      position = { id: this.#positions.size, states, before, fits };
      this.#positions.set(key, position);
    }
    return position;
  }

  moves(from: ProductState): [char: string, to: ProductState][] {
    from.moves ??= this.#alphabet.flatMap((char): [string, ProductState][] => {
      const states = from.states.map((live) => {
        const resting = live && this.#settled(live, from.before, char);
        return resting && !hasAccepted(resting) ? [...new Set(advance(resting, char))] : undefined;
      });
      const isDead = states.some((live, index) => (index < this.#wanted ? live?.length === 0 : live === undefined));
      return isDead ? [] : [[char, this.#position(states, /\w/.test(char) ? "a" : " ")]];
    });
    return from.moves;
  }
}

/**
 * Texts that may meet the query, shortest first. If there are none, no text meets it. A pattern that is no finite
 * automaton is loosened or left out, so the caller must test what it gets.
 */
export function* searchTexts({ min, max, matching, avoiding, excluded }: TextQuery, budget: Budget): Generator<string> {
  const automata = (sources: readonly string[]) =>
    sources.flatMap((source) => automatonOf(source) ?? []).filter(({ flags }) => flags === "u");
  const wanted = automata(matching);
  const banned = new Set(excluded);
  const prefixes = new Set<string>();
  for (const text of excluded) {
    budget.spend(text.length);
    for (let end = 0; end <= text.length; end++) prefixes.add(text.slice(0, end));
  }
  const characters = new Set(excluded.flatMap((text) => [...text]));
  const product = new Product([...wanted, ...automata(avoiding).filter(isExact)], wanted.length, characters, budget);

  // Texts that lead to the same position have the same future, once they are long enough and past every exclusion.
  const seen = new Set<number>();
  let layer = [{ text: "", at: product.start, isPrefix: prefixes.has("") }];
  for (let length = 0; length <= max && layer.length > 0; length++) {
    if (length < min) seen.clear();
    const longer: typeof layer = [];
    for (const { text, at, isPrefix } of layer) {
      if (at.fits && length >= min && !(isPrefix && banned.has(text))) yield text;
      const moves = product.moves(at);
      budget.spend(1 + (moves.length >> 2));
      for (const [char, to] of moves) {
        const staysPrefix = isPrefix && prefixes.has(text + char);
        if (!staysPrefix && seen.has(to.id)) continue;
        if (!staysPrefix) seen.add(to.id);
        longer.push({ text: text + char, at: to, isPrefix: staysPrefix });
      }
    }
    layer = longer;
  }
}
