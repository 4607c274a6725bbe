import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { explainCompression } from "../../src/core/compress/index.js";
import { manifestOf } from "../support/manifest.js";
import { compressSchema, LEVELS, object } from "./support.js";

const names = fc.constantFrom("title", "type", "default");
const scalar = fc.constantFrom(null, true, 0, 1, 2.5, "", "a", "ab");
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    { arbitrary: scalar, weight: 3 },
    fc.array(tie("value"), { maxLength: 2 }),
    fc.dictionary(names, tie("value"), { noNullPrototype: true }),
  ),
}));

const some = (model, ...requiredKeys) => fc.record(model, { requiredKeys, noNullPrototype: true });
const one = (...values) => fc.constantFrom(...values);
const notes = { title: one("Title", "Heading"), description: one("", "The title."), default: one(null, "a") };
const leaf = fc.oneof(
  fc.constant({ type: "null" }),
  some({ type: one("string"), minLength: one(0, 1), enum: one(["a"], ["a", "ab"], ["a", 1]), ...notes }, "type"),
  some({ type: one("integer", "number", ["number", "null"]), minimum: one(0, 1) }, "type"),
  some({ const: scalar }, "const"),
  one({}, { not: {} }),
);

/** Schemas made of what the passes rewrite, and of the keywords whose meaning depends on their neighbours. */
function schemas(leaves) {
  return fc.letrec((tie) => {
    const branches = fc.array(tie("schema"), { minLength: 1, maxLength: 3 });
    const keywords = {
      type: one("object", ["object", "null"]),
      properties: fc.dictionary(names, tie("schema"), { noNullPrototype: true }),
      required: fc.subarray(["title", "type"]),
      additionalProperties: one(true, false, {}),
    };
    return {
      schema: fc.oneof(
        { maxDepth: 2 },
        leaves,
        some({ anyOf: branches, ...notes }, "anyOf"),
        some({ oneOf: branches, type: one("string") }, "oneOf"),
        some({ allOf: branches, additionalProperties: one(false) }, "allOf"),
        some(keywords),
        some({ type: one("array"), items: tie("schema"), minItems: one(0, 1), uniqueItems: fc.boolean() }, "type"),
      ),
    };
  }).schema;
}

const reference = some({ $ref: one("#/$defs/A", "#/$defs/B"), type: one("string"), ...notes }, "$ref");
const roots = fc
  .tuple(schemas(fc.oneof(leaf, reference)), schemas(leaf), schemas(leaf))
  .map(([title, A, B]) => structuredClone(object({ title }, { $defs: { A, B } })));

test("Ajv gives every call the same verdict at every level", () => {
  const ajv = new Ajv2020({ strict: false, validateSchema: false, code: { optimize: false } });
  const tally = { accepted: 0, rejected: 0, fallbacks: 0 };
  const property = fc.property(roots, fc.array(value, { minLength: 25, maxLength: 25 }), (schema, values) => {
    const [original, ...levels] = [schema, ...LEVELS.map((level) => compressSchema(schema, level))].map((each) =>
      ajv.compile(each),
    );
    for (const title of values) {
      const verdict = original({ title });
      tally[verdict ? "accepted" : "rejected"]++;
      for (const level of levels) expect(level({ title })).toBe(verdict);
    }
    const manifest = manifestOf([{ tool_id: "a", input_schema: schema }]);
    tally.fallbacks += explainCompression(manifest, manifest.tools, "lossless", { count: () => 0 }).fallbacks.length;
  });
  fc.assert(property, { seed: 7, numRuns: 400 });
  expect(Math.min(tally.accepted, tally.rejected)).toBeGreaterThan(1000);
  // Falling back on everything would also keep every verdict.
  expect(tally.fallbacks).toBeLessThan(20);
});

test("unevaluatedProperties still sees what an open branch evaluated", () => {
  const box = { allOf: [{ additionalProperties: true }, { minProperties: 1 }], unevaluatedProperties: false };
  const validate = new Ajv2020({ strict: false }).compile(compressSchema(object({ box })));
  expect(validate({ box: { any: 1 } })).toBe(true);
});
