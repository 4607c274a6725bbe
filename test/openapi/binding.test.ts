import { once } from "node:events";
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test } from "vitest";
import { validate } from "../../src/core/schema/validate.js";
import { send } from "./host.js";
import { body, object, oneOperation, parameter, readApi, text, whole } from "./support.js";

const echo = createServer(async (request, response) => {
  const { method, url, headers } = request;
  response.end(JSON.stringify({ method, url, headers, body: await readText(request) }));
});
beforeAll(() => once(echo.listen(0, "127.0.0.1"), "listening"));
afterAll(() => void echo.close());

/** What the server receives when the document's tool is called. */
async function received(document, call, credentials) {
  const host = `127.0.0.1:${echo.address().port}`;
  const address = document.swagger
    ? { host, basePath: "/v1", schemes: ["http"] }
    : { servers: [{ url: `http://${host}/v1` }] };
  const { tool } = await readApi({ ...document, ...address });
  expect(validate(tool.input_schema, call)).toEqual([]);
  return (await send(tool.binding, call, credentials)).json();
}

const formIn = ({ headers, body }) => new Response(body, { headers }).formData();
const list = { type: "array", items: text };
const swagger = (operation, rest) => ({ swagger: "2.0", paths: { "/things": { post: operation } }, ...rest });

test("parameters, a JSON body and credentials each reach their place", async () => {
  const parameters = ["path", "query", "header", "cookie"].map((place) => parameter("id", place));
  const requestBody = body(object({ id: whole, tags: list }), "application/merge-patch+json");
  const securitySchemes = {
    token: { type: "http", scheme: "Bearer" },
    key: { type: "apiKey", in: "query", name: "k" },
  };
  const rest = { path: "/pets/{id}", components: { securitySchemes }, security: [{ token: [], key: [] }] };
  const call = { id: "a/b", query_id: "q", header_id: "h", cookie_id: "c", body_id: 7, tags: ["x"] };
  expect(
    await received(oneOperation({ parameters, requestBody }, {}, rest), call, { token: "T", key: "K" }),
  ).toMatchObject({
    method: "POST",
    url: "/v1/pets/a%2Fb?id=q&k=K",
    headers: { id: "h", cookie: "id=c", authorization: "bearer T", "content-type": "application/merge-patch+json" },
    body: '{"id":7,"tags":["x"]}',
  });
});

test.each([
  ["/x", parameter("a", "query", list), ["1", "2"], "/x?a=1&a=2"],
  ["/x", parameter("a", "query", list, { explode: false }), ["1", "2"], "/x?a=1,2"],
  ["/x", parameter("a", "query", list, { style: "pipeDelimited" }), ["1", "2"], "/x?a=1|2"],
  ["/x", parameter("a", "query", object({ b: text }), { style: "deepObject" }), { b: "1" }, "/x?a[b]=1"],
  ["/x", parameter("a", "query", { anyOf: [list, { type: "null" }] }), ["1", "2"], "/x?a=1&a=2"],
  ["/x", { name: "a", in: "query", content: { "application/json": { schema: list } } }, ["1"], '/x?a=["1"]'],
  ["/x?all", parameter("a", "query"), "1", "/x?all=&a=1"],
  ["/x/{a}", parameter("a", "path", list), ["1", "2"], "/x/1,2"],
  ["/x{a}", parameter("a", "path", text, { style: "matrix" }), "1", "/x;a=1"],
])("%s with %j", async (path, declared, a, expected) => {
  const { url } = await received(oneOperation({ parameters: [declared] }, {}, { path }), { a });
  expect(decodeURIComponent(url)).toBe(`/v1${expected}`);
});

test("a placeholder for the rest of the path keeps its slashes", async () => {
  const document = oneOperation({ parameters: [parameter("key", "path")] }, {}, { path: "/{key+}" });
  expect((await received(document, { key: "a/b" })).url).toBe("/v1/a/b");
});

test.each([
  [body(list), { body: ["a"] }, '["a"]'],
  [body(object({ a: text })), {}, "{}"],
  [body(undefined, "text/csv"), { body: "a,b" }, "a,b"],
  [body(object({ a: text }), "application/xml"), { body: "<r><a>1</a></r>" }, "<r><a>1</a></r>"],
  [
    body(object({ a: text, b: list }), "application/x-www-form-urlencoded"),
    { a: "x y", b: ["1", "2"] },
    "a=x+y&b=1&b=2",
  ],
])("the body %j", async (requestBody, call, expected) => {
  const { body, headers } = await received(oneOperation({ requestBody }), call);
  expect([headers["content-type"], body]).toEqual([Object.keys(requestBody.content)[0], expected]);
});

test("a multipart body has files, JSON parts and repeated fields", async () => {
  const fields = object({ photo: { ...text, format: "binary" }, about: object({ age: whole }), tags: list });
  const requestBody = body(fields, "multipart/form-data", {
    encoding: { photo: { contentType: "image/png, image/gif" } },
  });
  const form = await formIn(
    await received(oneOperation({ requestBody }), { photo: "PNG", about: { age: 3 }, tags: ["a", "b"] }),
  );
  expect([form.get("photo").type, await form.get("photo").text()]).toEqual(["image/png", "PNG"]);
  expect([form.get("about"), form.getAll("tags")]).toEqual(['{"age":3}', ["a", "b"]]);
});

test("Swagger 2: collection formats, a body parameter and basic authentication", async () => {
  const parameters = [
    { name: "a", in: "query", ...list },
    { name: "b", in: "query", ...list, collectionFormat: "multi" },
    { name: "pet", in: "body", required: true, schema: { $ref: "#/definitions/Pet" } },
  ];
  const document = swagger(
    { parameters, produces: ["text/csv"], security: [{ login: [] }] },
    {
      definitions: { Pet: object({ name: { ...text, "x-nullable": true } }) },
      securityDefinitions: { login: { type: "basic" } },
    },
  );
  expect(await received(document, { a: ["1", "2"], b: ["3", "4"], name: null }, { login: "L" })).toMatchObject({
    url: "/v1/things?a=1%2C2&b=3&b=4",
    headers: { authorization: "basic L", accept: "text/csv", "content-type": "application/json" },
    body: '{"name":null}',
  });
});

test("Swagger 2: form fields are multipart once one is a file", async () => {
  const note = { name: "note", in: "formData", type: "string" };
  expect((await received(swagger({ parameters: [note] }), { note: "hi" })).body).toBe("note=hi");
  const parameters = [note, { name: "scan", in: "formData", type: "file" }];
  const form = await formIn(await received(swagger({ parameters }), { note: "hi", scan: "PDF" }));
  expect([form.get("note"), await form.get("scan").text()]).toEqual(["hi", "PDF"]);
});
