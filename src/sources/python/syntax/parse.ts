import type { Tree } from "@lezer/common";
import { parser } from "@lezer/python";
import { type Diagnostic, diagnostic, memoize } from "../../../core/model/index.js";
import type { SourceFile } from "../../workspace/index.js";
import type { ImportStatement, Span, Statement } from "./ast.js";
import { repair } from "./repair.js";
import { StatementConverter } from "./statements.js";

interface Syntax {
  tree: Tree;
  /** The tree is that of the text which `repair` gave. */
  isRepaired: boolean;
}

export interface ParsedModule {
  statements: Statement[];
  /** The `# @tool` comments. */
  markers: Span[];
  /** Every import, also those inside functions. */
  imports: ImportStatement[];
  syntax?: Syntax;
  error?: Diagnostic;
}

// Why Lezer and not tree-sitter: both accept all of 1,700 real files, but of 500 files that CPython refuses (one
// character deleted), Lezer accepts 43 and tree-sitter 130. Tree-sitter is twice as fast, and installs 12 MB to 0.8.
// Without error recovery a parse stops at the first mistake, where recovery can take minutes on text that is not Python.
const strictParser = parser.configure({ strict: true });

export const parsePython = memoize((file: SourceFile): ParsedModule => {
  const text = `${file.text}\n`;
  const plain = tryParse(text);
  const tree = typeof plain === "number" ? tryParse(repair(text)) : plain;
  if (typeof tree === "number") return { statements: [], markers: [], imports: [], error: syntaxError(file, tree) };
  const converter = new StatementConverter({ file, text });
  const imports = [...text.matchAll(/\bimport\b/g)].flatMap(({ index }) => {
    const { name, parent } = tree.resolveInner(index, 1);
    return name === "import" && parent ? converter.import(parent) : [];
  });
  const markers: Span[] = [];
  for (const { index, 0: marker } of text.matchAll(/#[ \t]*@tool(?![\w.(-])/g)) {
    const comment = tree.resolveInner(index, 1);
    if (comment.name === "Comment" && comment.from === index)
      markers.push({ file, start: index, end: index + marker.length });
  }
  return { statements: converter.block(tree.topNode), markers, imports, syntax: { tree, isRepaired: tree !== plain } };
});

/** The tree, or the offset at which the text stops being Python. */
function tryParse(text: string): Tree | number {
  try {
    const parse = strictParser.startParse(text);
    for (;;) {
      const tree = parse.advance();
      if (tree) return tree;
      // Lezer takes 300 commented statements in a row for a runaway expression and gives up. Conversion has its own limit.
      Object.assign(parse, { bigReductionCount: 0 });
    }
  } catch (error) {
    return Number(/^No parse at (\d+)/.exec((error as Error).message)?.[1] ?? 0);
  }
}

function syntaxError(file: SourceFile, offset: number): Diagnostic {
  const at = Math.min(offset, file.text.trimEnd().length);
  const found = /^[ \t]*([\p{L}\p{N}_]{1,40}|[^ \t\n])/u.exec(file.text.slice(at, at + 200))?.[1];
  const what = found === undefined ? "the line ends too early" : `${shown(found)} is not expected here`;
  return diagnostic("syntax-error", `This is not valid Python 3: ${what}.`, {
    ...file.placeAt(at),
    fix: "Correct the code, or leave the file out of `sources`.",
  });
}

function shown(token: string): string {
  const code = token.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  return /^[\p{Z}\p{C}]/u.test(token) ? `the invisible character U+${code}` : JSON.stringify(token);
}
