import { isMultiple, toDecimal } from "../../decimal.js";
import type { Formula } from "../formula.js";
import { asserted, denied, firstSatisfying, NONE, type Theory, unknown } from "./theory.js";

const MAX_TRIES = 500;
const FRACTIONS = [0.5, 0.25, 0.1, 0.01, 0.001, 0.123457, 0.000001, 1e-9];

const decimals = (value: number) => Math.max(0, -toDecimal(value).exponent);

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

function* undisputedFirst(values: Iterable<number>, isUndisputed: (value: number) => boolean): Generator<number> {
  const disputed: number[] = [];
  for (const value of values) {
    if (isUndisputed(value)) yield value;
    else disputed.push(value);
  }
  yield* disputed;
}

export const solveNumber: Theory = (context, literals) => {
  const { low, high } = range(literals);
  if (low > high) return NONE;
  if (low === high) return firstSatisfying(context, literals, [low]);

  const divisors = asserted(literals, "multiple").map(({ divisor }) => divisor);
  const avoided = denied(literals, "multiple").map(({ divisor }) => divisor);
  const step = commonStep(divisors);
  const steps = step === undefined ? divisors : [step];
  if (steps.some((one) => avoided.some((divisor) => isMultiple(one, divisor)))) return NONE;

  const count = denied(literals, "values").reduce((sum, { values }) => sum + values.size, MAX_TRIES);
  // Some validators divide in floating point, so a number that they judge alike makes the better example.
  const isUndisputed = (value: number) =>
    [...divisors, ...avoided].every((divisor) => Number.isInteger(value / divisor) === isMultiple(value, divisor));
  const tries = finite(candidates(step, low, high, count));
  const answer = firstSatisfying(context, literals, undisputedFirst(tries, isUndisputed));
  // The candidates are then every multiple in the range, each with few enough digits to be exact.
  const isExhaustive =
    step !== undefined &&
    (high - low) / step < count - 2 &&
    Math.max(-low, high) * 10 ** decimals(step) < (Number.isInteger(step) ? 2 ** 53 : 1e15);
  return answer.is === "found" || isExhaustive
    ? answer
    : unknown("no number was found between the bounds, and none was ruled out");
};
