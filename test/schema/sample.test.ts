import { expect, test } from "vitest";
import { sampleValue } from "../../src/core/schema/sample.js";
import { ajvAccepts } from "./support/ajv.js";
import { chain, integer, list, nullable, object, text, times } from "./support/builders.js";
import { Random } from "./support/random.js";

test.each([
  [object({ a: text(), b: text() }, { required: ["a"] }), { a: "example" }],
  [text({ examples: ["Oslo"], default: "Rome" }), "Oslo"],
  [integer({ default: 0, minimum: 1 }), 1],
  [{ ...nullable(text({ format: "date" })), default: null }, "2025-01-31"],
  [list({ enum: ["x", "y"] }), ["x"]],
  [
    object({ id: text({ pattern: "^[A-Z]{2}-\\d$" }), n: { default: 5 } }, { required: ["id", "n"] }),
    { id: "AA-1", n: 5 },
  ],
  [integer({ exclusiveMinimum: 10, multipleOf: 7 }), 14],
  [object({ next: nullable({ $ref: "#" }) }, { required: ["next"] }), { next: null }],
])("gives a plain value (%#)", (schema, expected) => {
  expect(sampleValue(schema)).toEqual(expected);
});

test.each([
  ["a contradiction", integer({ minimum: 2, maximum: 1 })],
  ["endless recursion", object({ next: { $ref: "#" } }, { required: ["next"] })],
  ["a value too large to show", chain(60, true, (a) => object({ a, b: a }, { required: ["a", "b"] }))],
])("gives nothing for %s", (_, schema) => {
  expect(sampleValue(schema)).toBeUndefined();
});

test("finds a valid value for every random schema that is known to have one", () => {
  const random = new Random(5);
  const values = times(50, () => random.value());
  for (const schema of times(200, () => random.root())) {
    const sample = sampleValue(schema);
    const isRight =
      sample === undefined ? !values.some((value) => ajvAccepts(schema, value)) : ajvAccepts(schema, sample);
    expect(isRight, JSON.stringify({ schema, sample })).toBe(true);
  }
});
