import { expect, test } from "vitest";
import { accepts, examine, validate } from "../../src/core/schema/validate.js";
import { ajvAccepts } from "./support/ajv.js";
import { chain, closed, integer, list, nullable, object, tagged, text, times } from "./support/builders.js";
import { Random } from "./support/random.js";

const messages = (schema, value) =>
  validate(schema, value).map(({ path, message }) => `${path.join("/")} ${message}`.trim());

test("agrees with Ajv on random schemas and values", () => {
  const random = new Random(7);
  const values = times(80, () => random.value());
  const withoutEmptyArrays = values.filter((value) => !JSON.stringify(value).includes("[]"));
  for (const schema of times(300, () => random.root())) {
    // Ajv lets an empty array pass `contains` if the array before it did.
    const judged = JSON.stringify(schema).includes("contains") ? withoutEmptyArrays : values;
    const disputed = judged.filter((value) => accepts(schema, value) !== ajvAccepts(schema, value));
    expect(disputed, JSON.stringify(schema)).toEqual([]);
  }
});

test.each([
  [object({}, { required: ["a", "constructor"] }), {}, ["a is required", "constructor is required"]],
  [object({ a: list(integer({ maximum: 5 })) }), { a: [1, 6] }, ["a/1 must be at most 5"]],
  [nullable(text()), 1, ["must be a string or null, not an integer"]],
  [nullable(text({ minLength: 2 })), "😀", ["must have at least 2 characters, not 1"]],
  [text({ format: "date" }), "2025-02-30", ['must have the format date, such as "2025-01-31"']],
  [{ oneOf: [tagged("x", { a: text() }), tagged("y")] }, { kind: "x", a: 1 }, ["a must be a string, not an integer"]],
  [{ oneOf: [tagged("x"), tagged("y")] }, { kind: 1 }, ['kind must be one of "x" or "y"']],
  [{ oneOf: [integer(), { minimum: 0 }] }, 1, ["must fit exactly one alternative, but fits 2"]],
  [
    { uniqueItems: true },
    [
      { a: 1, b: 2 },
      { b: 2, a: 1 },
    ],
    ["must not repeat an item, as it does at index 1"],
  ],
])("says what is wrong, and where (%#)", (schema, value, expected) => {
  expect(messages(schema, value)).toEqual(expected);
});

test("suggests the name or value that was meant", () => {
  const schema = closed({ limit: integer(), order: { enum: ["ascending", "descending"] } });
  expect(messages(schema, { limt: 1, order: "acending" })).toEqual([
    expect.stringMatching(/^limt is not a known property.*limit/),
    expect.stringMatching(/^order must be one of .*mean.*ascending/),
  ]);
});

test("checks a property named __proto__", () => {
  expect(accepts(object({ ["__proto__"]: text() }), JSON.parse('{"__proto__": 1}'))).toBe(false);
});

test("follows a reference bomb once", () => {
  const bomb = chain(100, text(), (next) => ({ allOf: [next, next] }));
  expect([accepts(bomb, "a"), messages(bomb, 1)]).toEqual([true, ["must be a string, not an integer"]]);
});

test("refuses a value that is nested too deeply", () => {
  const value = times(20_000, String).reduce((inner) => [inner], []);
  expect(validate(list({ $ref: "#" }), value)).toMatchObject([{ message: "is nested too deeply to be checked" }]);
});

test("divides in decimal", () => {
  const isValid = (multipleOf) => (value) => examine({ multipleOf }, value).faults.length === 0;
  const prices = Array.from({ length: 10_000 }, (_, cents) => cents / 100);
  expect(prices.every(isValid(0.01))).toBe(true);
  expect([0.075, 0.1 + 0.2, 1e-9, Number.NaN].some(isValid(0.01))).toBe(false);
  expect([1e308, -4.5, 0, 3n ** 50n].map(isValid(1.5))).toEqual([false, true, true, true]);
});
