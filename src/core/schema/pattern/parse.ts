import { type AST, RegExpParser } from "@eslint-community/regexpp";
import { fromPython, tokensOf } from "./python.js";

export interface ParsedPattern {
  native: RegExp;
  tree: AST.Pattern;
}

function read(source: string, flags: string): ParsedPattern {
  const native = new RegExp(source, flags);
  // Later editions add syntax that Node 20 lacks, and a pattern must mean the same on every version.
  const parser = new RegExpParser({ ecmaVersion: 2024 });
  return { native, tree: parser.parsePattern(source, 0, source.length, { unicode: native.unicode }) };
}

const MAX_NESTING = 100;

function nesting(source: string): number {
  let [depth, deepest] = [0, 0];
  for (const token of tokensOf(source)) {
    if (token.startsWith("(") && !token.endsWith(")")) deepest = Math.max(deepest, ++depth);
    else if (token === ")") depth--;
  }
  return deepest;
}

/** Reads a pattern as Ajv does, then as Python would, then without the u flag. A string says why none of them works. */
export function parsePattern(source: string): ParsedPattern | string {
  if (nesting(source) > MAX_NESTING) return `Groups are nested more than ${MAX_NESTING} deep`;
  const { source: translated, flags } = fromPython(source);
  const readings = [
    [source, "u"],
    [translated, `${flags}u`],
    [translated, flags],
  ] as const;
  let problem = "";
  for (const [text, textFlags] of readings) {
    try {
      return read(text, textFlags);
    } catch (error) {
      problem = (error as Error).message.split(": ").at(-1) ?? "";
    }
  }
  return problem;
}
