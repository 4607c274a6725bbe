import type { BinaryExpression, ConditionalExpression, LogicalExpression, Node, UnaryExpression } from "oxc-parser";
import { derived, type Env, is, isKnown, isPrimitive, isText, siteIn, truthOf, type Value } from "../values/index.js";
import { isZodInstance } from "../zod/index.js";
import { condition } from "./flow.js";
import { concatenate } from "./literals.js";

const ARITHMETIC = new Map<string, (a: number, b: number) => number | boolean>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["/", (a, b) => a / b],
  ["%", (a, b) => a % b],
  ["**", (a, b) => a ** b],
  ["<<", (a, b) => a << b],
  ["|", (a, b) => a | b],
  ["<", (a, b) => a < b],
  ["<=", (a, b) => a <= b],
  [">", (a, b) => a > b],
  [">=", (a, b) => a >= b],
]);

/** Walks the left side in a loop, since a long text may be joined from thousands of parts. */
export function binary(node: BinaryExpression, env: Env): Value {
  const chain: BinaryExpression[] = [];
  let first: Node = node;
  for (; first.type === "BinaryExpression"; first = first.left) chain.push(first as BinaryExpression);
  return chain.reduceRight(
    (left, link) => operate(link, left, env.evaluator.evaluate(link.right, env), env),
    env.evaluator.evaluate(first, env),
  );
}

function operate(node: BinaryExpression, first: Value, second: Value, env: Env): Value {
  const { operator } = node;
  const [left, right] = /^[=!]==?$/.test(operator)
    ? [first, second].map((side) => env.evaluator.asCondition(side))
    : [first, second];
  if (operator === "instanceof" && is(right, "external") && isKnown(left)) {
    const answer = isZodInstance(left, right.path.at(-1) ?? "");
    if (answer !== undefined) return answer;
  }
  if (operator === "in" && is(right, "zod") && typeof left === "string") return left in right.schema;
  const site = siteIn(env, node);

  if (operator === "+" && (isText(left) || isText(right))) return concatenate([left, right], site);
  if (!isKnown(left) || !isKnown(right)) return derived(isKnown(left) ? right : left, site);
  if (operator === "===" || operator === "!==") return (left === right) === (operator === "===");
  if (operator === "==" || operator === "!=") return ((left ?? null) === (right ?? null)) === (operator === "==");
  if (operator === "in" && is(right, "object") && right.gaps.length === 0) return right.slots.has(String(left));
  const calculate = ARITHMETIC.get(operator);
  return calculate && typeof left === "number" && typeof right === "number"
    ? calculate(left, right)
    : derived(left, site);
}

export function unary(node: UnaryExpression, env: Env): Value {
  if (node.operator === "void") return undefined;
  const isTest = node.operator === "!" || node.operator === "typeof";
  const operand = isTest ? condition(node.argument, env) : env.evaluator.evaluate(node.argument, env);
  if (isKnown(operand)) {
    if (node.operator === "!") return !operand;
    if (node.operator === "typeof") return is(operand, "closure") || is(operand, "class") ? "function" : typeof operand;
    if (node.operator === "-" && isPrimitive(operand)) return -Number(operand);
    if (node.operator === "+" && isPrimitive(operand)) return Number(operand);
  }
  return derived(operand, siteIn(env, node));
}

export function logical(node: LogicalExpression, env: Env): Value {
  const left = condition(node.left, env);
  if (isKnown(left)) {
    const keepsLeft = node.operator === "??" ? left != null : Boolean(left) === (node.operator === "||");
    return keepsLeft ? left : env.evaluator.evaluate(node.right, env);
  }
  const cause = derived(left, siteIn(env, node));
  return node.operator === "&&" ? { ...cause, options: [env.evaluator.evaluate(node.right, env)] } : cause;
}

export function conditional(node: ConditionalExpression, env: Env): Value {
  const test = condition(node.test, env);
  const truth = truthOf(test);
  if (truth !== undefined) return env.evaluator.evaluate(truth ? node.consequent : node.alternate, env);
  const options = [node.consequent, node.alternate].map((branch) => env.evaluator.evaluate(branch, env));
  return options[0] === options[1] ? options[0] : { ...derived(test, siteIn(env, node)), options };
}
