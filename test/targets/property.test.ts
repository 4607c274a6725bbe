import fc from "fast-check";
import { expect, test } from "vitest";
import { LEVELS } from "../../src/core/model/outputs.js";
import { accepts } from "../../src/core/schema/validate.js";
import { TARGETS } from "../../src/core/targets/index.js";
import { failedRoundTrips, sampleCalls } from "./round-trip.js";
import { brokenRules } from "./rules.js";
import { bundleOf } from "./wire.js";

const LEAVES = [
  ...[true, {}, { type: "string" }, { type: "boolean" }, { type: "null" }, { type: "array" }, { type: "object" }],
  { type: "string", minLength: 2, maxLength: 40, description: "Some text." },
  { type: "string", format: "uri" },
  { type: "string", pattern: "^(?!x)\\w+$" },
  { type: "integer", exclusiveMinimum: 0, maximum: 9, default: 3 },
  { type: "number", multipleOf: 0.5 },
  { type: ["string", "null"] },
  { type: ["string", "integer", "null"], default: null },
  { type: ["string", "null"], enum: ["a", "", null] },
  { enum: ["a", "b"] },
  { enum: [1, 2.5, true] },
  { const: "a" },
  { const: null },
  { type: "string", not: { const: "x" } },
  { $ref: "#/$defs/Leaf" },
  { $ref: "#/$defs/Leaf", description: "A leaf." },
  { $ref: "#/$defs/Tree" },
];
const KEYS = ["id", "title", "type", "properties", "__proto__", "a b", "a_b", "$top", "2nd", "名"];

const { object: objects } = fc.letrec((tie) => {
  const some = fc.array(tie("schema"), { minLength: 1, maxLength: 3 });
  const members = fc.uniqueArray(fc.tuple(fc.constantFrom(...KEYS), tie("schema"), fc.boolean()), {
    selector: ([key]) => key,
    maxLength: 3,
  });
  const others = fc.constantFrom({}, {}, { additionalProperties: false }, { additionalProperties: { type: "string" } });
  return {
    object: fc.tuple(members, others).map(([entries, more]) => ({
      type: "object",
      properties: Object.fromEntries(entries.map(([key, schema]) => [key, schema])),
      required: entries.filter(([, , isRequired]) => isRequired).map(([key]) => key),
      ...more,
    })),
    schema: fc.oneof(
      { maxDepth: 3 },
      { weight: 6, arbitrary: fc.constantFrom(...LEAVES) },
      { weight: 2, arbitrary: tie("object") },
      tie("schema").map((items) => ({ type: "array", items, minItems: 2 })),
      some.map((prefixItems) => ({ type: "array", prefixItems })),
      fc.tuple(fc.constantFrom("anyOf", "oneOf", "allOf"), some).map(([keyword, parts]) => ({ [keyword]: parts })),
    ),
  };
});

const $defs = {
  Leaf: { type: "object", properties: { "x-y": { type: "integer" } } },
  Tree: { type: "object", properties: { children: { type: "array", items: { $ref: "#/$defs/Tree" } } } },
};
const roots = fc.oneof(
  { weight: 3, arbitrary: objects },
  fc
    .tuple(fc.constantFrom("anyOf", "oneOf", "allOf"), objects, objects)
    .map(([keyword, ...parts]) => ({ type: "object", [keyword]: parts })),
);

/** Not those that fit an alternative only by giving it keys that it never mentions. */
function intendedCalls(root) {
  const alternatives = (root.anyOf ?? root.oneOf)?.map((one) => ({ additionalProperties: false, ...one })) ?? [true];
  return sampleCalls(root).filter((call) => alternatives.some((one) => accepts(root, call, one)));
}

test.each(TARGETS)("any schema obeys the rules of %s, and its calls come back whole", (target) => {
  const property = fc.property(roots, fc.constantFrom(...LEVELS), (root, level) => {
    const input_schema = { ...root, $defs };
    const { manifest, bundle, codes } = bundleOf(target, [{ tool_id: "act.now", input_schema }], { level });
    expect(brokenRules(bundle)).toEqual([]);
    // Gemini's `Schema` has no "any value", and the nearest to it leaves out lists of lists.
    if (target === "gemini-openapi" && codes.includes("untyped-for-target")) return;
    expect(failedRoundTrips(manifest, bundle, () => intendedCalls(input_schema))).toEqual([]);
  });
  fc.assert(property, { seed: 4, numRuns: 200 });
});
