import type { Node } from "oxc-parser";
import { type Json, type JsonObject, LIMITS, setOwn } from "../../../core/model/index.js";
import { keyName } from "./nodes.js";
import { parseSnippet } from "./parse.js";

/** An expression written in a comment. Nothing if the text is anything else. */
export function parseExpression(text: string): Node | undefined {
  const [statement, extra] = parseSnippet(`(${text.replace(/;\s*$/, "")}\n)`)?.body ?? [];
  return statement?.type === "ExpressionStatement" && !extra ? statement.expression : undefined;
}

/** A value written as JSON or as a JavaScript literal. */
export function looseJson(text: string): Json | undefined {
  const expression = parseExpression(text);
  return expression && literalJson(expression);
}

export function literalJson(node: Node | null, depth = 0): Json | undefined {
  if (depth > LIMITS.nesting) return undefined;
  switch (node?.type) {
    case "Literal":
      return "regex" in node || typeof node.value === "bigint" ? undefined : node.value;
    case "TemplateLiteral":
      return node.expressions.length === 0 ? (node.quasis[0]?.value.cooked ?? undefined) : undefined;
    case "UnaryExpression": {
      const operand = node.operator === "-" ? literalJson(node.argument, depth + 1) : undefined;
      return typeof operand === "number" ? -operand : undefined;
    }
    case "ArrayExpression": {
      const items = node.elements.map((element) => literalJson(element, depth + 1));
      return items.every((item) => item !== undefined) ? items : undefined;
    }
    case "ObjectExpression": {
      const object: JsonObject = {};
      for (const member of node.properties) {
        if (member.type !== "Property") return undefined;
        const [key, value] = [keyName(member.key, member.computed), literalJson(member.value, depth + 1)];
        if (key === undefined || value === undefined) return undefined;
        setOwn(object, key, value);
      }
      return object;
    }
    default:
      return undefined;
  }
}
