import type { AST } from "@eslint-community/regexpp";

/** A state of a nondeterministic automaton. Counted repeats are unrolled. */
export type State = { id: number; next: State[] } & (
  | { kind: "fork" | "accept" }
  | { kind: "char"; set: RegExp }
  | { kind: "boundary"; holds: (before: string, after: string) => boolean }
  | { kind: "look"; negate: boolean; ahead: boolean; body: State }
);

export interface Automaton {
  start: State;
  flags: string;
  /** Every set of characters that a state reads. */
  sets: RegExp[];
  hasLookaround: boolean;
  /** A backreference is built as "any text", so the automaton accepts more than the pattern does. */
  hasBackreference: boolean;
}

const MAX_STATES = 20_000;
const ANY = /^.$/su;
const isWord = (char: string) => /\w/.test(char);
const isLineBreak = (char: string) => /[\n\r\u2028\u2029]/.test(char);

function boundaryTest(node: AST.BoundaryAssertion, multiline: boolean): (before: string, after: string) => boolean {
  if (node.kind === "word") return (before, after) => (isWord(before) !== isWord(after)) !== node.negate;
  const isEdge = (char: string) => char === "" || (multiline && isLineBreak(char));
  return node.kind === "start" ? (before) => isEdge(before) : (_, after) => isEdge(after);
}

class Builder {
  readonly sets = new Map<string, RegExp>();
  hasLookaround = false;
  hasBackreference = false;
  size = 0;
  readonly #native: RegExp;

  constructor(native: RegExp) {
    this.#native = native;
  }

  /** Finds the alternatives anywhere in a text. */
  search(alternatives: readonly (readonly AST.Element[])[], backward: boolean): State {
    const accept: State = { id: this.size++, kind: "accept", next: [] };
    return this.#anyText(this.#fork(alternatives.map((elements) => this.#sequence(elements, accept, backward))));
  }

  #fork(next: State[]): State {
    return { id: this.size++, kind: "fork", next };
  }

  #anyText(next: State): State {
    const loop = this.#fork([next]);
    loop.next.push({ id: this.size++, kind: "char", set: ANY, next: [loop] });
    return loop;
  }

  #sequence(elements: readonly AST.Element[], next: State, backward: boolean): State {
    const lastFirst = backward ? elements : elements.toReversed();
    return lastFirst.reduce((rest, element) => this.#element(element, rest, backward), next);
  }

  #element(node: AST.Element, next: State, backward: boolean): State {
    if (this.size > MAX_STATES) return next;
    switch (node.type) {
      case "Group":
      case "CapturingGroup":
        return this.#fork(node.alternatives.map(({ elements }) => this.#sequence(elements, next, backward)));
      case "Quantifier":
        return this.#repeat(node, next, backward);
      case "Backreference":
        this.hasBackreference = true;
        return this.#anyText(next);
      case "Assertion":
        return this.#assertion(node, next);
      default:
        return { id: this.size++, kind: "char", set: this.#set(node), next: [next] };
    }
  }

  #assertion(node: AST.Assertion, next: State): State {
    if (node.kind === "start" || node.kind === "end" || node.kind === "word") {
      return { id: this.size++, kind: "boundary", holds: boundaryTest(node, this.#native.multiline), next: [next] };
    }
    const { alternatives, negate, kind } = node as AST.LookaroundAssertion;
    this.hasLookaround = true;
    // One pass from the end of the text finds every position where a lookahead holds.
    const ahead = kind === "lookahead";
    const body = this.search(
      alternatives.map(({ elements }) => elements),
      ahead,
    );
    return { id: this.size++, kind: "look", negate, ahead, body, next: [next] };
  }

  #repeat({ element, min, max }: AST.Quantifier, next: State, backward: boolean): State {
    let rest = next;
    if (max === Number.POSITIVE_INFINITY) {
      rest = this.#fork([next]);
      rest.next.push(this.#element(element, rest, backward));
    } else {
      for (let count = min; count < max && this.size <= MAX_STATES; count++) {
        rest = this.#fork([next, this.#element(element, rest, backward)]);
      }
    }
    for (let count = 0; count < min && this.size <= MAX_STATES; count++) rest = this.#element(element, rest, backward);
    return rest;
  }

  /** The engine itself tests single characters, so classes, properties and case folding mean what they do natively. */
  #set(node: AST.Element): RegExp {
    const { unicode, flags } = this.#native;
    const hex = node.type === "Character" ? node.value.toString(16).padStart(4, "0") : undefined;
    const source = hex === undefined ? node.raw : unicode ? `\\u{${hex}}` : `\\u${hex}`;
    const set = this.sets.get(source) ?? new RegExp(source, flags);
    this.sets.set(source, set);
    return set;
  }
}

/** An automaton that finds one of `alternatives` anywhere in a text. Nothing if it would be too large. */
export function buildAutomaton(
  alternatives: readonly (readonly AST.Element[])[],
  native: RegExp,
): Automaton | undefined {
  const builder = new Builder(native);
  const start = builder.search(alternatives, false);
  const { sets, hasLookaround, hasBackreference, size } = builder;
  return size > MAX_STATES
    ? undefined
    : { start, flags: native.flags, sets: [...sets.values()], hasLookaround, hasBackreference };
}

type Look = Extract<State, { kind: "look" }>;

/** Follows every move that reads nothing, between the characters `before` and `after` ("" at an end of the text). */
export function settle(
  states: readonly State[],
  before: string,
  after: string,
  passes: (look: Look) => boolean,
): State[] {
  const reached = new Set(states);
  const resting: State[] = [];
  for (const state of reached) {
    if (state.kind === "char" || state.kind === "accept") resting.push(state);
    else if (state.kind === "boundary" ? state.holds(before, after) : state.kind !== "look" || passes(state)) {
      for (const next of state.next) reached.add(next);
    }
  }
  return resting;
}

export function advance(settled: readonly State[], char: string): State[] {
  const next: State[] = [];
  for (const state of settled) if (state.kind === "char" && state.set.test(char)) next.push(...state.next);
  return next;
}

export const hasAccepted = (settled: readonly State[]): boolean => settled.some(({ kind }) => kind === "accept");

const MAX_STEPS = 5_000_000;

/** Matches in time linear in the text. Nothing if even that is too long. */
export function runAutomaton(
  { start }: Automaton,
  chars: readonly string[],
  spend?: (steps: number) => void,
): boolean | undefined {
  const looks = new Map<Look, boolean[]>();
  let steps = 0;

  function matchEnds(from: State, backward: boolean): boolean[] {
    const ends: boolean[] = [];
    let states = [from];
    for (let count = 0; count <= chars.length && steps < MAX_STEPS; count++) {
      const at = backward ? chars.length - count : count;
      const [before, after] = [chars[at - 1] ?? "", chars[at] ?? ""];
      const settled = settle(states, before, after, (look) => {
        if (!looks.has(look)) looks.set(look, matchEnds(look.body, look.ahead));
        return looks.get(look)?.[at] !== look.negate;
      });
      ends.push(hasAccepted(settled));
      states = advance(settled, backward ? before : after);
      steps += settled.length;
    }
    return backward ? ends.reverse() : ends;
  }

  const matched = matchEnds(start, false).includes(true);
  spend?.(steps);
  return steps < MAX_STEPS ? matched : undefined;
}
