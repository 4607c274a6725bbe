import type { SyntaxNode } from "@lezer/common";
import { LIMITS } from "../../../core/model/index.js";
import type { Clause, Expression, FunctionDefinition, Item, Parameter, SequenceType } from "./ast.js";
import { decodeNumber, decodeString, stringDelimiters } from "./literals.js";
import { childrenOf, type Origin, spanOf, splitAt, textOf } from "./nodes.js";

const BRACKETS: Record<string, SequenceType> = { "(": "tuple", "[": "list", "{": "set" };

/** Turns the parser's nodes into expressions. What is nested too deeply becomes an expression of unknown value. */
export class ExpressionConverter {
  protected readonly origin: Origin;
  protected depth = 0;

  constructor(origin: Origin) {
    this.origin = origin;
  }

  expression(node: SyntaxNode): Expression {
    if (this.depth > LIMITS.nesting) return this.other(node);
    this.depth++;
    const converted = this.#convert(node);
    this.depth--;
    return converted;
  }

  /** `a` or `a, b`. */
  protected expressions(nodes: SyntaxNode[], whole: SyntaxNode): Expression {
    const [first = whole] = nodes;
    if (nodes.length === 0) return this.other(whole);
    if (nodes.length === 1) return this.expression(first);
    return { kind: "sequence", type: "tuple", items: this.items(nodes), ...spanOf(this.origin, first, nodes.at(-1)) };
  }

  protected other(node: SyntaxNode, children: Expression[] = []): Expression {
    return { kind: "other", children, ...spanOf(this.origin, node) };
  }

  protected items(nodes: SyntaxNode[]): Item[] {
    return splitAt(nodes, ",").map((run) => {
      const [first, second, third] = run;
      if (second && (first.name === "*" || first.name === "**")) {
        return { spread: first.name, value: this.expression(second) };
      }
      if (third && second?.name === ":") return { key: this.expression(first), value: this.expression(third) };
      if (third && textOf(this.origin, second) === "=") {
        return { keyword: textOf(this.origin, first), value: this.expression(third) };
      }
      // A star that the grammar lacks was blanked before parsing.
      const isStarred = this.origin.text[first.from - 1] === "*";
      return { value: this.expression(third ?? first), spread: isStarred ? "*" : undefined };
    });
  }

  /** The nodes of a list in brackets, without the brackets. */
  protected inside(node: SyntaxNode | null | undefined): SyntaxNode[] {
    return childrenOf(node).slice(1, -1);
  }

  protected parameters(nodes: SyntaxNode[]): Parameter[] {
    const star = nodes.find(({ name }) => name === "*");
    return splitAt(nodes, ",").flatMap((run) => {
      const [{ name: marker }] = run;
      const spread = marker === "*" || marker === "**" ? marker : undefined;
      const name = run[spread ? 1 : 0];
      if (name?.name !== "VariableName") return [];
      const annotation = childrenOf(run.find((node) => node.name === "TypeDef")).at(-1);
      const value = run.at(-2)?.name === "AssignOp" ? run.at(-1) : undefined;
      return {
        name: textOf(this.origin, name),
        spread,
        isKeywordOnly: star !== undefined && star.from < run[0].from,
        annotation: annotation && this.expression(annotation),
        default: value && this.expression(value),
        ...spanOf(this.origin, run[0], name),
      };
    });
  }

  #convert(node: SyntaxNode): Expression {
    const span = spanOf(this.origin, node);
    switch (node.name) {
      case "VariableName":
        return { kind: "name", name: textOf(this.origin, node), ...span };
      case "Ellipsis":
        return { kind: "name", name: "Ellipsis", ...span };
      case "None":
        return { kind: "constant", value: null, ...span };
      case "Boolean":
        return { kind: "constant", value: textOf(this.origin, node) === "True", ...span };
      case "Number": {
        const value = decodeNumber(textOf(this.origin, node));
        return value === undefined ? this.other(node) : { kind: "constant", value, ...span };
      }
      case "String":
      case "FormatString":
        return this.#string(node, [node]);
    }
    const children = childrenOf(node);
    const [first, second] = children;
    const last = children.at(-1);
    if (!first || !second || !last) return this.other(node);
    const inside = children.slice(1, -1);
    switch (node.name) {
      case "ContinuedString":
        return this.#string(node, children);
      case "MemberExpression": {
        const object = this.expression(first);
        if (second.name === ".") return { kind: "attribute", object, name: textOf(this.origin, last), ...span };
        const parts = this.inside(second);
        if (parts.length === 1 && parts[0]?.name === "Slice") return this.#slice(node, object, childrenOf(parts[0]));
        const indexes = this.items(parts).map(({ value }) => value);
        return { kind: "subscript", object, indexes, ...span };
      }
      case "CallExpression":
        return { kind: "call", callee: this.expression(first), items: this.#arguments(second), ...span };
      case "ParenthesizedExpression":
        return this.expressions(inside, node);
      case "AwaitExpression":
        return this.expression(last);
      case "NamedExpression":
        return { kind: "walrus", target: this.expression(first), value: this.expression(last), ...span };
      case "TupleExpression":
      case "ArrayExpression":
      case "SetExpression":
        return { kind: "sequence", type: BRACKETS[first.name] ?? "list", items: this.items(inside), ...span };
      case "DictionaryExpression":
        return { kind: "dict", items: this.items(inside), ...span };
      case "ComprehensionExpression":
      case "ArrayComprehensionExpression":
      case "SetComprehensionExpression":
        return this.#comprehension(node, inside, first.name === "{" ? "set" : "list");
      case "DictionaryComprehensionExpression":
        return this.#comprehension(node, inside, "dict");
      case "UnaryExpression":
        return this.#unary(node, textOf(this.origin, first), last);
      case "BinaryExpression":
        return this.#binary(node, first, inside, last);
      case "ConditionalExpression": {
        const [then, test, otherwise] = [first, children[2] ?? first, last].map((part) => this.expression(part));
        return then && test && otherwise ? { kind: "conditional", test, then, otherwise, ...span } : this.other(node);
      }
      case "LambdaExpression":
        return { kind: "lambda", definition: this.#lambda(node, last), ...span };
      case "YieldExpression":
        return this.other(node, [this.expression(last)]);
      default:
        return this.other(node);
    }
  }

  #slice(node: SyntaxNode, object: Expression, parts: SyntaxNode[]): Expression {
    const colon = parts.findIndex(({ name }) => name === ":");
    if (colon > 1 || parts.length > colon + 2 || parts[colon + 1]?.name === ":") return this.other(node, [object]);
    const [from, to] = [parts[colon - 1], parts[colon + 1]].map((bound) => bound && this.expression(bound));
    return { kind: "slice", object, from, to, ...spanOf(this.origin, node) };
  }

