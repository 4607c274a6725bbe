import type { AST } from "@eslint-community/regexpp";
import { type Automaton, buildAutomaton, runAutomaton } from "./automaton.js";
import { type ParsedPattern, parsePattern } from "./parse.js";
import { withUnicodeClasses } from "./python.js";

const MAX_CACHED = 2000;
const MAX_NATIVE_STEPS = 1_000_000;

const parsed = new Map<string, ParsedPattern | string>();
const automata = new WeakMap<ParsedPattern, Automaton | undefined>();

/** The parsed pattern, or why it is no regular expression. */
export function readPattern(source: string): ParsedPattern | string {
  if (parsed.size > MAX_CACHED) parsed.clear();
  const pattern = parsed.get(source) ?? parsePattern(source);
  parsed.set(source, pattern);
  return pattern;
}

export function patternProblem(source: string): string | undefined {
  const pattern = readPattern(source);
  return typeof pattern === "string" ? pattern : undefined;
}

/** An upper bound on the ways in which a backtracking engine can try `node` at one place in a text. */
function ways(node: AST.Node, length: number): number {
  if (node.type === "Alternative") return node.elements.reduce((product, part) => product * ways(part, length), 1);
  if ("alternatives" in node) {
    return (node.alternatives as AST.Node[]).reduce((sum, alternative) => sum + ways(alternative, length), 0);
  }
  if (node.type !== "Quantifier") return 1;
  const most = Math.min(node.max, node.min + length);
  return (most + 1) * ways(node.element, length) ** most;
}

function mostNativeSteps({ tree, native }: ParsedPattern, length: number): number {
  const anchored = !native.multiline && tree.alternatives.every(({ elements }) => elements[0]?.raw === "^");
  return ways(tree, length) * (anchored ? 1 : length + 1);
}

/** Nothing if the pattern is invalid, or too large. */
export function automatonOf(source: string): Automaton | undefined {
  const pattern = readPattern(source);
  if (typeof pattern === "string") return undefined;
  if (!automata.has(pattern)) {
    const alternatives = pattern.tree.alternatives.map(({ elements }) => elements);
    automata.set(pattern, buildAutomaton(alternatives, pattern.native));
  }
  return automata.get(pattern);
}

/**
 * Whether the pattern occurs in `text`. Nothing if it is invalid, or if finding out could take too long.
 * `spend` hears of the work done, for a caller that tests many texts within one budget.
 */
export function testPattern(source: string, text: string, spend?: (steps: number) => void): boolean | undefined {
  const pattern = readPattern(source);
  if (typeof pattern === "string") return undefined;
  const { native } = pattern;
  const nativeSteps = mostNativeSteps(pattern, text.length);
  if (nativeSteps <= MAX_NATIVE_STEPS) {
    spend?.(nativeSteps >> 10);
    return native.test(text);
  }

  const automaton = automatonOf(source);
  if (automaton === undefined || (automaton.hasBackreference && automaton.hasLookaround)) return undefined;
  const matched = runAutomaton(automaton, native.unicode ? [...text] : text.split(""), spend);
  return matched && automaton.hasBackreference ? undefined : matched;
}

/** Like `testPattern`, with Python's wider `\w`, `\d` and `\b`. */
export function testPythonPattern(source: string, text: string): boolean | undefined {
  const widened = withUnicodeClasses(source);
  const pattern = readPattern(widened);
  return typeof pattern !== "string" && pattern.native.unicode && testPattern(widened, text);
}

/** Like `testPattern`, but a text gets the benefit of the doubt. */
export function matchesPattern(source: string, text: string): boolean {
  return testPattern(source, text) ?? true;
}
