import { type Node, visitorKeys } from "oxc-parser";
import type { Module } from "../modules/index.js";
import { callOf, contains, HANDLER_KEYS, isFunction, keyName, lastName, unwrap } from "../syntax/index.js";

const TYPE_KEYS = /^(?:type(?:Annotation|Arguments|Parameters)|returnType|superTypeArguments|implements)$/;
const MARKS = ["operator", "async", "generator", "static", "prefix", "optional"];
const TAKES_HANDLER = /^(?:registerTool\w*|tool|setRequestHandler)$/;
const WORDING_KEYS = /^(?:description|describe)$/;

export const isWordingKey = (key: string | undefined) => WORDING_KEYS.test(key ?? "");

/** A token, or an expression or type whose meaning comes from outside the code that was walked. */
export type Token = string | { outside: Node } | { wording: Node };

/**
 * What some code says, without its comments, layout, quotes, types, local names and tool handlers. The walk keeps its
 * own stack, because a chain of `+` can be thousands deep.
 */
export function tokensOf(root: Node, { scopes }: Module): Token[] {
  const tokens: Token[] = [];
  const locals = new Map<Node, number>();
  const isType = root.type.startsWith("TS") && unwrap(root) === root;
  const bindingOf = (node: Node) => (node.type === "Identifier" ? scopes.binding(node.name, node) : undefined);
  const isOutside = (node: Node): boolean => {
    let base = node;
    while (base.type === "MemberExpression" && !base.computed) base = unwrap(base.object);
    const binding = bindingOf(base);
    return base.type === "ThisExpression" || (base.type === "Identifier" && !(binding && contains(root, binding.id)));
  };
  const pending: (Node | Token)[] = [root];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (typeof next === "string" || !("type" in next)) {
      tokens.push(next);
      continue;
    }
    const node = next.type === "SequenceExpression" ? next : unwrap(next);
    const local = bindingOf(node)?.id;
    if (node.type === "Literal")
      tokens.push(
        "regex" in node ? `/${node.regex.pattern}/${node.regex.flags}` : `${typeof node.value}:${node.value}`,
      );
    else if (node.type === "TemplateLiteral" && node.expressions.length === 0)
      tokens.push(`string:${node.quasis[0]?.value.cooked}`);
    else if (node.type === "TemplateElement") tokens.push(`string:${node.value.cooked ?? node.value.raw}`);
    else if (isOutside(node) && !isAssignedTo(node)) tokens.push({ outside: node });
    else if (local)
      tokens.push(
        contains(root, local) ? `#${locals.set(local, locals.get(local) ?? locals.size).get(local)}` : local.name,
      );
    else if (node.type === "Identifier") tokens.push(node.name);
    else pending.push(...partsOf(node, isType).reverse());
  }
  return tokens;
}

function isAssignedTo(node: Node): boolean {
  return node.parent?.type === "AssignmentExpression" && node.parent.left === node;
}

function partsOf(node: Node, isType: boolean): (Node | Token)[] {
  if (node.type === "EmptyStatement" || (!isType && /^TS(?:Interface|TypeAlias)Declaration$/.test(node.type)))
    return [];
  if (node.type === "BlockStatement" && node.body.length === 1) return [...node.body];
  if (node.type === "ReturnStatement" && node.argument && isFunction(node.parent?.parent)) return [node.argument];
  const fields = node as unknown as Record<string, Node | (Node | null)[] | null | undefined>;
  const parts: (Node | Token)[] = [`(${isFunction(node) ? "function" : node.type}`];
  for (const mark of MARKS) if (fields[mark]) parts.push(`${mark}=${fields[mark]}`);
  for (const key of visitorKeys[node.type] ?? []) {
    if (TYPE_KEYS.test(key) && !isType) continue;
    for (const child of [fields[key]].flat()) {
      const isName = /^(?:key|property|label|typeName)$/.test(key) && !fields.computed;
      if (!child) parts.push("-");
      else if (isName) parts.push(key === "typeName" ? { outside: node } : `.${keyName(child)}`);
      else if (isHandlerOf(child, node)) parts.push("handler");
      else parts.push(isWording(child, node) ? { wording: child } : child);
    }
  }
  return [...parts, ")"];
}

function isHandlerOf(child: Node, parent: Node): boolean {
  if ("key" in parent) return isFunction(unwrap(child)) && HANDLER_KEYS.includes(keyName(parent.key) ?? "");
  if (parent.type !== "CallExpression" || !isFunction(child) || parent.arguments.length < 2) return false;
  return (
    TAKES_HANDLER.test(lastName(parent.callee) ?? "") &&
    lastName(parent.arguments[0] as Node)?.startsWith("ListTools") !== true
  );
}

function isWording(child: Node, parent: Node): boolean {
  if (parent.type === "CallExpression") return !callOf(unwrap(child)) && lastName(parent.callee) === "describe";
  return "key" in parent && isWordingKey(keyName(parent.key)) && /Literal$|^BinaryExpression$/.test(child.type);
}
