import type {
  ArrowFunctionExpression,
  CallExpression,
  Class,
  Function as FunctionSyntax,
  NewExpression,
  Node,
} from "oxc-parser";

export type FunctionNode = FunctionSyntax | ArrowFunctionExpression;

const FUNCTIONS = new Set([
  "FunctionDeclaration",
  "FunctionExpression",
  "ArrowFunctionExpression",
  "TSDeclareFunction",
  "TSEmptyBodyFunctionExpression",
]);

export function isFunction(node: Node | null | undefined): node is FunctionNode {
  return node != null && FUNCTIONS.has(node.type);
}

export function isClass(node: Node | null | undefined): node is Class {
  return node?.type === "ClassDeclaration" || node?.type === "ClassExpression";
}

export function contains(outer: Node, inner: Node): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function enclosing<T extends Node>(node: Node, test: (ancestor: Node) => ancestor is T): T | undefined {
  for (let ancestor = node.parent; ancestor; ancestor = ancestor.parent) if (test(ancestor)) return ancestor;
  return undefined;
}

/** The operand of syntax that passes a value on unchanged: casts, `await`, and a compiler's `(0, f)`. */
function operandOf(node: Node): Node | undefined {
  switch (node.type) {
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSNonNullExpression":
    case "TSTypeAssertion":
    case "TSInstantiationExpression":
    case "ChainExpression":
      return node.expression;
    case "AwaitExpression":
      return node.argument;
    case "SequenceExpression":
      return node.expressions.at(-1);
    default:
      return undefined;
  }
}

export function unwrap(node: Node): Node {
  let inner = node;
  for (let next = operandOf(inner); next; next = operandOf(inner)) inner = next;
  return inner;
}

/** The nearest ancestor that does something with the value of `node`. */
export function consumerOf(node: Node): Node | undefined {
  let outer = node;
  while (outer.parent && operandOf(outer.parent) === outer) outer = outer.parent;
  return outer.parent ?? undefined;
}

/** The name that a key spells out. A computed key has one only if it is a literal. */
export function keyName(key: Node, computed = false): string | undefined {
  if (key.type === "Literal") return String(key.value);
  if (key.type === "PrivateIdentifier") return `#${key.name}`;
  return key.type === "Identifier" && !computed ? key.name : undefined;
}

/** The last name in `f`, `a.b.f` or the type `A.B`. */
export function lastName(node: Node): string | undefined {
  const inner = unwrap(node);
  if (inner.type === "MemberExpression") return keyName(inner.property, inner.computed);
  if (inner.type === "TSQualifiedName") return inner.right.name;
  return inner.type === "Identifier" ? inner.name : undefined;
}

/** `a.b[c]` is the root `a` and the keys "b" and, as it is computed, nothing. */
export function memberChain(node: Node): { root: Node; keys: (string | undefined)[] } {
  const keys: (string | undefined)[] = [];
  let root = unwrap(node);
  for (; root.type === "MemberExpression"; root = unwrap(root.object)) keys.push(keyName(root.property, root.computed));
  return { root, keys: keys.reverse() };
}

/** The variable, property or field that an expression is stored in. */
export function holderName(node: Node): string | undefined {
  const holder = consumerOf(node);
  switch (holder?.type) {
    case "VariableDeclarator":
      return lastName(holder.id);
    case "AssignmentExpression":
      return lastName(holder.left);
    case "Property":
    case "PropertyDefinition":
    case "MethodDefinition":
      return keyName(holder.key, holder.computed);
    default:
      return undefined;
  }
}

/** Whether there is a `?.` at `node` or before it in its chain. */
export function isInOptionalChain(node: Node): boolean {
  for (
    let link = node;
    link.type === "MemberExpression" || link.type === "CallExpression";
    link = "object" in link ? link.object : link.callee
  ) {
    if (link.optional) return true;
  }
  return false;
}

/** The function that returns the value of `node`. */
export function functionReturning(node: Node): FunctionNode | undefined {
  const consumer = consumerOf(node);
  return consumer?.type === "ReturnStatement" || isFunction(consumer) ? enclosing(node, isFunction) : undefined;
}

/** The call or `new` of which `node` is the callee. */
export function callOf(node: Node): CallExpression | NewExpression | undefined {
  const call = consumerOf(node);
  const isCall = call?.type === "CallExpression" || call?.type === "NewExpression";
  return isCall && unwrap(call.callee) === node ? call : undefined;
}

const ITERATORS = new Set(["forEach", "map", "flatMap"]);

/** The list whose items are passed to `callback`, as in `list.forEach(callback)`. */
export function listCalling(callback: Node): Node | undefined {
  const call = consumerOf(callback);
  const callee = call?.type === "CallExpression" ? unwrap(call.callee) : undefined;
  const isIterator = callee?.type === "MemberExpression" && ITERATORS.has(lastName(callee) ?? "");
  return isIterator && callee !== callback ? callee.object : undefined;
}

/** The list that a loop, or the callback of `forEach` or `map`, goes through. */
export function iteratedBy(scope: Node): Node | undefined {
  if (scope.type === "ForOfStatement" || scope.type === "ForInStatement") return scope.right;
  return isFunction(scope) ? listCalling(scope) : undefined;
}

export function isLoop(node: Node): boolean {
  return /^(?:For|While|DoWhile)/.test(node.type) || iteratedBy(node) !== undefined;
}

/** A function that runs when something calls it, unlike the callback of a loop, which runs where it stands. */
export function isRoutine(node: Node): node is FunctionNode {
  return isFunction(node) && !listCalling(node);
}

/** The name that a function or class is declared or stored under. */
export function nameOf(node: FunctionNode | Class): string | undefined {
  return node.id?.name ?? holderName(node);
}
