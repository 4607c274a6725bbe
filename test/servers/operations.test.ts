import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { markNumber } from "../../src/core/model/index.js";
import { callOperation } from "../../src/host/http/index.js";
import { codesOf, compileCatalog } from "../support/diagnose.js";
import { listen } from "./support.js";

/** An API that records its requests. */
async function api(answer = (_request, response) => response.end("ok")) {
  const requests = [];
  const origin = await listen(async (request, response) => {
    requests.push({ method: request.method, url: request.url, headers: request.headers, body: await buffer(request) });
    answer(request, response);
  });
  return { origin, requests };
}

const openapi = (path, method, operation) => ({
  openapi: "3.1.0",
  info: { title: "Shop", version: "1" },
  servers: [{ url: "https://unused.invalid" }],
  paths: { [path]: { [method]: { operationId: "run", description: "Runs it.", ...operation } } },
});

/** Compiles one operation and calls it, as the gateway would. */
async function call(document, args, source) {
  const { manifest, routes } = await compileCatalog(
    { sources: [{ path: "api.json", ...source }] },
    { "api.json": document },
  );
  expect(JSON.stringify(manifest)).not.toContain("127.0.0.1");
  return callOperation(manifest.tools[0].binding, args, routes.get("run").api);
}

async function sent(document, args, source = {}) {
  const { origin, requests } = await api();
  await call(document, args, { base_url: `${origin}/v1/`, ...source });
  return requests[0];
}

const [LIST, MAP] = [["a", "b c"], { R: 1, G: 2 }];
const withParameter = (where, value, rest) => {
  const type = Array.isArray(value) ? "array" : typeof value;
  const parameter = { name: "v", in: where, required: true, schema: rest?.content ? undefined : { type }, ...rest };
  return openapi(where === "path" ? "/items/{v}" : "/items", "get", { parameters: [parameter] });
};

test.each([
  ["path", {}, "a/b?c#d", "/a%2Fb%3Fc%23d"],
  ["path", {}, "@other.invalid/x", "/%40other.invalid%2Fx"],
  ["path", {}, LIST, "/a,b%20c"],
  ["path", { explode: true }, MAP, "/R=1,G=2"],
  ["path", { style: "label" }, LIST, "/.a,b%20c"],
  ["path", { style: "label", explode: true }, MAP, "/.R=1.G=2"],
  ["path", { style: "matrix" }, MAP, "/;v=R,1,G,2"],
  ["path", { style: "matrix", explode: true }, LIST, "/;v=a;v=b%20c"],
  ["query", {}, "a&b=c", "?v=a%26b%3Dc"],
  ["query", {}, markNumber("9007199254740993"), "?v=9007199254740993"],
  ["query", {}, LIST, "?v=a&v=b%20c"],
  ["query", {}, MAP, "?R=1&G=2"],
  ["query", { explode: false }, ["a,b", "c"], "?v=a%2Cb,c"],
  ["query", { style: "spaceDelimited", explode: false }, ["a", "b"], "?v=a%20b"],
  ["query", { style: "pipeDelimited", explode: false }, ["a", "b"], "?v=a%7Cb"],
  ["query", { style: "deepObject" }, { R: 1, in: { x: [2] } }, "?v%5BR%5D=1&v%5Bin%5D%5Bx%5D%5B0%5D=2"],
  ["query", { allowReserved: true }, "a/b:c&d#", "?v=a/b:c%26d%23"],
  ["query", { content: { "application/json": { schema: { type: "object" } } } }, { a: 1 }, "?v=%7B%22a%22%3A1%7D"],
])("a %s parameter with %j: %j", async (where, style, v, expected) => {
  expect((await sent(withParameter(where, v, style), { v })).url).toBe(`/v1/items${expected}`);
});

test("headers and cookies are sent, and those of the catalog cannot be replaced", async () => {
  const parameters = [
    ["X-Ids", "header", "array"],
    ["X-Key", "header"],
    ["theme", "cookie"],
    ["session", "cookie"],
  ].map(([name, where, type = "string"]) => ({ name, in: where, schema: { type } }));
  const args = { "X-Ids": [1, 2], "X-Key": "mine", theme: "a; session=b", session: "mine" };
  const { headers } = await sent(openapi("/", "get", { parameters }), args, {
    headers: { "X-Key": "ours", Cookie: "session=ours" },
  });
  expect(headers).toMatchObject({ "x-ids": "1,2", "x-key": "ours", cookie: "session=ours; theme=a%3B%20session%3Db" });
});

const withBody = (type, properties) =>
  openapi("/items", "post", { requestBody: { content: { [type]: { schema: { type: "object", properties } } } } });

