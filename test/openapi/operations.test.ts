import { expect, test } from "vitest";
import { project } from "../support/cli.js";
import { brief, codesOf } from "../support/diagnose.js";
import { body, object, oneOperation, parameter, readApi, text, whole } from "./support.js";

test("an operation becomes a tool through the command line", () => {
  const { run, readJson } = project({
    "api.yaml": `
openapi: 3.1.0
servers: [{ url: "https://{region}.example.com/v1/", variables: { region: { default: eu } } }]
paths:
  /pets/{id}:
    parameters: [{ name: id, in: path, schema: { type: string } }]
    get:
      operationId: pets/get
      summary: Get a pet
      description: Also finds sold ones.
      tags: [pets, shop]
      deprecated: true
      parameters: [{ name: id, in: path, description: The chip number., example: 7, schema: { type: integer } }]
      responses: { 200: { content: { application/xml: {}, application/json: {} } } }
`,
  });
  expect(run("build", "api.yaml").status).toBe(0);
  const [{ digest, tokens, ...tool }] = readJson("dist-manifests/gpt_tools_manifest.json").tools;
  expect(tool).toEqual({
    tool_id: "pets_get",
    description: "Get a pet.\n\nAlso finds sold ones.",
    input_schema: object({ id: { ...whole, description: "The chip number.", examples: [7] } }, { required: ["id"] }),
    category: "pets",
    tags: ["pets", "shop"],
    dependencies: [],
    stability: "deprecated",
    annotations: { readOnlyHint: true },
    binding: {
      method: "GET",
      base_url: "https://eu.example.com/v1",
      path: "/pets/{id}",
      operation_id: "pets/get",
      parameters: { id: { in: "path", name: "id" } },
      accept: "application/json",
    },
  });
});

test("only safe methods are read-only", async () => {
  const methods = ["get", "head", "options", "post", "put", "patch", "delete"];
  const { tools } = await readApi({
    openapi: "3.0.0",
    paths: { "/": Object.fromEntries(methods.map((m) => [m, {}])) },
  });
  const hinted = (hint) => methods.filter((method) => tools[`${method}_root`].annotations[hint]);
  expect(hinted("readOnlyHint")).toEqual(["get", "head", "options"]);
  expect(hinted("destructiveHint")).toEqual(["delete"]);
});

test("ids are readable and distinct, in whatever order the paths are listed", async () => {
  const expected = {
    "/api/v1/pets": "get_pets",
    "/api/v2/pets": "get_api_v2_pets",
    "/pets/{petId}": "get_pets_by_pet_id",
    "/pets/{petId}/photos": "get_pets_by_pet_id_photos",
    "/pets/{petId}/toys": "get_pets_toys",
    "/pets/photos": "get_pets_photos",
    "/repos/{owner}/{repo}": "get_repos_by_owner_and_repo",
    "/a-b": "get_a_b",
    "/a_b": "get_a_b_2",
  };
  for (const paths of [Object.keys(expected), Object.keys(expected).reverse()]) {
    const { manifest } = await readApi({
      openapi: "3.0.0",
      paths: Object.fromEntries(paths.map((p) => [p, { get: {} }])),
    });
    expect(Object.fromEntries(manifest.tools.map((tool) => [tool.binding.path, tool.tool_id]))).toEqual(expected);
  }
});

test("a given id beats a derived one, and a repeated one gives way with a warning", async () => {
  const get = (operationId, summary) => ({ get: { operationId, summary } });
  const paths = { "/a": get(undefined, "First."), "/b": get("get_a", "Second."), "/c": get("get_a", "Third.") };
  const result = await readApi({ openapi: "3.0.0", paths });
  expect(result.manifest.tools.map((tool) => `${tool.tool_id} ${tool.binding.path}`)).toEqual([
    "get_a /b",
    "get_a_2 /a",
    "get_c /c",
  ]);
  expect(codesOf(result)).toEqual(["repaired-openapi"]);
});

