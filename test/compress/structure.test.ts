import { describe, expect, test } from "vitest";
import { verified } from "../../src/core/compress/levels.js";
import { shorten } from "../../src/core/compress/structure/index.js";
import { compressSchema, LEVELS, object, text } from "./support.js";

const compressMember = (member) => compressSchema(object({ hive_size: member })).properties.hive_size;
const ref = (name, rest = {}) => ({ $ref: `#/$defs/${name}`, ...rest });

describe.each(LEVELS)("at %s", (level) => {
  test("parameters named like keywords survive", () => {
    const names = ["title", "description", "type", "default", "$defs", "$ref", "required", "x-keep", "__proto__"];
    const properties = Object.fromEntries(names.map((name) => [name, { type: "string" }]));
    const schema = object({ ...properties, inner: object(properties, { maxProperties: 3 }) }, { required: names });
    expect(JSON.stringify(compressSchema(schema, level))).toBe(JSON.stringify(schema));
  });

  test("values that look like schemas are left alone", () => {
    const value = { title: "Mode", description: "", default: null, minLength: 0, $ref: "#/$defs/x", "x-keep": true };
    const schema = object({ mode: { const: value }, kind: { enum: [value, null] } });
    expect(compressSchema(schema, level)).toEqual(schema);
  });

  test("bounds, patterns, formats and closed objects survive", () => {
    const frames = { type: "integer", minimum: 0, exclusiveMaximum: 11, multipleOf: 2 };
    const tags = { type: "array", items: { type: "string", pattern: "^a", format: "uuid" }, uniqueItems: true };
    const schema = object({ box: object({ frames, tags }, { additionalProperties: false }) }, { required: ["box"] });
    expect(compressSchema(schema, level)).toEqual(schema);
  });

  test("x-keep keeps a description word for word, and is itself removed", () => {
    const kept = "The hive.  Optional.";
    const schema = object(
      {
        hive: text(kept, { "x-keep": true }),
        list: { type: "array", items: text(kept, { "x-keep": true }) },
        maybe: { anyOf: [text(kept, { "x-keep": true }), { type: "null" }] },
        tree: ref("Tree", { "x-keep": true }),
      },
      { $defs: { Tree: object({ next: ref("Tree") }, { description: kept }) } },
    );
    const output = JSON.stringify(compressSchema(schema, level));
    expect(output.split(kept)).toHaveLength(5);
    expect(output).not.toContain("x-keep");
  });

  test("the manifest's schema is not changed", () => {
    const schema = object({ a: { title: "A", anyOf: [text("The a."), { type: "null" }], default: null } });
    const before = structuredClone(schema);
    expect(compressSchema(schema, level)).not.toEqual(before);
    expect(schema).toEqual(before);
  });
});

test.each([
  ["a generated title", { type: "integer", title: "Hive Size" }, { type: "integer" }],
  ["a null default", { type: "integer", default: null }, { type: "integer" }],
  ["bounds that bind nothing", { type: "array", minItems: 0, uniqueItems: false }, { type: "array" }],
  [
    "a nullable union",
    { anyOf: [{ type: "integer", minimum: 1 }, { type: "null" }] },
    { type: ["integer", "null"], minimum: 1 },
  ],
  [
    "a nullable enum",
    { anyOf: [{ type: "string", enum: ["s", "m"] }, { type: "null" }] },
    { type: ["string", "null"], enum: ["s", "m", null] },
  ],
  ["a union of constants", { oneOf: [{ const: "s" }, { const: "m" }] }, { enum: ["s", "m"] }],
  ["an allOf of one", { allOf: [{ type: "integer" }], default: 2 }, { type: "integer", default: 2 }],
])("shortens %s", (_, member, expected) => {
  expect(compressMember(member)).toEqual(expected);
});

