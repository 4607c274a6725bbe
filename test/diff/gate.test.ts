import fc from "fast-check";
import { expect, test } from "vitest";
import { FAIL_ON, failingChanges } from "../../src/core/diff/gate.js";
import { diffManifests } from "../../src/core/diff/index.js";
import { accepts } from "../../src/core/schema/validate.js";
import { manifestOf } from "../support/manifest.js";
import { object } from "./schema-pairs.js";

const withTool = (fields) => manifestOf([{ tool_id: "search", ...fields }]);
const taking = (a, fields = {}) => withTool({ input_schema: object({ a }), ...fields });
const failsOn = (report) => FAIL_ON.filter((level) => failingChanges(report, level).length > 0);
const atMost = (maximum, fields = {}) => taking({ type: "integer", maximum }, fields);

test("each level fails on its own severity and on worse", () => {
  const against = (next) => failsOn(diffManifests(atMost(10), next));
  expect(against(atMost(5))).toEqual(["breaking", "caution", "minor", "any"]);
  expect(against(atMost(20))).toEqual(["minor", "any"]);
  expect(against(atMost(10, { description: "Finds." }))).toEqual(["any"]);
  expect(against(atMost(10))).toEqual([]);
});

test("only a tool that was already experimental is exempt, and it still bumps the major version", () => {
  const experimental = { stability: "experimental" };
  const exempt = diffManifests(atMost(10, experimental), atMost(5));
  expect([exempt.bump, ...failsOn(exempt)]).toEqual(["major", "minor", "any"]);
  expect(failsOn(diffManifests(atMost(10, experimental), manifestOf([])))).not.toContain("breaking");
  expect(failsOn(diffManifests(atMost(10), atMost(5, experimental)))).toContain("breaking");
});

test("a tool that was switched off has no calls to break, but an internal one has", () => {
  expect(diffManifests(atMost(10, { enabled: false }), manifestOf([])).bump).toBe("patch");
  expect(diffManifests(atMost(10, { internal: true }), atMost(5, { internal: true })).bump).toBe("major");
});

test("switching a tool off breaks the tools that need it", () => {
  const both = (enabled) =>
    manifestOf([
      { tool_id: "a", dependencies: ["b"] },
      { tool_id: "b", enabled },
    ]);
  expect(diffManifests(both(undefined), both(false)).changes).toMatchObject([
    { tool: "a", severity: "breaking", message: "The tool now needs `b`, which is disabled." },
    { tool: "b", severity: "breaking" },
  ]);
});

test("a fingerprint survives other edits to the new side, but not a harsher break", () => {
  const fingerprint = (next) => diffManifests(atMost(10), next).changes[0].fingerprint;
  expect(fingerprint(atMost(5, { description: "Finds." }))).toBe(fingerprint(atMost(5)));
  expect(fingerprint(atMost(4))).not.toBe(fingerprint(atMost(5)));
});

const SAMPLES = [null, true, 0, 1, 2.5, 7, 100, "", "x", "yy", "12345", [], ["x"], [1, 1], {}, { k: 1 }, { k: "x" }];

const keywords = fc.record(
  {
    type: fc.constantFrom("string", "integer", "number", "array", "object", ["string", "null"]),
    enum: fc.subarray(SAMPLES, { minLength: 3 }),
    minimum: fc.constantFrom(1, 5),
    maxLength: fc.constantFrom(1, 3),
    pattern: fc.constantFrom("^[a-z]", "^.+$"),
    items: fc.constantFrom({ type: "string" }, { type: "integer" }),
    required: fc.constant(["k"]),
    properties: fc.constantFrom({ k: { type: "string" } }, { k: { type: "integer" } }, { k: {} }),
    minProperties: fc.constant(1),
    not: fc.constantFrom({ const: "x" }, { const: 7 }),
  },
  { requiredKeys: [], noNullPrototype: true },
);
const value = fc.oneof(
  keywords,
  fc.tuple(fc.constantFrom("anyOf", "oneOf", "allOf"), keywords, keywords).map(([key, ...parts]) => ({ [key]: parts })),
);

test("the waivers for one release never hide a further break", () => {
  const edited = fc.tuple(value, value, keywords, fc.nat(7)).map(([old, waived, source, index]) => {
    const [keyword] = Object.keys(source).slice(index % 3);
    return { old, waived, further: keyword ? { ...waived, [keyword]: source[keyword] } : waived };
  });
  let checked = 0;
  const hidesNothing = ({ old, waived, further }) => {
    const isNewlyLost = (sample) => accepts(old, sample) && accepts(waived, sample) && !accepts(further, sample);
    if (!SAMPLES.some(isNewlyLost)) return;
    checked++;
    // Exact, because some samples have properties that the old schema does not declare.
    const accepted = diffManifests(taking(old), taking(waived), { exact: true }).changes;
    expect(failsOn(diffManifests(taking(old), taking(further), { accepted, exact: true }))).toContain("breaking");
  };
  // One witness can break two rules, and the comparison then names only one.
  const masked = {
    old: { enum: [{}, { k: "x" }] },
    waived: { required: ["k"] },
    further: { required: ["k"], enum: [{ k: 1 }] },
  };
  fc.assert(fc.property(edited, hidesNothing), { seed: 3, numRuns: 1500, examples: [[masked]] });
  expect(checked).toBeGreaterThan(50);
});
