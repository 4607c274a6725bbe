import { expect, test } from "vitest";
import { accepts } from "../../src/core/schema/index.js";
import { codesOf } from "../support/diagnose.js";
import { body, object, oneOperation, parameter, readApi, ref, text, whole } from "./support.js";

const threeTwo = (operation, schemas, rest) => oneOperation(operation, schemas, { openapi: "3.2.0", ...rest });
const FORM = "application/x-www-form-urlencoded";

async function withQuerystring(type, schema) {
  const parameters = [{ name: "q", in: "querystring", content: { [type]: { schema } } }];
  const { tool, diagnostics } = await readApi(threeTwo({ parameters }));
  expect(diagnostics).toEqual([]);
  return tool;
}

test("the fields of a querystring that is a form are query parameters", async () => {
  const tool = await withQuerystring(
    FORM,
    object({ term: text, ids: { type: "array", items: whole } }, { required: ["term"] }),
  );
  expect(tool.input_schema).toMatchObject({ properties: { term: text }, required: ["term"] });
  expect(tool.binding.parameters).toEqual({
    term: { in: "query", name: "term" },
    ids: { in: "query", name: "ids", style: "form", explode: true },
  });
});

test.each([
  [FORM, { type: "object", additionalProperties: text }, { in: "query", style: "form", explode: true }],
  ["application/json", object({ n: whole }), { in: "querystring", content_type: "application/json" }],
])("any other querystring in %s is one argument", async (type, schema, placement) => {
  const tool = await withQuerystring(type, schema);
  expect(tool.input_schema.properties).toEqual({ q: schema });
  expect(tool.binding.parameters).toEqual({ q: { name: "q", ...placement } });
});

test("a cookie style explodes, dataValue is an example, and a media type may be a reference", async () => {
  const parameters = [
    parameter("ids", "cookie", { type: "array", items: text }, { style: "cookie" }),
    parameter("word", "query", text, { examples: { a: { dataValue: "a b", serializedValue: "a%20b" } } }),
    { name: "filter", in: "query", content: { "application/json": { $ref: "#/components/mediaTypes/Filter" } } },
  ];
  const components = { mediaTypes: { Filter: { schema: object({ n: whole }) } } };
  const { tool } = await readApi(threeTwo({ parameters }, {}, { components }));
  expect(tool.binding.parameters.ids).toMatchObject({ style: "cookie", explode: true });
  expect(tool.input_schema.properties).toMatchObject({ word: { examples: ["a b"] }, filter: object({ n: whole }) });
});

test("the query method is read-only and has a body", async () => {
  const query = { summary: "Find pets.", requestBody: body(object({ name: text })) };
  const { tool } = await readApi({ openapi: "3.2.0", paths: { "/pets": { query } } });
  expect(tool).toMatchObject({ tool_id: "query_pets", annotations: { readOnlyHint: true } });
  expect(tool.binding).toMatchObject({ method: "QUERY", parameters: { name: { in: "body" } } });
});

test.each([
  ["application/jsonl", { itemSchema: whole }, { type: "array", items: whole }],
  [
    "application/json-seq",
    { itemSchema: whole, schema: { maxItems: 3 } },
    { type: "array", items: whole, maxItems: 3 },
  ],
  ["application/x-ndjson", { schema: { type: "array", items: whole } }, { type: "array", items: whole }],
  [
    "text/event-stream",
    { itemSchema: whole },
    { type: "string", contentMediaType: "text/event-stream", contentSchema: { type: "array", items: whole } },
  ],
])("a stream of items in %s", async (type, media, schema) => {
  const { tool } = await readApi(threeTwo({ requestBody: { content: { [type]: media } } }));
  expect([tool.input_schema.properties, tool.binding.content_type]).toEqual([{ body: schema }, type]);
});

test.each(["Other", "#/components/schemas/Other"])(
  "defaultMapping %s takes what no other branch does",
  async (name) => {
    const union = {
      oneOf: [ref("Cat"), ref("Dog"), ref("Other")],
      discriminator: { propertyName: "kind", mapping: { hound: "Dog" }, defaultMapping: name },
    };
    const schemas = {
      Cat: object({ kind: { const: "cat" }, lives: whole }),
      Dog: object({ kind: text, tricks: whole }),
      Other: object({ kind: text, name: text }),
    };
    const { tool } = await readApi(threeTwo({ requestBody: body(union) }, schemas));
    const valid = [{}, { kind: "newt" }, { kind: "Other" }, { kind: "cat", lives: 9 }, { kind: "hound", name: 1 }];
    const invalid = [{ kind: "cat", lives: "9" }, { kind: "hound", tricks: "sit" }, { name: 1 }];
    expect([...valid, ...invalid].filter((one) => accepts(tool.input_schema, { body: one }))).toEqual(valid);
  },
);

test.each([
  ["https://example.com/v1/openapi.yaml", "https://example.com/v1/openapi.yaml#/components/schemas/Id"],
  ["https://example.com/v1/openapi.yaml", "openapi.yaml#/components/schemas/Id"],
  ["https://example.com/v1/openapi.yaml", "/v1/parts/id.yaml"],
  ["https://example.com/v1/openapi.yaml", "https://example.com/v1/parts/id.yaml"],
  ["/v1/openapi", "/v1/openapi#/components/schemas/Id"],
])("with the $self %s, the reference %s is local", async ($self, $ref) => {
  const document = threeTwo({ parameters: [parameter("id", "query", { $ref })] }, { Id: whole }, { $self });
  const { input_schema } = (await readApi(document, { "parts/id.yaml": whole })).tool;
  expect([accepts(input_schema, { id: 1 }), accepts(input_schema, { id: "1" })]).toEqual([true, false]);
});

test("$self does not make another site local", async () => {
  const parameters = [parameter("id", "query", { $ref: "https://example.org/id.yaml" })];
  const document = threeTwo({ parameters }, {}, { $self: "https://example.com/openapi.yaml" });
  expect(codesOf(await readApi(document, { "id.yaml": whole }))).toEqual(["remote-ref"]);
});

test("a later version is read, with a warning", async () => {
  const result = await readApi(threeTwo({}, {}, { openapi: "3.3.0" }));
  expect([result.tool.tool_id, codesOf(result)]).toEqual(["it", ["repaired-openapi"]]);
});
