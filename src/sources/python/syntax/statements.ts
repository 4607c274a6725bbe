import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";
import { LIMITS } from "../../../core/model/index.js";
import type {
  Branch,
  ClassDefinition,
  Expression,
  FunctionDefinition,
  ImportStatement,
  Span,
  Statement,
} from "./ast.js";
import { ExpressionConverter } from "./expressions.js";
import { childrenOf, spanOf, splitAt, textOf } from "./nodes.js";

/** Parses an expression that is not part of the file's tree, such as a quoted annotation. */
export function parseExpression(source: string, within: Span): Expression {
  const text = `(${source}\n)`;
  const tree = parser.parse(text);
  let isValid = true;
  tree.iterate({ enter: ({ type }) => (isValid &&= !type.isError) });
  const node = tree.topNode.firstChild?.firstChild;
  if (!isValid || !node) return { ...within, kind: "other", children: [] };
  return new ExpressionConverter({ file: within.file, text, within }).expression(node);
}

/** Keeps the statements that can affect a tool's declaration, in the fewest forms. */
export class StatementConverter extends ExpressionConverter {
  block(node: SyntaxNode | null | undefined): Statement[] {
    if (node && this.depth > LIMITS.nesting) return [{ kind: "too-deep", ...spanOf(this.origin, node) }];
    this.depth++;
    const statements = childrenOf(node).flatMap((child) => this.#statement(child));
    this.depth--;
    return statements;
  }

  #statement(node: SyntaxNode): Statement | Statement[] {
    const span = spanOf(this.origin, node);
    const children = childrenOf(node);
    const operands = children.slice(1);
    switch (node.name) {
      case "FunctionDefinition":
      case "ClassDefinition":
        return this.#definition(node, node, []);
      case "DecoratedStatement": {
        const decorators = children.slice(0, -1).map((decorator) => this.#decorator(decorator));
        return this.#definition(children.at(-1) ?? node, node, decorators);
      }
      case "AssignStatement":
        return this.#assignment(node, children);
      case "UpdateStatement": {
        const [target, value] = splitAt(children, "UpdateOp").map((run) => this.expressions(run, node));
        const operator = textOf(this.origin, node.getChild("UpdateOp")).slice(0, -1);
        return target && value ? { kind: "update", target, operator, value, ...span } : [];
      }
      case "TypeDefinition": {
        const [name, value] = [textOf(this.origin, children[1]), this.expressions(children.slice(-1), node)];
        return { kind: "alias", name, typeParameters: this.#typeParameters(node), value, ...span };
      }
      case "ExpressionStatement":
        return { kind: "expression", value: this.expressions(children, node), ...span };
      case "YieldStatement": {
        const spread = operands[0]?.name === "from" ? "*" : undefined;
        return {
          kind: "yield",
          item: { value: this.expressions(operands.slice(spread ? 1 : 0), node), spread },
          ...span,
        };
      }
      case "ScopeStatement": {
        const names = node.getChildren("VariableName").map((name) => textOf(this.origin, name));
        return { kind: children[0]?.name === "global" ? "global" : "nonlocal", names, ...span };
      }
      case "DeleteStatement":
        return { kind: "delete", targets: this.items(operands).map(({ value }) => value), ...span };
      case "ImportStatement":
        return this.import(node);
      case "IfStatement":
        return { kind: "if", branches: this.#branches(children), ...span };
      case "WhileStatement": {
        const [loop, otherwise] = this.#branches(children);
        return loop?.test
          ? { kind: "while", test: loop.test, body: loop.body, otherwise: otherwise?.body ?? [], ...span }
          : [];
      }
      case "MatchStatement": {
        const subject = this.expressions(operands.slice(0, -1), node);
        const branches = (node.getChild("MatchBody")?.getChildren("MatchClause") ?? []).map((clause): Branch => {
          const pattern = spanOf(this.origin, clause, clause.lastChild?.prevSibling ?? clause);
          return { test: { kind: "other", children: [subject], ...pattern }, body: this.block(clause.lastChild) };
        });
        return { kind: "if", branches, ...span };
      }
      case "ForStatement": {
        const [start, middle, end] = ["for", "in", "Body"].map((name) => children.findIndex((c) => c.name === name));
        const target = this.expressions(children.slice((start ?? 0) + 1, middle), node);
        const iterable = this.expressions(children.slice((middle ?? 0) + 1, end), node);
        const [body = [], otherwise = []] = node.getChildren("Body").map((part) => this.block(part));
        return { kind: "for", target, iterable, body, otherwise, ...span };
      }
      case "TryStatement":
        return this.#try(node, children);
      case "WithStatement":
        return [...this.#withItems(node, children), ...this.block(node.getChild("Body"))];
      case "StatementGroup":
        return this.block(node);
      case "ReturnStatement":
        return { kind: "return", value: operands.length > 0 ? this.expressions(operands, node) : undefined, ...span };
      case "RaiseStatement":
        return { kind: "raise", ...span };
      case "BreakStatement":
        return { kind: "break", ...span };
      case "ContinueStatement":
        return { kind: "continue", ...span };
      default:
        return [];
    }
  }

  #definition(node: SyntaxNode, whole: SyntaxNode, decorators: Expression[]): FunctionDefinition | ClassDefinition {
    const name = node.getChild("VariableName") ?? node;
    const body = node.getChild("Body");
    const docstring = this.#docstring(body);
    const common = {
      name: textOf(this.origin, name),
      nameSpan: spanOf(this.origin, name),
      decorators,
      typeParameters: this.#typeParameters(node),
      docstring,
      ...spanOf(this.origin, whole),
    };
    if (node.name === "ClassDefinition") {
      return {
        kind: "class",
        bases: this.items(this.inside(node.getChild("ArgList"))),
        body: this.block(body),
        ...common,
      };
    }
    const returns = childrenOf(node.getChild("TypeDef")).at(-1);
    let statements: Statement[] | undefined;
    return {
      kind: "function",
      isAsync: node.firstChild?.name === "async",
      parameters: this.parameters(this.inside(node.getChild("ParamList"))),
      returns: returns && this.expression(returns),
      codeStart: docstring?.end ?? body?.from ?? node.to,
      body: () => (statements ??= this.block(body)),
      ...common,
    };
  }

  #docstring(body: SyntaxNode | null): FunctionDefinition["docstring"] {
    const first = body?.getChild("Statement");
    const literal = first?.name === "ExpressionStatement" ? first.firstChild : undefined;
    if (literal?.name !== "String" && literal?.name !== "ContinuedString") return undefined;
    const expression = this.expression(literal);
    const text = expression.kind === "constant" ? String(expression.value) : undefined;
    return text === undefined ? undefined : { text, ...spanOf(this.origin, literal) };
  }

  #typeParameters(node: SyntaxNode): string[] {
    const parameters = node.getChild("TypeParamList")?.getChildren("TypeParam") ?? [];
    return parameters.map((parameter) => textOf(this.origin, parameter.getChild("VariableName")));
  }

  #decorator(node: SyntaxNode): Expression {
    const [first = node, ...rest] = childrenOf(node).slice(1);
    const root = textOf(this.origin, first);
    let expression: Expression = /[[(]/.test(root)
      ? parseExpression(root, spanOf(this.origin, first))
      : { kind: "name", name: root, ...spanOf(this.origin, first) };
    for (const part of rest) {
      const span = spanOf(this.origin, first, part);
      if (part.name === "ArgList") {
        expression = { kind: "call", callee: expression, items: this.items(this.inside(part)), ...span };
      } else if (part.name === "VariableName") {
        expression = { kind: "attribute", object: expression, name: textOf(this.origin, part), ...span };
      }
    }
    return expression;
  }

  #assignment(node: SyntaxNode, children: SyntaxNode[]): Statement {
    const annotation = childrenOf(node.getChild("TypeDef")).at(-1);
    const sides = children.filter(({ name }) => name !== "TypeDef");
    const targets = splitAt(sides, "AssignOp").map((run) => this.expressions(run, node));
    const value = targets.length > 1 ? targets.pop() : undefined;
    const span = spanOf(this.origin, node);
    return { kind: "assign", targets, annotation: annotation && this.expression(annotation), value, ...span };
  }

  /** `with a as b` binds `b` to something that is made from `a`. */
  #withItems(node: SyntaxNode, children: SyntaxNode[]): Statement[] {
    return children.flatMap((word, index) => {
      const [manager, target] = [children[index - 1], children[index + 1]];
      if (word.name !== "as" || !manager || !target) return [];
      const value = this.other(manager, [this.expression(manager)]);
      return { kind: "assign", targets: [this.expression(target)], value, ...spanOf(this.origin, node, target) };
    });
  }

