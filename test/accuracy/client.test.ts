import { afterEach, expect, test, vi } from "vitest";
import { ToolregError } from "../../src/core/model/index.js";
import { API_NAMES, ModelClient, RequestFailure } from "../../src/host/model/index.js";
import { project } from "../support/cli.js";
import { contentsOf } from "../support/folder.js";
import { mockModel } from "./support.js";

afterEach(() => vi.unstubAllEnvs());

const hello = { turns: [{ role: "user", text: "Hello" }] };
const clientOf = ({ url }, options = {}) => new ModelClient({ model: "mock", baseUrl: url, cache: false, ...options });
const now = { "retry-after-ms": "1" };

test.each(API_NAMES)("%s gives the text, the calls and all the input tokens", async (api) => {
  const model = await mockModel(() => ({ said: "Hi", calls: [["weigh", { hive: 1 }]] }));
  const client = clientOf(model, { api, extraBody: { temperature: 0 } });
  const { text, calls, inputTokens } = await client.ask(hello);
  expect(text).toBe("Hi");
  expect(calls).toEqual([{ id: "c0", name: "weigh", arguments: api === "messages" ? { hive: 1 } : '{"hive":1}' }]);
  expect(inputTokens).toBe(client.bodyOf(hello).length);
  expect(model.requests[0].body).toMatchObject({ model: "mock", temperature: 0 });
  expect(model.requests[0].body).not.toHaveProperty("tools");
});

test("a Claude model gets Messages and Anthropic's key, with or without /v1 in the URL", async () => {
  vi.stubEnv("ANTHROPIC_API_KEY", "for-anthropic");
  vi.stubEnv("OPENAI_API_KEY", "for-openai");
  const model = await mockModel(() => ({}));
  for (const url of [`${model.url}/`, model.url.slice(0, -3)])
    await clientOf({ url }, { model: "claude-x" }).ask(hello);
  await clientOf(model).ask(hello);
  expect(model.requests.map(({ path, headers }) => [path, headers["x-api-key"], headers.authorization])).toEqual([
    ["/v1/messages", "for-anthropic", undefined],
    ["/v1/messages", "for-anthropic", undefined],
    ["/v1/chat/completions", undefined, "Bearer for-openai"],
  ]);
});

test("Retry-After is waited out, and an equal request shares the reply", async () => {
  const model = await mockModel((_, count) =>
    count === 1 ? { status: 429, headers: { "retry-after": "0.3" } } : { said: "Hi" },
  );
  const client = clientOf(model);
  const first = client.ask(hello);
  await vi.waitUntil(() => model.requests.length > 0);
  await Promise.all([first, client.ask(hello)]);
  expect(model.requests).toHaveLength(2);
  expect(model.requests[1].at - model.requests[0].at).toBeGreaterThanOrEqual(295);
});

test.each([
  ["a server error", { status: 503, headers: now, body: "busy" }, 4, RequestFailure, /503: busy/],
  ["a bad request", { status: 400, body: '{"error":{"message":"Too long."}}' }, 1, RequestFailure, /400: Too long/],
  ["a wait of an hour", { status: 429, headers: { "retry-after": "3600" }, body: "" }, 1, RequestFailure, /429/],
  [
    "a server that says not to retry",
    { status: 500, headers: { "x-should-retry": "false" }, body: "" },
    1,
    RequestFailure,
    /500/,
  ],
  ["a web page", { body: "<html>" }, 1, RequestFailure, /no reply of the chat API: <html>/],
  ["an unknown model", { status: 404, body: '{"error":"no such model"}' }, 1, ToolregError, /404: no such model/],
  ["a redirect", { status: 307, headers: { location: "/elsewhere" }, body: "" }, 1, ToolregError, /307/],
])("%s is reported, and nothing is cached", async (_, reply, attempts, kind, message) => {
  const model = await mockModel(() => reply);
  const { dir } = project();
  const error = await clientOf(model, { cache: dir })
    .ask(hello)
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(kind);
  expect(error.message).toMatch(message);
  expect(model.requests).toHaveLength(attempts);
  expect(contentsOf(dir)).toEqual({});
});

test("a request that times out fails, and is not paid for twice", async () => {
  const model = await mockModel(() => new Promise(() => {}));
  await expect(clientOf(model, { timeoutSeconds: 0.2 }).ask(hello)).rejects.toThrow(/No reply came within 0.2 s/);
  expect(model.requests.length).toBeLessThan(2);
});

test("a key that the server repeats is neither shown nor saved", async () => {
  vi.stubEnv("OPENAI_API_KEY", "sk-very-secret");
  const model = await mockModel((_, count, { headers }) =>
    count === 1 ? { status: 401, body: `Wrong key: ${headers.authorization}` } : { said: headers.authorization },
  );
  const { dir } = project();
  const client = clientOf(model, { cache: dir });
  await expect(client.ask(hello)).rejects.toThrow(/401: Wrong key: Bearer <redacted>$/);
  await client.ask(hello);
  expect(Object.values(contentsOf(dir))).toEqual([expect.stringContaining("Bearer <redacted>")]);
});

test("the cache answers an equal request, and a damaged entry is asked for again", async () => {
  const model = await mockModel(() => ({ said: "Hi" }));
  const folder = project();
  const ask = (options) => clientOf(model, { cache: folder.dir, ...options }).ask(hello);
  await expect(ask({ offline: true })).rejects.toThrow(RequestFailure);
  expect([(await ask()).cached, (await ask({ offline: true })).cached]).toEqual([false, true]);
  folder.write(Object.keys(contentsOf(folder.dir))[0], '{"choi');
  expect([(await ask()).cached, (await ask({ model: "other" })).cached]).toEqual([false, false]);
});
