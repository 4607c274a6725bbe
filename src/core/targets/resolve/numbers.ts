import type { Json, JsonObject, Path } from "../../model/index.js";
import { isRecord, isTooDeep, mapValues, protectNumbers, toPointer, valueAt } from "../../model/index.js";
import { toDecimal, type Violation } from "../../schema/index.js";
import type { CallSchema } from "./schema.js";

// JSON.parse rounds an integer beyond 2^53, which turns one id into another. Here it stays a bigint while the call is
// checked, although the types say `Json`, and at the end it takes the form that the host asked for.

/**
 * What becomes of an integer beyond 2^53. A function gets its digits, and also those of any other number that would
 * be printed differently, so that a proxy can pass every number on as it came.
 */
export type BigIntegers = "refuse" | "bigint" | "string" | ((literal: string) => unknown);

export interface ParsedJson {
  value: Json;
  /** By JSON Pointer, the text of each other number that its double would not print as. */
  literals: Map<string, string>;
}

const INTEGER = /^-?\d+$/;
/** Rounding leaves 16 or 17 significant digits, so a number with this few was written that way. */
const ROUND_DIGITS = 12;

function printsAs(literal: string): boolean {
  if (!Number.isFinite(Number(literal))) return false;
  const [written, printed] = [toDecimal(literal), toDecimal(Number(literal))];
  return written.digits === printed.digits && written.exponent === printed.exponent;
}

/** Throws what JSON.parse throws. */
export function parseExactly(text: string): ParsedJson {
  const value: Json = JSON.parse(text);
  const literals = new Map<string, string>();
  const quotedText = protectNumbers(text, undefined, String);
  if (isTooDeep(value) || (quotedText === text && !hasUnsafeNumber(value))) return { value, literals };
  const quoted: Json = JSON.parse(quotedText);
  const exact = mapNumbers(value, (number, path) => {
    const literal = String(valueAt(quoted, path));
    if (INTEGER.test(literal) && !Number.isSafeInteger(number)) return BigInt(literal);
    if (literal !== String(number)) literals.set(toPointer(path), literal);
    // Too small to hold is no better than too large.
    return number === 0 && !printsAs(literal) ? Number.NaN : number;
  });
  return { value: exact, literals };
}

function mapNumbers(value: Json, change: (number: number | bigint, path: Path) => unknown, path: Path = []): Json {
  if (typeof value === "number" || typeof value === "bigint") return change(value, path) as Json;
  if (Array.isArray(value)) return value.map((item, index) => mapNumbers(item, change, [...path, index]));
  return isRecord(value) ? mapValues(value, (member, key) => mapNumbers(member, change, [...path, key])) : value;
}

function hasUnsafeNumber(value: unknown): boolean {
  if (typeof value === "number") return !(Math.abs(value) <= Number.MAX_SAFE_INTEGER);
  return typeof value === "bigint" || (typeof value === "object" && Object.values(value ?? {}).some(hasUnsafeNumber));
}

/** The call with its numbers in the host's form, and the numbers that cannot reach the host unchanged. */
export function deliverNumbers(
  schema: CallSchema,
  call: JsonObject,
  mode: BigIntegers,
  literalAt: (path: Path) => string | undefined,
): { value: JsonObject; violations: Violation[] } {
  const violations: Violation[] = [];
  if (typeof mode !== "function" && !hasUnsafeNumber(call)) return { value: call, violations };
  const typesAt = (path: Path) => schema.nodesAt(path).flatMap(({ type = [] }) => type);
  const isInteger = (path: Path) => typesAt(path).includes("integer") && !typesAt(path).includes("number");
  const refuse = (path: Path, problem: string) => {
    const advice = typesAt(path).includes("string") ? "Send it as a string" : "Do not send a rounded number instead";
    violations.push({ path, keyword: "type", message: `${problem}. ${advice}` });
  };
  const TOO_LONG = `has too many digits to be passed on exactly; the limit is ${Number.MAX_SAFE_INTEGER}`;

  const value = mapNumbers(call, (number, path) => {
    const literal = typeof number === "bigint" ? String(number) : literalAt(path);
    if (Number.isSafeInteger(Number(number)) && typeof number === "bigint") return Number(number);
    // For an integer parameter, 5.0 is better passed on as 5.
    const isPlain = () => Number.isSafeInteger(number) && isInteger(path);
    if (typeof mode === "function" && literal !== undefined && !isPlain()) return mode(literal);
    if (typeof number === "bigint") {
      if (mode !== "refuse") return mode === "bigint" ? number : literal;
      return printsAs(String(number)) && BigInt(Number(number)) === number ? Number(number) : refuse(path, TOO_LONG);
    }
    if (!Number.isFinite(number)) return refuse(path, "is outside the range of numbers that can be passed on");
    if (!hasUnsafeNumber(number)) return number;
    // Someone else parsed it, or it has an exponent. Either way its last digits may be gone.
    const isRound = String(toDecimal((literal ?? String(number)).replace("-", "")).digits).length <= ROUND_DIGITS;
    return isRound || !isInteger(path) ? number : refuse(path, TOO_LONG);
  });
  return { value: value as JsonObject, violations };
}
