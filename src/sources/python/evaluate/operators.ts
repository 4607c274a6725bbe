import type { Span } from "../syntax/index.js";
import { extendSequence, updateDict } from "./containers.js";
import type { Machine } from "./machine.js";
import { interpolate, join, MAX_TEXT_LENGTH } from "./text.js";
import {
  constant,
  dict,
  identityOf,
  isOpaque,
  itemsOf,
  lastName,
  primitiveOf,
  sequence,
  stringOf,
  truthOf,
  unknownFrom,
  unknownPartOf,
  type Value,
} from "./values.js";

const ARITHMETIC = new Map<string, (a: number, b: number) => number | boolean>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["/", (a, b) => a / b],
  ["//", (a, b) => Math.floor(a / b)],
  ["**", (a, b) => a ** b],
  ["%", (a, b) => a - b * Math.floor(a / b)],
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
  if (operator === "-" && left.kind === "sequence" && !left.unknownPart) {
    const isDropped = left.items.map((item) => contains(machine, right, item));
    if (!isDropped.includes(undefined))
      return sequence(
        left.items.filter((_, index) => !isDropped[index]),
        at,
        left.type,
      );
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
  const found = /^(==|!=|is|is not)$/.test(operator)
    ? isEqual(left, right, operator.startsWith("is"))
    : operator.endsWith("in")
      ? contains(machine, right, left)
      : undefined;
  return found === undefined ? undefined : found !== (operator === "!=" || operator.includes("not"));
}

/** Types, and the markers of `inspect`. Any other name from a package, such as `sys.platform`, may have any value. */
const NAMED_OBJECT = /^inspect\.|^builtins\.(str|int|float|bool|list|dict)$|\.[A-Z]+[a-z]\w*$/;

function isEqual(left: Value, right: Value, isIdentity = false): boolean | undefined {
  const [a, b] = [primitiveOf(left), primitiveOf(right)];
  if (a !== undefined && b !== undefined) return a === b;
  if (b === null && !isOpaque(left)) return false;
  const nameOf = (value: Value) =>
    value.kind === "external" && NAMED_OBJECT.test(value.name) ? lastName(value)?.replace(/^_/, "") : undefined;
  const names = [nameOf(left), nameOf(right)];
  if (!names.includes(undefined)) return names[0] === names[1];
  if (names.includes("empty")) return [left, right].some(({ kind }) => kind === "unknown") ? undefined : false;
  const isDefinite = (value: Value) => /^(class|function|instance)$/.test(value.kind) || nameOf(value) !== undefined;
  if (
    ![left, right].every(
      (value) => isDefinite(value) || value.kind === "constant" || value.kind === "union" || value.kind === "subscript",
    )
  )
    return undefined;
  if (!isDefinite(left) && !isDefinite(right)) return undefined;
  const isSameObject = identityOf(left) === identityOf(right);
  // Two instances may be equal without being the same.
  return left.kind === "instance" && !isSameObject && !isIdentity ? undefined : isSameObject;
}

function contains(machine: Machine, container: Value, item: Value): boolean | undefined {
  const [text, part] = [stringOf(container), primitiveOf(item)];
  if (text !== undefined) return typeof part === "string" ? text.includes(part) : undefined;
  if (unknownPartOf(container)) return undefined;
  if (container.kind === "dict") return part === undefined ? undefined : container.entries.has(String(part));
  const items = itemsOf(container);
  const matches = items && machine.spend(items.length) ? items.map((other) => isEqual(item, other)) : [undefined];
  return matches.includes(true) || (matches.includes(undefined) ? undefined : false);
}
