import type { SyntaxNode } from "@lezer/common";
import type { SourceFile } from "../../workspace/index.js";
import type { Span } from "./ast.js";

/** The text that a tree was parsed from. A quoted annotation has its own, and is placed at the string that holds it. */
export interface Origin {
  file: SourceFile;
  text: string;
  within?: Span;
}

export function spanOf({ file, within }: Origin, first: SyntaxNode, last = first): Span {
  return { file, start: within?.start ?? first.from, end: within?.end ?? last.to };
}

export function textOf(origin: Origin, node: SyntaxNode | null | undefined): string {
  return node ? origin.text.slice(node.from, node.to) : "";
}

export function childrenOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) {
    if (child.name !== "Comment") children.push(child);
  }
  return children;
}

/** The runs of nodes between separators. Empty runs, as after a trailing comma, are left out. */
export function splitAt(nodes: readonly SyntaxNode[], separator: string): [SyntaxNode, ...SyntaxNode[]][] {
  const runs: [SyntaxNode, ...SyntaxNode[]][] = [];
  let run: SyntaxNode[] | undefined;
  for (const node of nodes) {
    if (node.name === separator) run = undefined;
    else if (run) run.push(node);
    else {
      runs.push([node]);
      run = runs.at(-1);
    }
  }
  return runs;
}
