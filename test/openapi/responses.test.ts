import { expect, test } from "vitest";
import { compile } from "../../src/pipeline/compile.js";
import { project } from "../support/cli.js";
import { codesOf } from "../support/diagnose.js";
import { object, oneOperation, ref, text, whole } from "./support.js";

const json = (schema) => ({ description: "Done.", content: { "application/json": { schema } } });
const Pet = object(
  { id: { ...whole, readOnly: true }, password: { ...text, writeOnly: true }, owner: ref("Name") },
  { required: ["id", "password"] },
);

async function read(document, output_schema = true) {
  const files = { "api.json": document, "tool_catalog.yaml": { sources: [{ path: "api.json", output_schema }] } };
  const result = await compile(undefined, { cwd: project(files).dir });
  return { codes: codesOf(result), output: result.manifest.tools[0].output_schema };
}
const withResponses = (responses) => oneOperation({ responses }, { Pet, Name: text });

test("a success gives the output schema, with what only the server sends, if the source asks", async () => {
  const document = withResponses({ 200: json(ref("Pet")), 201: json(ref("Pet")), 404: json(text) });
  const output = object({ id: whole, owner: { $ref: "#/$defs/Name" } }, { required: ["id"], $defs: { Name: text } });
  expect(await read(document)).toEqual({ codes: [], output });
  expect((await read(document, false)).output).toBeUndefined();
});

test("successes that differ are alternatives", async () => {
  const [done, queued] = [object({ id: whole }), object({ job: text })];
  const { output } = await read(withResponses({ 200: json(done), 202: json(queued) }));
  expect(output).toEqual({ type: "object", anyOf: [done, queued] });
});

test("Swagger 2 has the schema on the response", async () => {
  const responses = { 200: { schema: { type: "array", items: text } } };
  const { output } = await read({ swagger: "2.0", paths: { "/a": { get: { summary: "List.", responses } } } });
  expect(output).toEqual({ type: "array", items: text });
});

test.each([
  [{ description: "Done." }, []],
  [{ content: { "image/png": { schema: text } } }, []],
  [json(ref("Missing")), ["unresolved-ref"]],
])("the response %j gives a tool without an output schema", async (response, codes) => {
  expect(await read(withResponses({ 200: response }))).toEqual({ codes, output: undefined });
});
