import type { Formula } from "../formula.js";
import { asserted, denied, firstSatisfying, NONE, type Theory, unknown } from "./theory.js";

const MAX_TRIES = 500;
const FRACTIONS = [0.5, 0.25, 0.1, 0.01, 0.001, 0.123457, 0.000001, 1e-9];

/** Whole numbers, halves, quarters and so on: the divisors by which floating point divides without error. */
const isExact = (divisor: number) => Number.isInteger(divisor * 2 ** 10);

function decimals(value: number): number {
  const [digits = "", exponent] = value.toExponential().split("e");
  return Math.max(0, (digits.split(".")[1]?.length ?? 0) - Number(exponent));
}

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/** Their least common multiple. Nothing if there are none, or if it cannot be held exactly. */
function commonStep(divisors: readonly number[]): number | undefined {
  if (divisors.length <= 1) return divisors[0];
  const scale = 10 ** divisors.reduce((most, divisor) => Math.max(most, decimals(divisor)), 0);
  let step = 1;
  for (const divisor of divisors) {
    const whole = Math.round(divisor * scale);
    if (!Number.isSafeInteger(whole)) return undefined;
    step *= whole / gcd(step, whole);
    if (!Number.isSafeInteger(step)) return undefined;
  }
  return step / scale;
}

/** Up to `count` multiples of `step` that cover the range or its part nearest to one, the plainest first. */
function* multiples(step: number, low: number, high: number, count: number): Generator<number> {
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  const start = Math.min(Math.max(1, first), last);
  const places = Math.min(decimals(step), 100);
  for (let distance = 0; distance <= Math.min(count, last - first); distance++) {
    for (const factor of distance === 0 ? [start] : [start - distance, start + distance]) {
      if (factor >= first && factor <= last) yield Number((factor * step).toFixed(places)) + 0;
    }
  }
}

function* candidates(step: number | undefined, low: number, high: number, count: number): Generator<number> {
  if (step !== undefined) yield* multiples(step, low, high, count);
  else {
    yield* multiples(1, low, high, 3);
    for (const fraction of FRACTIONS) yield* multiples(fraction, low, high, 3);
    const from = Number.isFinite(low) ? low : Math.min(high, 1) - 1;
    const to = Number.isFinite(high) ? high : from + 1;
    for (let parts = 2; parts < count; parts++) yield from + (to - from) / parts;
  }
  // Past 2^53, adding one changes nothing.
  yield* [low, high, low * 2, high * 2];
}

function range(literals: readonly Formula[]): { low: number; high: number } {
  return {
    low: asserted(literals, "above").reduce((low, { limit }) => Math.max(low, limit), Number.NEGATIVE_INFINITY),
    high: denied(literals, "above").reduce((high, { limit }) => Math.min(high, limit), Number.POSITIVE_INFINITY),
  };
}

function* finite(values: Iterable<number>): Generator<number> {
  for (const value of values) if (Number.isFinite(value)) yield value;
}

export const solveNumber: Theory = (context, literals) => {
  const { low, high } = range(literals);
  if (low > high) return NONE;
  if (low === high) return firstSatisfying(context, literals, [low]);

  const divisors = asserted(literals, "multiple").map(({ divisor }) => divisor);
  const avoided = denied(literals, "multiple").map(({ divisor }) => divisor);
  const exactDivisors = divisors.filter(isExact);
  const exactStep = commonStep(exactDivisors);
  const steps = exactStep === undefined ? exactDivisors : [exactStep];
  if (steps.some((step) => avoided.some((divisor) => isExact(divisor) && step % divisor === 0))) return NONE;

  const count = denied(literals, "values").reduce((sum, { values }) => sum + values.size, MAX_TRIES);
  if (exactStep !== undefined && (high - low) / exactStep < count - 2 && Math.max(-low, high) / exactStep < 2 ** 53) {
    return firstSatisfying(context, literals, multiples(exactStep, low, high, count));
  }
  const answer = firstSatisfying(context, literals, finite(candidates(commonStep(divisors), low, high, count)));
  if (answer.is === "found") return answer;
  const rounded = [...avoided, ...divisors].find((divisor) => !isExact(divisor));
  return unknown(
    rounded === undefined
      ? "no number was found between the bounds, and none was ruled out"
      : `whether a number is a multiple of ${rounded} depends on how a validator rounds`,
  );
};
