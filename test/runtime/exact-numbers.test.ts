import fc from "fast-check";
import { expect, test } from "vitest";
import { protectNumbers, restoreNumbers } from "../../src/core/model/index.js";

const roundTrip = (json, keys = undefined) => restoreNumbers(JSON.stringify(JSON.parse(protectNumbers(json, keys))));

test("every number keeps its digits, whatever text stands around it", () => {
  const literal = fc.stringMatching(/^-?(0|[1-9]\d{0,25})(\.\d{1,25})?([eE][+-]?\d{1,3})?$/);
  const prose = fc
    .string({ unit: fc.constantFrom('"', "\\", "1.0", ",", "{", "]", " ") })
    .map((text) => JSON.stringify(text));
  const property = fc.property(literal, prose, (number, text) => {
    const json = `{"a":${text},"b":[${number},{"c":${number}},${text}]}`;
    expect(roundTrip(json)).toBe(json);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("with keys, a protocol's own numbers stay numbers", () => {
  const json = '{"a":1.0,"note":"data","b":2.0,"data":{"data":[3.0],"n":4.0},"c":5.0,"d":{"data":6.0},"e":7.0}';
  expect(roundTrip(json, ["data"])).toBe(
    '{"a":1,"note":"data","b":2,"data":{"data":[3.0],"n":4.0},"c":5,"d":{"data":6.0},"e":7}',
  );
});
