import type { SyntaxNode } from "@lezer/common";
import type { SourceFile } from "../../workspace/index.js";
import { type Span, sourceOf } from "./ast.js";
import { ExpressionConverter } from "./expressions.js";
import { type Origin, textOf } from "./nodes.js";
import { parsePython } from "./parse.js";

/** A stretch of code in a form that comments, layout, brackets and the style of quotes do not change. */
export interface Tokens {
  text: string;
  /** The names that it uses, each with its attributes: `a.b.c` gives `["a", "b", "c"]`. */
  references: { path: string[]; isCalled: boolean }[];
}

const LAYOUT = /^(Comment|ParenthesizedExpression|StatementGroup|[(),;])$/;
const DECLARES_NAME = /^(ParamList|FunctionDefinition|ClassDefinition|ImportStatement)$/;
const STRINGS = /^(Continued|Format)?String$/;
/** Statements that no tool depends on: a docstring, or a line of logging. */
const INERT = /^(r?["']|print\(|(self\.)?_?(log|logger|logging)\.(debug|info|warning|error|exception)\()/i;

/**
 * Types in the signatures of functions are left out, and so is the body of a function inside `span` that is async or
 * decorated. Such a function handles calls, and does not run while tools are declared.
 */
export function tokensOf(span: Span): Tokens {
  try {
    return readTokens(span);
  } catch {
    // Lezer cannot walk a tree that is thousands of levels deep.
    return { text: sourceOf(span).replace(/\s/g, ""), references: [] };
  }
}

/** Where each use of `name` ends, as a variable or an attribute. Its definitions and imports are no uses. */
export function usesOf(file: SourceFile, name: string): number[] {
  const { syntax } = parsePython(file);
  return [...file.text.matchAll(new RegExp(name, "g"))].flatMap(({ index }) => {
    const node = syntax?.tree.resolveInner(index, 1);
    const isName =
      node?.from === index && node.to === index + name.length && /^(Variable|Property)Name$/.test(node.name);
    return isName && !DECLARES_NAME.test(node.parent?.name ?? "") ? node.to : [];
  });
}

function readTokens({ file, start, end }: Span): Tokens {
  const { syntax } = parsePython(file);
  const origin = { file, text: `${file.text}\n` };
  const words: string[] = [];
  const references: Tokens["references"] = [];
  const isOwn = ({ from, to }: { from: number; to: number }) => from >= start && to <= end;
  const isStructure = (node: SyntaxNode) => node.firstChild && !LAYOUT.test(node.name) && !STRINGS.test(node.name);
  syntax?.tree.iterate({
    from: start,
    to: end,
    enter({ node }) {
      const { name, parent } = node;
      if (!isOwn(node)) return true;
      const isHandlerBody =
        name === "Body" &&
        parent &&
        isHandler(parent) &&
        (parent.parent?.name === "DecoratedStatement" ? parent.parent : parent).from > start;
      const isSignatureType = name === "TypeDef" && parent?.name !== "AssignStatement";
      if (isHandlerBody || isSignatureType || (name === "ExpressionStatement" && INERT.test(textOf(origin, node))))
        return false;
      if (STRINGS.test(name)) {
        if (parent?.name !== "ContinuedString") words.push(literalText(origin, node));
      } else if (!LAYOUT.test(name)) words.push(node.firstChild ? name : textOf(origin, node));
      if (syntax.isRepaired && /^(WithStatement|MatchStatement|MatchClause)$/.test(name)) {
        words.push(origin.text.slice(node.from, node.lastChild?.from).replace(/#.*|\s/g, ""));
      }
      if (name === "VariableName") references.push(...referenceAt(origin, node));
      return name !== "String";
    },
    leave({ node }) {
      if (isOwn(node) && isStructure(node)) words.push(")");
    },
  });
  return { text: words.join(" "), references };
}

const isHandler = (node: SyntaxNode) =>
  node.name === "FunctionDefinition" &&
  (node.firstChild?.name === "async" || node.parent?.name === "DecoratedStatement");

/** The text of a string, with a mark for each field of an f-string. */
function literalText(origin: Origin, node: SyntaxNode): string {
  const literal = new ExpressionConverter(origin).expression(node);
  const parts =
    literal.kind === "template" ? literal.parts : [literal.kind === "constant" ? String(literal.value) : ""];
  return JSON.stringify(
    parts.map((part) => (typeof part === "string" ? part : part.kind === "other" ? sourceOf(part) : "{}")).join(""),
  );
}

function referenceAt(origin: Origin, name: SyntaxNode): Tokens["references"] {
  const isKeyword = name.parent?.name === "ArgList" && name.nextSibling?.name === "AssignOp";
  if (isKeyword || DECLARES_NAME.test(name.parent?.name ?? "")) {
    // A default is an expression like any other.
    if (name.prevSibling?.name !== "AssignOp") return [];
  }
  const path = [textOf(origin, name)];
  let node = name;
  for (; node.nextSibling?.name === "." && node.nextSibling.nextSibling; ) {
    const attribute = node.nextSibling.nextSibling;
    path.push(textOf(origin, attribute));
    // A decorator's dotted name is flat; any other is nested.
    node = attribute.name === "PropertyName" ? (node.parent ?? attribute) : attribute;
  }
  return name.prevSibling?.name === "." ? [] : [{ path, isCalled: node.nextSibling?.name === "ArgList" }];
}
