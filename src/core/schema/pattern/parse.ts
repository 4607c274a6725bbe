import { type AST, RegExpParser } from "@eslint-community/regexpp";

export interface ParsedPattern {
  native: RegExp;
  tree: AST.Pattern;
}

const PYTHON_FLAGS = /^\(\?([aimsu]+)\)/;
const TOKEN = /\\.|\[(?:\\.|[^\]\\])*\]|\(\?P<|\(\?P=\w+\)|\(\?#[^)]*\)|\{,\d+\}/gs;
const PYTHON_SPELLINGS = new Map([
  ["\\A", "^"],
  ["\\Z", "$"],
  ["\\z", "$"],
  ["(?P<", "(?<"],
]);

/** The u flag forbids escapes such as `\_` and `\:`, which every other engine reads as the character itself. */
function withoutNeedlessEscapes(text: string): string {
  return text.replace(/\\(.)/gs, (whole, char: string) =>
    /[ !"#%&',:;<=>@_`~-]/.test(char) ? `\\x${char.charCodeAt(0).toString(16)}` : whole,
  );
}

function fromPython(source: string): string {
  return source.replace(PYTHON_FLAGS, "").replace(TOKEN, (token) => {
    if (token.startsWith("(?P=")) return `\\k<${token.slice(4, -1)}>`;
    if (token.startsWith("(?#")) return "";
    if (token.startsWith("{")) return `{0${token.slice(1)}`;
    return PYTHON_SPELLINGS.get(token) ?? withoutNeedlessEscapes(token);
  });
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
  for (const char of source.replace(TOKEN, (token) => (token === "(?P<" ? "(" : ""))) {
    if (char === "(") deepest = Math.max(deepest, ++depth);
    else if (char === ")") depth--;
  }
  return deepest;
}

/** Reads a pattern as Ajv does, then as Python would, then without the u flag. A string says why none of them works. */
export function parsePattern(source: string): ParsedPattern | string {
  if (nesting(source) > MAX_NESTING) return `Groups are nested more than ${MAX_NESTING} deep`;
  const flags = [..."ims"].filter((flag) => PYTHON_FLAGS.exec(source)?.[1]?.includes(flag)).join("");
  const translated = fromPython(source);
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
