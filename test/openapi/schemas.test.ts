import { expect, test } from "vitest";
import { accepts } from "../../src/core/schema/validate.js";
import { codesOf } from "../support/diagnose.js";
import { body, object, oneOperation, parameter, readApi, ref, text, whole } from "./support.js";

const withBody = (schema, schemas, rest) => readApi(oneOperation({ requestBody: body(schema) }, schemas, rest));

test("the fields of an object and of what it extends are arguments, without those that only the server sets", async () => {
  const { tool, diagnostics } = await withBody(ref("Pet"), {
    Id: { ...whole, readOnly: true },
    Base: object({ id: ref("Id"), name: text }, { required: ["id"] }),
    Owner: { allOf: [ref("Base"), { required: ["id", "name"] }] },
    Pet: { allOf: [ref("Base"), object({ name: { maxLength: 9 }, owner: ref("Owner") })], required: ["name"] },
  });
  expect(diagnostics).toEqual([]);
  expect(tool.input_schema).toEqual({
    ...object({ name: { ...text, maxLength: 9 }, owner: { $ref: "#/$defs/Owner" } }, { required: ["name"] }),
    $defs: { Owner: { allOf: [{ $ref: "#/$defs/Base" }, { required: ["name"] }] }, Base: object({ name: text }) },
  });
});

test.each([
  ["a list", { type: "array", items: text }],
  ["a map", object({ a: text }, { additionalProperties: whole })],
  ["a union", { oneOf: [object({ a: text }), text] }],
  ["an object with a rule across fields", object({ a: text }, { minProperties: 1 })],
])("%s stays one argument", async (_, schema) => {
  const { tool } = await withBody(schema);
  expect(tool.input_schema).toEqual(object({ body: schema }, { required: ["body"] }));
  expect(tool.binding.parameters).toEqual({ body: { in: "body" } });
});

test("an XML body is text, whose schema says what is an attribute", async () => {
  const Pet = object({ id: { ...whole, xml: { attribute: true } } }, { xml: { name: "pet" } });
  const { tool } = await readApi(oneOperation({ requestBody: body(ref("Pet"), "application/xml") }, { Pet }));
  expect(tool.input_schema).toMatchObject({
    properties: { body: { ...text, contentMediaType: "application/xml", contentSchema: { $ref: "#/$defs/Pet" } } },
    $defs: { Pet },
  });
});

test("an optional body's fields are required only once one of them is given", async () => {
  const requestBody = { ...body(object({ a: text, b: text, c: text }, { required: ["a", "b"] })), required: false };
  const { input_schema } = (await readApi(oneOperation({ requestBody }))).tool;
  const isAccepted = (names) => accepts(input_schema, Object.fromEntries([...names].map((name) => [name, "x"])));
  expect(["", "a", "b", "c", "ab", "ac", "bc", "abc"].filter(isAccepted)).toEqual(["", "ab", "abc"]);
});

test("3.0's keywords keep their meaning, and parameters named like keywords survive", async () => {
  const { tool, diagnostics } = await withBody(
    object({
      xml: { type: "number", minimum: 0, exclusiveMinimum: true, nullable: true, xml: { name: "n" }, "x-go": 1 },
      readOnly: { ...ref("Name"), nullable: true, "x-keep": true },
      $ref: { type: "object", default: { $ref: "not a reference" } },
    }),
    { Name: text },
  );
  expect(diagnostics).toEqual([]);
  expect(tool.input_schema.properties).toEqual({
    xml: { type: ["number", "null"], exclusiveMinimum: 0 },
    readOnly: { anyOf: [{ $ref: "#/$defs/Name" }, { type: "null" }], "x-keep": true },
    $ref: { type: "object", default: { $ref: "not a reference" } },
  });
});

test.each([
  ["3.0.3", true, ["ignored-ref-sibling"]],
  ["3.1.0", false, []],
])("in %s a constraint beside a $ref is ignored: %s", async (openapi, isIgnored, codes) => {
  const result = await withBody(object({ a: { ...ref("Name"), maxLength: 1 } }), { Name: text }, { openapi });
  expect([accepts(result.tool.input_schema, { a: "long" }), codesOf(result)]).toEqual([isIgnored, codes]);
});

test("subtypes that extend the union which lists them are told apart by its discriminator", async () => {
  const discriminator = { propertyName: "kind", mapping: { cat: "#/components/schemas/Cat" } };
  const { tool, diagnostics } = await withBody(ref("Pet"), {
    Pet: object({ kind: text, name: text }, { required: ["name"], oneOf: [ref("Cat"), ref("Dog")], discriminator }),
    Cat: { allOf: [ref("Pet"), object({ lives: whole })] },
    Dog: { allOf: [ref("Pet"), object({ barks: { type: "boolean" } })] },
  });
  expect(diagnostics).toEqual([]);
  const fits = (pet) => accepts(tool.input_schema, { body: { name: "Tom", ...pet } });
  expect([{ kind: "cat", lives: 9 }, { kind: "Dog" }].map(fits)).toEqual([true, true]);
  expect([{ kind: "cat", lives: "9" }, { kind: "fish" }, {}].map(fits)).toEqual([false, false, false]);
});

test.each([
  [{ ...text, pattern: "(?<broken" }, text],
  [
    { ...whole, default: "100", maximum: "500" },
    { ...whole, default: 100, maximum: 500 },
  ],
  [
    { ...text, enum: [1, true] },
    { ...text, enum: ["1", "true"] },
  ],
  [{ type: "date", description: "When." }, { description: "When." }],
  [{ ...text, enum: "a,b" }, text],
  [object({}, { required: ["gone"], additionalProperties: false }), object({}, { additionalProperties: false })],
])("the slip in %j costs a warning, not the build", async (written, read) => {
  const result = await readApi(oneOperation({ parameters: [parameter("a", "query", written)] }));
  expect([result.tool.input_schema.properties.a, codesOf(result)]).toEqual([read, ["repaired-schema"]]);
});
