import { describe, expect, test } from "vitest";
import { normaliseSchema } from "../../src/core/schema/normalise/index.js";

const DRAFT_7 = "http://json-schema.org/draft-07/schema#";
const text = { type: "string" };
const found = (schema, options = {}) => normaliseSchema(schema, options).problems.map(({ code, path }) => [code, path]);

describe("older keywords", () => {
  test.each([
    ["a boolean bound", { minimum: 0, exclusiveMinimum: true, title: "N" }, { exclusiveMinimum: 0, title: "N" }],
    ["a bound that is not exclusive", { maximum: 9, exclusiveMaximum: false }, { maximum: 9 }],
    ["a tuple", { additionalItems: false, items: [text] }, { prefixItems: [text], items: false }],
    ["additionalItems without a tuple", { items: text, additionalItems: false }, { items: text }],
    [
      "dependencies",
      { dependencies: { a: ["b"], c: { required: ["d"] } } },
      { dependentRequired: { a: ["b"] }, dependentSchemas: { c: { required: ["d"] } } },
    ],
    ["nullable", { type: "string", enum: ["a"], nullable: true }, { type: ["string", "null"], enum: ["a", null] }],
    ["nullable: false", { type: "string", nullable: false }, text],
    ["nullable alone", { nullable: true, title: "Any" }, { title: "Any" }],
    ["a nullable union", { anyOf: [text], nullable: true }, { anyOf: [text, { type: "null" }] }],
    [
      "nullable without a type",
      { allOf: [text], nullable: true, description: "Kept outside." },
      { anyOf: [{ allOf: [text] }, { type: "null" }], description: "Kept outside." },
    ],
    ["example", { example: 3, type: "integer" }, { examples: [3], type: "integer" }],
    [
      "required on a property",
      { properties: { a: { required: true }, b: { required: false } } },
      { properties: { a: {}, b: {} }, required: ["a"] },
    ],
    [
      "Gemini's spelling",
      { type: "ARRAY", maxItems: "5", items: { type: "STRING" } },
      { type: "array", maxItems: 5, items: text },
    ],
    ["identifiers", { $schema: DRAFT_7, $id: "urn:a", type: "object" }, { type: "object" }],
  ])("%s", (_, authored, expected) => {
    const before = structuredClone(authored);
    const { schema, problems } = normaliseSchema(authored);
    expect(JSON.stringify(schema)).toBe(JSON.stringify(expected));
    expect(problems).toEqual([]);
    expect(authored).toEqual(before);
  });

  test("parameters and data that look like keywords are left alone", () => {
    const json = `{"properties":{"id":{},"nullable":{},"definitions":{},"$ref":{},"example":{},"__proto__":{}},
      "default":{"$ref":"x","nullable":true},"enum":[{"$id":"a"}],"minimum":"low"}`;
    expect(JSON.stringify(normaliseSchema(JSON.parse(json)).schema)).toBe(json.replace(/\s/g, ""));
  });
});

describe("references", () => {
  test("definitions of any depth move to the root under names of their own", () => {
    const inner = { $defs: { Id: { type: "integer" } }, $ref: "#/properties/b/$defs/Id" };
    const authored = {
      definitions: { Id: text, Spare: {} },
      properties: { a: { $ref: "#/definitions/Id" }, b: inner },
    };
    expect(JSON.stringify(normaliseSchema(authored).schema)).toBe(
      JSON.stringify({
        $defs: { Id: text, Spare: {}, Id_2: { type: "integer" } },
        properties: { a: { $ref: "#/$defs/Id" }, b: { $ref: "#/$defs/Id_2" } },
      }),
    );
  });

  test("a pointer, an anchor and an id lead to the same definition", () => {
    const tags = { items: { $anchor: "tag", $id: "Tag", ...text } };
    const properties = { tags, a: { $ref: "#/properties/tags/items" }, b: { $ref: "Tag#tag" }, c: { $ref: "Tag" } };
    const ref = { $ref: "#/$defs/tags_items" };
    expect(normaliseSchema({ properties }).schema).toEqual({
      properties: { tags: { items: text }, a: ref, b: ref, c: ref },
      $defs: { tags_items: text },
    });
  });

  test("the catalog's definitions come in only where reached, and keep their own meaning", () => {
    const sharedDefs = { Ids: { items: { $ref: "#/$defs/Id" } }, Id: text, Other: {} };
    const authored = { properties: { a: { $ref: "#/$defs/Ids" } }, $defs: { Id: { type: "integer" } } };
    expect(normaliseSchema(authored, { sharedDefs }).schema.$defs).toEqual({
      Id: { type: "integer" },
      Ids: { items: { $ref: "#/$defs/Id_2" } },
      Id_2: text,
    });
  });

  test("keywords beside a $ref go only under a declared old draft, with a warning", () => {
    const a = { $ref: "#/$defs/A", maxLength: 2, description: "Kept." };
    const authored = { properties: { a }, $defs: { A: text } };
    expect(normaliseSchema(authored).schema).toEqual(authored);
    const old = { $schema: DRAFT_7, ...authored };
    expect(normaliseSchema(old).schema.properties.a).toEqual({ $ref: "#/$defs/A", description: "Kept." });
    expect(found(old)).toEqual([["ignored-ref-sibling", ["properties", "a", "$ref"]]]);
  });

  test.each([
    ["remote-ref", { items: { $ref: "https://example.com/a.json" } }, ["items", "$ref"]],
    ["unresolved-ref", { items: { $ref: "#/$defs/constructor" }, $defs: {} }, ["items", "$ref"]],
    ["ref-loop", { anyOf: [text, { $ref: "#" }] }, ["anyOf", 1, "$ref"]],
    ["unsupported-schema", { $schema: "https://example.com/dialect" }, ["$schema"]],
    ["invalid-schema", "string", []],
  ])("%s", (code, authored, path) => {
    expect(found(authored)).toEqual([[code, path]]);
  });

  test("a misspelt definition gets a suggestion", () => {
    const { problems } = normaliseSchema({ $ref: "#/$defs/Adress" }, { sharedDefs: { Address: text } });
    expect(problems[0].fix).toBe('Did you mean "Address"?');
  });

  test("a broken definition that nothing uses is left out with a warning", () => {
    const authored = { $defs: { A: { $ref: "#/nowhere" }, B: { items: { $ref: "#/$defs/A" } }, C: text } };
    expect(normaliseSchema(authored).schema).toEqual({ $defs: { C: text } });
    expect(found(authored).map(([code]) => code)).toEqual(["broken-definition", "broken-definition"]);
  });

  test("a chain of 10,000 references needs no stack", () => {
    const chain = Array.from({ length: 10_000 }, (_, i) => [`d${i}`, { $ref: `#/$defs/d${(i + 1) % 10_000}` }]);
    expect(found({ $ref: "#/$defs/d0", $defs: Object.fromEntries(chain) })).toEqual([
      ["ref-loop", ["$defs", "d9999", "$ref"]],
    ]);
  });
});