test("inputs with one name get arguments of their own, and take no other's name", async () => {
  const parameters = [parameter("id", "query"), parameter("id", "path"), parameter("__proto__", "query")];
  const requestBody = body(object({ id: whole, body_id: text, constructor: text }, { required: ["id"] }));
  const result = await readApi(oneOperation({ parameters, requestBody }, {}, { path: "/{id}" }));
  const { input_schema, binding } = result.tool;
  expect(Object.keys(input_schema.properties)).toEqual([
    "query_id",
    "id",
    "__proto__",
    "body_id_2",
    "body_id",
    "constructor",
  ]);
  expect(input_schema.required).toEqual(["id", "body_id_2"]);
  expect(binding.parameters.body_id_2).toEqual({ in: "body", name: "id" });
  expect(codesOf(result)).toEqual(["renamed-argument", "renamed-argument"]);
});

test("credentials are the host's, never arguments", async () => {
  const parameters = [parameter("x-key", "header"), parameter("Accept", "header"), parameter("X-Trace", "header")];
  const components = { securitySchemes: { key: { type: "apiKey", in: "header", name: "X-Key" } } };
  const servers = [{ url: "https://me:hunter2@example.com" }];
  const result = await readApi(oneOperation({ parameters }, {}, { components, servers, security: [{ key: [] }] }));
  expect(Object.keys(result.tool.input_schema.properties)).toEqual(["X-Trace"]);
  expect(result.tool.binding).toMatchObject({
    base_url: "https://example.com",
    security: [components.securitySchemes],
  });
  expect(codesOf(result)).toEqual(["omitted-parameter", "omitted-parameter"]);
  const open = await readApi(oneOperation({ security: [] }, {}, { components, security: [{ key: [] }] }));
  expect(open.tool.binding.security).toBeUndefined();
});

test.each([
  ["/files/:id", "/files/{id}"],
  ["/files/{id:\\d+}", "/files/{id}"],
  ["/files/{id}{?page}", "/files/{id}"],
  ["/files/{id}?uploads&page={page}", "/files/{id}?uploads"],
  ["files/{id}#second", "/files/{id}"],
])("the path %s is requested as %s", async (path, plain) => {
  const parameters = [parameter("id", "path"), parameter("page", "query")];
  const { tool, diagnostics } = await readApi(oneOperation({ parameters }, {}, { path }));
  expect([tool.binding.path, diagnostics]).toEqual([plain, []]);
});

test("findings point into the document", async () => {
  const result = await readApi(`openapi: 3.0.0
webhooks: { born: { post: {} } }
paths:
  /a/{missing}:
    gett: {}
    post:
      summary: Do it.
      requestbody: {}
      parameters:
        - { name: stray, in: path }
        - { name: q, in: qeury }
        - name: list
          in: query
          schema:
            type: array
  /b: text
`);
  expect(brief(result)).toEqual([
    "note omitted-webhooks 2:1",
    "warning misspelt-key 5:5",
    "warning repaired-openapi 6:5",
    "warning misspelt-key 8:7",
    "warning repaired-openapi 10:11",
    "error invalid-openapi 11:22",
    "warning array-without-items 15:13",
    "warning skipped-operation 16:3",
  ]);
});

test("a version that is not known is refused", async () => {
  expect(brief(await readApi("swagger: 1.2\napis: []"))).toEqual(["error invalid-openapi 1:1"]);
});

test("excluding an operation silences its errors, but not those of another that shares them", () => {
  const post = (operationId) => ({ post: { operationId, requestBody: body({ $ref: "#/components/schemas/Bad" }) } });
  const { run, write } = project({
    "api.json": {
      openapi: "3.0.0",
      paths: { "/a": post("bad_a"), "/b": post("bad_b"), "/c": { get: { summary: "Fine." } } },
      components: { schemas: { Bad: { type: "array", items: { $ref: "gone.yaml" } } } },
    },
  });
  const findings = (exclude) => {
    write("tool_catalog.yaml", { sources: [{ path: "api.json", exclude }] });
    return run("validate", "--format", "json").json.diagnostics.map(({ code, tool }) => `${code} ${tool}`);
  };
  expect(findings("bad_a")).toEqual(["skipped-operation bad_b"]);
  expect(findings("bad_*")).toEqual([]);
});

test("an API with no operations is told so once, in its own terms", async () => {
  const { diagnostics } = await readApi({ openapi: "3.1.0", paths: {} });
  expect(diagnostics).toMatchObject([{ code: "no-tools", severity: "error", fix: expect.stringContaining("`paths`") }]);
});
