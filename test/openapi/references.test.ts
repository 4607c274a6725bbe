import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { accepts } from "../../src/core/schema/validate.js";
import { codesOf } from "../support/diagnose.js";
import { body, object, oneOperation, readApi, ref, text, whole } from "./support.js";

const withField = (schema, schemas, files) =>
  readApi(oneOperation({ requestBody: body(object({ a: schema })) }, schemas), files);

test("references lead through files, each relative to its own, and may recur", async () => {
  const { tool, diagnostics, inputs } = await readApi(
    { openapi: "3.0.0", paths: { "/trees": { $ref: "paths/trees.yaml" } }, components: { schemas: { Node: whole } } },
    {
      "paths/trees.yaml": `post:
  description: { $ref: about.md }
  parameters: [$ref: "../common%20parts.json#/dry~1run"]
  requestBody: { content: { application/json: { schema: { $ref: ../schemas/Node.yaml } } } }`,
      "paths/about.md": "Plant a tree.\n",
      "common parts.json": { "dry/run": { name: "dry", in: "query", schema: { type: "boolean" } } },
      "schemas/Node.yaml": object({
        size: { $ref: "../api.yaml#/components/schemas/Node" },
        branch: { $ref: "Branch.yaml" },
      }),
      "schemas/Branch.yaml": { type: "array", items: { $ref: "./Node.yaml" } },
    },
  );
  expect([diagnostics, tool.description, inputs.files.length]).toEqual([[], "Plant a tree.", 6]);
  expect(Object.keys(tool.input_schema.$defs).sort()).toEqual(["Branch", "Node", "Node_2"]);
  const fits = (size) => accepts(tool.input_schema, { dry: true, branch: [{ branch: [{ size }] }] });
  expect([fits(1), fits("big")]).toEqual([true, false]);
});

test.each([
  ["an anchor", { $ref: "#count" }, { N: { ...whole, $anchor: "count" } }],
  ["an $id", { $ref: "https://example.com/n" }, { N: { ...whole, $id: "https://example.com/n" } }],
  ["a pasted schema's own root", ref("N"), { N: { allOf: [{ $ref: "#/$defs/n" }], $defs: { n: whole } } }],
  ["a pointer through a reference", ref("A/properties/n"), { A: ref("B"), B: object({ n: whole }) }],
])("%s is found", async (_, schema, schemas) => {
  const { input_schema } = (await withField(schema, schemas)).tool;
  expect([accepts(input_schema, { a: 1 }), accepts(input_schema, { a: "1" })]).toEqual([true, false]);
});

test("a remote reference is refused and not fetched", async () => {
  let connections = 0;
  const server = createServer((_, response) => response.end("{}")).on("connection", () => connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const result = await withField({ $ref: `http://127.0.0.1:${server.address().port}/pet.json` });
  expect([codesOf(result), connections]).toEqual([["remote-ref"], 0]);
});

test("a broken reference is reported in the file that holds it", async () => {
  const { diagnostics } = await withField(
    { $ref: "parts.yaml#/A" },
    {},
    { "parts.yaml": "Pet: {}\nA:\n  $ref: '#/Pett'" },
  );
  expect(diagnostics).toMatchObject([
    { code: "unresolved-ref", file: "parts.yaml", line: 3, column: 3, tool: "it", fix: 'Did you mean "Pet"?' },
  ]);
});

test.each([[{ A: ref("B"), B: ref("A") }], [{ A: ref("A/x") }], [{ A: { allOf: [ref("A")] } }]])(
  "references that never reach a value are an error: %j",
  async (schemas) => {
    expect(codesOf(await withField(ref("A"), schemas))).toEqual(["ref-loop"]);
  },
);

test("a chain of thousands of definitions needs no deep stack", async () => {
  const links = Array.from({ length: 5000 }, (_, i) => [`S${i}`, object({ next: ref(`S${i + 1}`) })]);
  const { tool } = await withField(ref("S0"), { ...Object.fromEntries(links), S5000: text });
  expect(Object.keys(tool.input_schema.$defs)).toHaveLength(5001);
});

test("an API whose operations would each carry a huge schema is refused", async () => {
  const Wide = object(Object.fromEntries(Array.from({ length: 2000 }, (_, i) => [`p${i}`, text])));
  const item = { post: { requestBody: body({ type: "array", items: ref("Wide") }) } };
  const paths = Object.fromEntries(Array.from({ length: 600 }, (_, i) => [`/p${i}`, item]));
  expect(codesOf(await readApi({ openapi: "3.0.0", paths, components: { schemas: { Wide } } }))).toEqual([
    "limit-exceeded",
  ]);
});
