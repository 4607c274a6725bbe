import type { Span } from "../syntax/index.js";
import { extendSequence, updateDict } from "./containers.js";
import type { Machine } from "./machine.js";
import { interpolate, join, MAX_TEXT_LENGTH } from "./text.js";
import {
  constant,
  dict,
  isOpaque,
  itemsOf,
  keyOf,
  primitiveOf,
  sequence,
  truthOf,
  unknownFrom,
  type Value,
} from "./values.js";

const ARITHMETIC = new Map<string, (a: number, b: number) => number | boolean>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["/", (a, b) => a / b],
  ["//", (a, b) => Math.floor(a / b)],
  ["**", (a, b) => a ** b],
  ["<<", (a, b) => a * 2 ** b],
  ["<", (a, b) => a < b],
  ["<=", (a, b) => a <= b],
  [">", (a, b) => a > b],
  [">=", (a, b) => a >= b],
]);

export function applyUnary(operator: string, operand: Value, at: Span): Value {
  const [truth, number] = [truthOf(operand), primitiveOf(operand)];
  if (operator === "not" && truth !== undefined) return constant(!truth, at);
  if (typeof number === "number" && operator !== "~") return constant(operator === "-" ? 0 - number : number, at);
  return unknownFrom([operand], at);
}

export function applyBinary(machine: Machine, operator: string, left: Value, right: Value, at: Span): Value {
  const primitive = onPrimitives(operator, left, right) ?? compare(machine, operator, left, right);
  if (primitive !== undefined && machine.spend(String(primitive).length >> 8)) return constant(primitive, at);
  if (operator === "|" && (left.kind === "dict" || right.kind === "dict")) {
    const merged = dict(at);
    for (const side of [left, right]) updateDict(machine, merged, side);
    return merged;
  }
  const list = [left, right].find((side) => side.kind === "sequence");
  if (list && (operator === "+" || operator === "|")) {
    const joined = sequence([], at, list.type);
    for (const side of [left, right]) extendSequence(machine, joined, side);
    return joined;
  }
  if (operator !== "|") return unknownFrom([left, right], at);
  const members = [left, right].flatMap((side) => (side.kind === "union" ? side.members : side));
  return { kind: "union", members: [...new Set(members)], at };
}

function onPrimitives(operator: string, left: Value, right: Value): string | number | boolean | undefined {
  const [a, b] = [primitiveOf(left), primitiveOf(right)];
  if (typeof a === "number" && typeof b === "number") {
    const result = ARITHMETIC.get(operator)?.(a, b);
    return typeof result === "boolean" || Number.isFinite(result) ? result : undefined;
  }
  if (typeof a !== "string") return undefined;
  if (operator === "%") return interpolate(a, right);
  if (operator === "+" && typeof b === "string") return join([a, b], "");
  return operator === "*" && typeof b === "number" && b >= 0 && a.length * b <= MAX_TEXT_LENGTH
    ? a.repeat(b)
    : undefined;
}

function compare(machine: Machine, operator: string, left: Value, right: Value): boolean | undefined {
  const [a, b] = [primitiveOf(left), primitiveOf(right)];
  const isNegated = operator === "!=" || operator.includes("not");
  if (/^(==|!=|is|is not)$/.test(operator)) {
    if (a !== undefined && b !== undefined) return (a === b) !== isNegated;
    return b === null && !isOpaque(left) ? isNegated : undefined;
  }
  if (!operator.endsWith("in") || a === undefined) return undefined;
  if (typeof a === "string" && typeof b === "string") return b.includes(a) !== isNegated;
  if (right.kind === "dict") return right.unknownPart ? undefined : right.entries.has(String(a)) !== isNegated;
  const items = right.kind === "sequence" && !right.unknownPart ? itemsOf(right) : undefined;
  const keys = items && machine.spend(items.length) ? items.map(keyOf) : undefined;
  return !keys || keys.includes(undefined) ? undefined : keys.includes(String(a)) !== isNegated;
}
