import { expect, test } from "vitest";
import { accepts } from "../../src/core/schema/index.js";
import { project } from "../support/cli.js";
import { codesOf } from "../support/diagnose.js";
import { body, object, oneOperation, parameter, readApi, ref, text, whole } from "./support.js";

test.each([
  [{ type: "string", format: "binary" }, { style: "form", explode: true }, { file: true }],
  [
    { type: "string", format: "binary" },
    { explode: false, contentType: "image/png" },
    { file: true, content_type: "image/png" },
  ],
  [{}, { contentType: "image/png, image/jpeg" }, { file: true, content_type: "image/png" }],
  [{ type: "string", format: "byte" }, { contentType: "image/png" }, { content_type: "image/png" }],
  [text, { contentType: "text/csv" }, { content_type: "text/csv" }],
])("the multipart field %j with the encoding %j is placed as %j", async (photo, settings, placement) => {
  const requestBody = body(object({ photo }), "multipart/form-data", { encoding: { photo: settings } });
  const { tool } = await readApi(oneOperation({ requestBody }));
  expect(tool.binding.parameters.photo).toEqual({ in: "body", name: "photo", ...placement });
});

test("a reference in place of properties is followed at any depth, with a warning", async () => {
  const properties = { $ref: "#/x-fields" };
  const fields = { ids: { type: "array", items: whole }, made: { ...text, readOnly: true }, parent: { properties } };
  const requestBody = body({ properties: { ...properties, note: text }, required: ["ids"] });
  const result = await readApi(oneOperation({ requestBody }, {}, { "x-fields": fields }));
  const { input_schema } = result.tool;
  expect([Object.keys(input_schema.properties), input_schema.required]).toEqual([["ids", "parent", "note"], ["ids"]]);
  const deep = (ids) => accepts(input_schema, { ids: [], parent: { parent: { ids } } });
  expect([deep([1]), deep(["1"])]).toEqual([true, false]);
  expect(new Set(codesOf(result))).toEqual(new Set(["repaired-openapi"]));
});

const get = (operationId, rest) => ({ get: { operationId, summary: `Get ${operationId}.`, ...rest } });
const withFault = (fault) => ({
  openapi: "3.1.0",
  paths: { "/good": get("good"), "/bad": fault },
  components: { schemas: { Loop: { allOf: [ref("Loop")] } } },
});
const unresolved = get("bad", { parameters: [parameter("a", "query", ref("Missing"))] });

test.each([
  ["a reference to nowhere", unresolved],
  ["a parameter in no known place", get("bad", { parameters: [parameter("a", "matrix")] })],
  ["a loop that only linking finds", get("bad", { parameters: [parameter("a", "query", ref("Loop"))] })],
  ["an operation that is no map", { get: "bad" }],
  ["a path in a missing file", { $ref: "bad.yaml" }],
])("%s costs only its operation", async (_, fault) => {
  const { ok, tools, diagnostics } = await readApi(withFault(fault));
  expect([ok, Object.keys(tools)]).toEqual([true, ["good"]]);
  expect(diagnostics).toMatchObject([{ code: "skipped-operation", severity: "warning", line: expect.any(Number) }]);
});

test.each([
  [{ tools: { bad: { usage: "When needed." } } }, "unresolved-ref"],
  [{ rules: { "skipped-operation": "error" } }, "skipped-operation"],
])("a faulty operation fails a catalog with %j", (rest, code) => {
  const { run } = project({
    "api.json": withFault(unresolved),
    "tool_catalog.yaml": { sources: ["api.json"], ...rest },
  });
  const { status, json } = run("validate", "--format", "json");
  expect([status, json.diagnostics]).toMatchObject([1, [{ code, severity: "error", tool: "bad" }]]);
});

test.each([
  ["bad", unresolved],
  ["/bad", { $ref: "bad.yaml" }],
])("diff says that it did not see %s, and mending it only adds a tool", (tool, fault) => {
  const { run } = project({ "broken.json": withFault(fault), "mended.json": withFault(get("bad")) });
  const same = run("diff", "broken.json", "broken.json", "--fail-on-unread", "--format", "json");
  expect([same.status, same.json.coverage]).toMatchObject([1, { tools: 2, partial: [{ tool, file: "broken.json" }] }]);
  const { changes } = run("diff", "broken.json", "mended.json", "--format", "json").json;
  expect(changes.filter(({ kind }) => !kind.startsWith("catalog")).map(({ kind }) => kind)).toEqual(["tool-added"]);
});
