import { expect, test } from "vitest";
import { compareSchemas } from "../../src/core/schema/compare/index.js";
import { normaliseSchema } from "../../src/core/schema/normalise/index.js";
import { isWitness } from "../schema/support/ajv.js";
import { corpusLines } from "../support/corpus.js";

/** Pairs labelled compatible, with a call that proves otherwise. Their labels take `format` for a mere note. */
const WRONG_LABELS = new Map([["TestObjectSubtype.test_tricky4:380", { v: { email: "not an address" } }]]);

/** From `multipleOf: 3` to `0.3`, which is a break only where a validator divides in floating point. */
const SAFE_IN_DECIMAL = "TestCompositeNumericSubtype.test_all_all_3:650";

const pairs = corpusLines("schema-pairs.jsonl").map((pair) => {
  const [old, next] = [pair.old, pair.new].map((schema) => normaliseSchema(schema).schema);
  const compatible = (pair.compatible && !WRONG_LABELS.has(pair.id)) || pair.id === SAFE_IN_DECIMAL;
  return { ...pair, compatible, ...compareSchemas(old, next, { exact: true }) };
});

const idsWhere = (condition) => pairs.filter(condition).map(({ id }) => id);

test.each([...WRONG_LABELS])("the label of %s is wrong", (id, call) => {
  const pair = pairs.find((each) => each.id === id);
  expect(isWitness(pair.old, pair.new, call)).toBe(true);
});

test("no break is called safe", () => {
  expect(idsWhere(({ compatible, verdict }) => !compatible && verdict === "safe")).toEqual([]);
});

test("no compatible pair is called breaking", () => {
  expect(idsWhere(({ compatible, verdict }) => compatible && verdict === "breaking")).toEqual([]);
});

test("Ajv confirms every witness", () => {
  expect(idsWhere((pair) => pair.verdict === "breaking" && !isWitness(pair.old, pair.new, pair.witness))).toEqual([]);
});

test("at most 4% are unproven", () => {
  expect(idsWhere(({ verdict }) => verdict === "unproven").length / pairs.length).toBeLessThanOrEqual(0.04);
});
