import type { BinaryExpression, ConditionalExpression, LogicalExpression, Node, UnaryExpression } from "oxc-parser";
import type { Site } from "../modules/index.js";
import {
  blame,
  derived,
  type Env,
  either,
  eitherOf,
  is,
  isKnown,
  isPrimitive,
  isText,
  orDefault,
  siteIn,
  type Value,
} from "../values/index.js";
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
  if (!isKnown(left) || !isKnown(right)) return derived(isKnown(left) ? right : left, site, operator, left, right);
  if (operator === "===" || operator === "!==") return (left === right) === (operator === "===");
  const needsCoercion = typeof left !== typeof right && left != null && right != null;
  if (/^[=!]=$/.test(operator) && !needsCoercion) return ((left ?? null) === (right ?? null)) === (operator === "==");
  if (operator === "in") return hasKey(right, left, site);
  const calculate = ARITHMETIC.get(operator);
  return calculate && typeof left === "number" && typeof right === "number"
    ? calculate(left, right)
    : derived(left, site, operator, right);
}

export function hasKey(object: Value, key: Value, site: Site): Value {
  if (!is(object, "object") || !isPrimitive(key)) return derived(isKnown(key) ? object : key, site, key, object);
  const [rest = object.base] = object.gaps;
  return object.slots.has(String(key)) || (rest !== undefined && derived(rest, site, key, ...object.gaps));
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
  return derived(operand, siteIn(env, node), node.operator);
}

export function logical(node: LogicalExpression, env: Env): Value {
  const left = condition(node.left, env);
  if (isKnown(left)) {
    const keepsLeft = node.operator === "??" ? left != null : Boolean(left) === (node.operator === "||");
    return keepsLeft ? left : env.evaluator.evaluate(node.right, env);
  }
  const [site, right] = [siteIn(env, node), () => env.evaluator.evaluate(node.right, env)];
  const chosen =
    node.operator === "&&" ? either(left, site, right, () => undefined) : orDefault(blame(left, site), site, right);
  return { ...chosen, inputs: [node.operator, chosen] };
}

export function conditional(node: ConditionalExpression, env: Env): Value {
  const test = condition(node.test, env);
  if (isKnown(test)) return env.evaluator.evaluate(test ? node.consequent : node.alternate, env);
  const [a, b] = [node.consequent, node.alternate].map((branch) => env.evaluator.evaluate(branch, env));
  return eitherOf(test, siteIn(env, node), a, b);
}