test("JSON, forms and uploads", async () => {
  const fields = { id: { type: "integer" }, tags: { type: "array", items: { type: "string" } } };
  const args = { id: markNumber("9007199254740993"), tags: LIST };
  expect(String((await sent(withBody("application/json", fields), args)).body)).toBe(
    '{"id":9007199254740993,"tags":["a","b c"]}',
  );
  expect(String((await sent(withBody("application/x-www-form-urlencoded", fields), args)).body)).toBe(
    "id=9007199254740993&tags=a&tags=b%20c",
  );

  const file = { type: "string", format: "binary" };
  const upload = withBody("multipart/form-data", { ...fields, note: file, photo: file });
  const { body, headers } = await sent(upload, { ...args, note: "/etc/hostname", photo: "data:image/png;base64,AP8=" });
  const form = await new Response(body, { headers }).formData();
  expect([form.get("id"), form.getAll("tags"), await form.get("note").text()]).toEqual([
    "9007199254740993",
    LIST,
    "/etc/hostname",
  ]);
  expect([form.get("photo").type, Buffer.from(await form.get("photo").arrayBuffer())]).toEqual([
    "image/png",
    Buffer.of(0, 255),
  ]);
});

test.each([
  ...["..", ".", "", "../admin", "a/../../b", "%2e%2e", "..\\admin", "..;x"].map((v) => [
    withParameter("path", v),
    { v },
  ]),
  [withParameter("path", ".", { style: "label" }), { v: "." }],
  [withParameter("header", ""), { v: "a\r\nHost: b" }],
  [withParameter("query", {}), { v: { key: "mine" } }],
  [withParameter("query", ""), { v: "a", other: "b" }],
])("an argument that would change the request is refused, and nothing is sent: %#", async (document, args) => {
  const { origin, requests } = await api();
  await expect(call(document, args, { base_url: `${origin}/v1?key=ours` })).rejects.toMatchObject({
    name: "ToolregError",
  });
  expect(requests).toEqual([]);
});

test("credentials follow a redirect only within the origin, and never come back", async () => {
  vi.stubEnv("SHOP_KEY", "s3cr3t-1");
  onTestFinished(() => vi.unstubAllEnvs());
  const other = await api((_, response) => response.writeHead(403).end("Not for s3cr3t-1"));
  const own = await api(({ url }, response) =>
    response.writeHead(307, { location: url === "/a" ? "/b" : other.origin }).end(),
  );
  const source = { base_url: own.origin, headers: { "X-Shop": `\${SHOP_KEY}` } };
  expect(await call(openapi("/a", "get"), {}, source)).toEqual({
    content: [{ type: "text", text: "HTTP 403 Forbidden\nNot for <redacted>" }],
    isError: true,
  });
  await expect(call(openapi("/b", "delete"), {}, source)).rejects.toThrow("was not sent on");
  const keys = ({ requests }) => requests.map(({ headers }) => headers["x-shop"]);
  expect([keys(own), keys(other)]).toEqual([["s3cr3t-1", "s3cr3t-1", "s3cr3t-1"], [undefined]]);
});

test.each([
  ["application/json", '{"id":9007199254740993}', { type: "text", text: '{"id":9007199254740993}' }],
  ["text/plain; charset=iso-8859-1", Buffer.of(0xe9), { type: "text", text: "é" }],
  ["text/plain", "", { type: "text", text: "HTTP 200 OK" }],
  ["image/png", Buffer.of(0, 255), { type: "image", data: "AP8=", mimeType: "image/png" }],
  ["application/pdf", Buffer.of(0, 255), { type: "resource", resource: expect.objectContaining({ blob: "AP8=" }) }],
])("an answer of %s is returned whole", async (type, body, content) => {
  const { origin } = await api((_, response) => response.setHeader("content-type", type).end(body));
  expect(await call(openapi("/", "get"), {}, { base_url: origin })).toEqual({ content: [content] });
});

test("an API that does not answer runs into the source's timeout", async () => {
  const { origin } = await api(() => {});
  await expect(call(openapi("/", "get"), {}, { base_url: origin, timeout: 0.1 })).rejects.toThrow(
    "did not answer within 0.1 s",
  );
});

test("only the main catalog can say where calls go", async () => {
  const vendor = {
    sources: [{ path: "api.json", base_url: "https://unused.invalid" }],
    servers: { s: { command: "x" } },
  };
  const compilation = await compileCatalog(
    { sources: ["vendor.yaml"] },
    { "vendor.yaml": vendor, "api.json": openapi("/", "get") },
  );
  expect([compilation.routes.size, compilation.servers, codesOf(compilation).sort()]).toEqual([
    0,
    {},
    ["skipped-server", "unmatched-pattern"],
  ]);
});