  import(node: SyntaxNode): ImportStatement {
    const children = childrenOf(node);
    const keyword = children.findIndex(({ name }) => name === "import");
    const joined = (nodes: SyntaxNode[]) => nodes.map((part) => textOf(this.origin, part)).join("");
    const list = children.slice(keyword + 1).filter(({ name }) => name !== "(" && name !== ")");
    const names = splitAt(list, ",").map((run) => {
      const [name = "", alias] = splitAt(run, "as").map(joined);
      return { name, alias };
    });
    const from = keyword > 0 ? joined(children.slice(1, keyword)) : undefined;
    return { kind: "import", from, names, ...spanOf(this.origin, node) };
  }

  #branches(children: SyntaxNode[]): Branch[] {
    return children.flatMap((body, index) => {
      const test = children[index - 1];
      if (body.name !== "Body" || !test) return [];
      if (test.name === "else") return { body: this.block(body) };
      return { test: this.expression(test), body: this.block(body) };
    });
  }

  #try(node: SyntaxNode, children: SyntaxNode[]): Statement {
    const isHandler = (index: number) => !["try", "else", "finally"].includes(children[index - 1]?.name ?? "");
    const blocks = children.flatMap((child, index) => (child.name === "Body" ? { child, index } : []));
    return {
      kind: "try",
      body: blocks.filter(({ index }) => !isHandler(index)).flatMap(({ child }) => this.block(child)),
      handlers: blocks.filter(({ index }) => isHandler(index)).map(({ child }) => this.block(child)),
      ...spanOf(this.origin, node),
    };
  }
}
