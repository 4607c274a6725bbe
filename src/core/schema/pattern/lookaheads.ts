import type { AST } from "@eslint-community/regexpp";
import { readPattern } from "./match.js";

export interface PatternPart {
  pattern: string;
  negate: boolean;
}

const isLookahead = (node: AST.Element | undefined): node is AST.LookaheadAssertion =>
  node?.type === "Assertion" && node.kind === "lookahead";

const raw = (nodes: readonly AST.Node[], separator: string) => nodes.map((node) => node.raw).join(separator);

/** `^(?=A)(?!B)C` as the plainer patterns `^A`, not `^B` and `^C`, all of which must hold. */
export function splitLookaheads(source: string): PatternPart[] {
  const whole = [{ pattern: source, negate: false }];
  // Splitting would change what a backreference refers to.
  if (!/^\^\(\?[=!]/.test(source) || /\\[1-9k]/.test(source)) return whole;
  const parsed = readPattern(source);
  if (typeof parsed === "string" || parsed.native.flags !== "u" || parsed.tree.alternatives.length > 1) return whole;

  const elements = parsed.tree.alternatives[0]?.elements.slice(1) ?? [];
  const parts: PatternPart[] = [];
  for (let first = elements[0]; isLookahead(first); first = elements[0]) {
    parts.push({ pattern: `^(?:${raw(first.alternatives, "|")})`, negate: first.negate });
    elements.shift();
  }
  return [...parts, { pattern: `^${raw(elements, "")}`, negate: false }];
}