  #unary(node: SyntaxNode, operator: string, operand: SyntaxNode): Expression {
    const span = spanOf(this.origin, node);
    const isLogical = (part: SyntaxNode | null) => Boolean(part?.getChild("and") ?? part?.getChild("or"));
    // The grammar reads `not a or b` as `not (a or b)`.
    const applyToFirst = (value: Expression): Expression =>
      value.kind === "binary" && value.start === operand.from && /^(and|or)$/.test(value.operator)
        ? { ...value, left: applyToFirst(value.left) }
        : { kind: "unary", operator, operand: value, ...span };
    const value = this.expression(operand);
    return operand.getChild("or") && isLogical(node.parent) ? this.other(node, [value]) : applyToFirst(value);
  }

  #binary(node: SyntaxNode, first: SyntaxNode, operators: SyntaxNode[], last: SyntaxNode): Expression {
    const operator = operators.map((word) => textOf(this.origin, word)).join(" ");
    const [left, right] = [this.expression(first), this.expression(last)];
    // The grammar reads `a < b < c` as `(a < b) < c`.
    const isChained = operators[0]?.name === "CompareOp" && first.getChild("CompareOp") !== null;
    if (isChained) return this.other(node, [left, right]);
    return { kind: "binary", operator, left, right, ...spanOf(this.origin, node) };
  }

  #arguments(list: SyntaxNode): Item[] {
    const nodes = this.inside(list);
    const isGenerator = nodes.some(({ name }) => name === "for");
    return isGenerator ? [{ value: this.#comprehension(list, nodes, "list") }] : this.items(nodes);
  }

  #comprehension(whole: SyntaxNode, nodes: SyntaxNode[], type: SequenceType | "dict"): Expression {
    const runs: SyntaxNode[][] = [[]];
    for (const node of nodes) {
      if (node.name === "for" || node.name === "if") runs.push([]);
      if (node.name !== "async") runs.at(-1)?.push(node);
    }
    const [head = [], ...tail] = runs;
    const [item] = this.items(head);
    if (!item || tail.length > LIMITS.nesting) return this.other(whole);
    const clauses = tail.map((run): Clause => {
      const last = this.expressions(run.slice(-1), whole);
      return run[0]?.name === "if"
        ? { test: last }
        : { target: this.expressions(run.slice(1, -2), whole), iterable: last };
    });
    return { kind: "comprehension", type, item, clauses, ...spanOf(this.origin, whole) };
  }

  #lambda(node: SyntaxNode, result: SyntaxNode): FunctionDefinition {
    const span = spanOf(this.origin, node);
    const value = this.expression(result);
    return {
      kind: "function",
      name: "<lambda>",
      nameSpan: span,
      decorators: [],
      typeParameters: [],
      isAsync: false,
      parameters: this.parameters(childrenOf(node.getChild("ParamList"))),
      codeStart: span.start,
      body: () => [{ kind: "return", value, ...span }],
      ...span,
    };
  }

  #string(whole: SyntaxNode, literals: SyntaxNode[]): Expression {
    const parts: (string | Expression)[] = [];
    for (const literal of literals) {
      const { prefix, opening, closing } = stringDelimiters(textOf(this.origin, literal));
      let done = literal.from + opening;
      const addTextUpTo = (end: number) =>
        parts.push(decodeString(this.origin.text.slice(done, end), prefix) ?? this.other(literal));
      for (const field of literal.name === "FormatString" ? literal.getChildren("FormatReplacement") : []) {
        addTextUpTo(field.from);
        parts.push(this.#field(field));
        done = field.to;
      }
      addTextUpTo(literal.to - closing);
    }
    const span = spanOf(this.origin, whole);
    const isPlain = parts.every((part) => typeof part === "string");
    return isPlain ? { kind: "constant", value: parts.join(""), ...span } : { kind: "template", parts, ...span };
  }

  /** `{x!r}` becomes `repr(x)`, and `{x:,}` becomes `format(x, ",")`. */
  #field(field: SyntaxNode): Expression {
    const [node, modifier, ...rest] = this.inside(field);
    if (!node || rest.length > 0) return this.other(field);
    const value = this.expression(node);
    const [text, span] = [textOf(this.origin, modifier), spanOf(this.origin, field)];
    const call = (name: string, ...values: Expression[]): Expression => {
      return {
        kind: "call",
        callee: { kind: "name", name, ...span },
        items: values.map((value) => ({ value })),
        ...span,
      };
    };
    if (text === "" || text === "!s") return value;
    if (text === "!r") return call("repr", value);
    return text.startsWith(":")
      ? call("format", value, { kind: "constant", value: text.slice(1), ...span })
      : this.other(field);
  }
}