test.each([
  ["a title that says something", { type: "integer", title: "Frames in the brood box" }],
  ["a default and examples that look like noise", { default: { title: "Hive Size" }, examples: [{ minItems: 0 }] }],
  ["a zero minimum", { type: "integer", minimum: 0 }],
  ["a oneOf whose branches overlap", { oneOf: [{ type: "integer" }, { type: "number" }] }],
  ["a oneOf that lists a value twice", { oneOf: [{ enum: ["s", "m"] }, { enum: ["m"] }] }],
  ["a union whose branches are described", { anyOf: [{ const: 1, description: "Small." }, { const: 2 }] }],
])("keeps %s", (_, member) => {
  expect(compressMember(member)).toEqual(member);
});

describe("definitions", () => {
  const place = object({ town: text("Nearest town."), street: text("With its number."), zone: { enum: [1, 2, 3] } });

  test("unused ones go, even if they refer to each other", () => {
    const schema = object({ a: { type: "string" } }, { $defs: { A: object({ b: ref("B") }), B: ref("A") } });
    expect(compressSchema(schema)).toEqual(object({ a: { type: "string" } }));
  });

  test("one used once is written out, with both descriptions", () => {
    const $defs = { Place: { ...place, description: "A postal address." } };
    const { properties, ...rest } = compressSchema(object({ to: ref("Place", { description: "Goal." }) }, { $defs }));
    expect(properties.to).toEqual({ ...place, description: "Goal.\n\nA postal address." });
    expect(rest).toEqual({ type: "object" });
  });

  test("a large one used often stays, and so does a recursive one", () => {
    const $defs = { Place: place, Tree: object({ next: ref("Tree") }) };
    const schema = object({ a: ref("Place"), b: ref("Place"), c: ref("Place"), tree: ref("Tree") }, { $defs });
    expect(compressSchema(schema)).toEqual(schema);
  });

  test("a repeated object is defined once, and each use keeps its own description", () => {
    const uses = { from: "Start.", to: "Goal.", via: "Stop." };
    const members = Object.entries(uses).map(([name, description]) => [name, { ...place, description }]);
    const { properties, $defs } = compressSchema(object(Object.fromEntries(members)));
    expect($defs).toEqual({ from: place });
    expect(properties.via).toEqual(ref("from", { description: "Stop." }));
  });

  test("a long chain of them does not overflow the stack", () => {
    const links = Array.from({ length: 3000 }, (_, i) => [`D${i}`, object({ next: ref(`D${i + 1}`) })]);
    const $defs = { ...Object.fromEntries(links), D3000: { const: "end" } };
    expect(JSON.stringify(compressSchema(object({ first: ref("D0") }, { $defs })))).toContain('"end"');
  });
});

describe("a pass whose result is not shown to accept the same calls is left out", () => {
  const schema = object({ n: { type: "integer", maximum: 9 }, note: {} });
  const rewrite = (properties) => (before) => ({ ...before, properties: { ...before.properties, ...properties } });
  const sound = ["sound", rewrite({ note: true })];

  test.each([
    ["accepts more", rewrite({ n: { type: "integer" } }), /verdict on/],
    ["accepts less", rewrite({ n: { type: "integer", maximum: 8 } }), /verdict on \{"n":9\}/],
    ["loses a parameter", () => object({ n: schema.properties.n }), /remove the parameter "note"/],
  ])("if it %s", (_, faulty, reason) => {
    const result = shorten(schema, [sound, ["faulty", faulty]]);
    expect(result.schema).toEqual(object({ n: schema.properties.n, note: true }));
    expect(result.fallback).toMatch(/^The pass "faulty" was left out/);
    expect(result.fallback).toMatch(reason);
  });
});

test("a level whose finished schema accepts other calls falls back to the checked one", () => {
  const tool = { input_schema: object({ n: { type: "integer", maximum: 9, title: "N" } }) };
  const draft = verified({ tool, description: "", input_schema: object({ n: { type: "integer" } }) });
  expect(draft.input_schema).toEqual(object({ n: { type: "integer", maximum: 9 } }));
  expect(draft.fallback).toMatch(/would change the verdict/);
});
