import { expect, test } from "vitest";
import { compareSchemas, findBreaks } from "../../src/core/schema/compare/index.js";
import { ajvAccepts, isWitness } from "./support/ajv.js";
import { times } from "./support/builders.js";
import { Random } from "./support/random.js";

const PAIRS = 500;

/** A schema and a mutation of it, in both orders. */
function mutatedPairs(random) {
  return times(PAIRS / 2, (index) => {
    const schema = random.root(1 + (index % 2));
    const mutated = random.mutate(schema);
    return [
      [schema, mutated],
      [mutated, schema],
    ];
  }).flat();
}

test.each([1, 2])("no call is rejected by a mutation that was called safe (seed %i)", (seed) => {
  const random = new Random(seed);
  const calls = times(300, () => random.value());
  const counts = { safe: 0, breaking: 0, unproven: 0 };
  for (const [old, next] of mutatedPairs(random)) {
    const { verdict, witness } = compareSchemas(old, next, { exact: true });
    const pair = JSON.stringify({ old, next, witness });
    counts[verdict]++;
    if (verdict === "safe")
      expect(
        calls.find((call) => isWitness(old, next, call)),
        pair,
      ).toBeUndefined();
    if (verdict === "breaking") expect(isWitness(old, next, witness), pair).toBe(true);
    expect(findBreaks(old, next, { exact: true }).length === 0, pair).toBe(verdict === "safe");
  }
  expect(Math.min(counts.safe, counts.breaking)).toBeGreaterThan(PAIRS / 10);
  expect(counts.unproven).toBeLessThan(PAIRS / 100);
});

test("by default, no call with only declared parameters is rejected by a mutation that was called safe", () => {
  const random = new Random(3);
  const calls = times(300, () => ({ a: random.value(0), ...(random.below(2) ? { b: [random.value(0)] } : {}) }));
  const counts = { safe: 0, broken: 0 };
  for (let round = 0; round < 250; round++) {
    const properties = { a: random.schema(1, true), b: random.schema(1, true) };
    const old = { $defs: { shared: true }, type: "object", properties };
    const next = random.mutate(old);
    const breaks = findBreaks(old, next);
    const pair = JSON.stringify({ old, next, breaks });
    counts[breaks.length === 0 ? "safe" : "broken"]++;
    if (breaks.length === 0)
      expect(
        calls.find((call) => isWitness(old, next, call)),
        pair,
      ).toBeUndefined();
    for (const { witness, witness_kind } of breaks.filter(({ verdict }) => verdict === "breaking")) {
      expect(witness_kind === "ignored" ? ajvAccepts(old, witness) : isWitness(old, next, witness), pair).toBe(true);
    }
  }
  expect(Math.min(counts.safe, counts.broken)).toBeGreaterThan(40);
});
