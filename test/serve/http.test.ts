import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { Registry } from "../../src/core/index.js";
import { listedIds, SECRET, shop } from "../runtime/shop.js";
import { launchServer } from "../support/server.js";

const dir = mkdtempSync(join(tmpdir(), "toolreg-"));
writeFileSync(join(dir, "shop.json"), JSON.stringify(shop()));
writeFileSync(join(dir, "history.jsonl"), '{"goal":"am I broke","tools":["check_balance"]}\n{"goal":');
const allowed = ["--allow-host", "Tools.example", "--allow-origin", "https://app.example/"];
const server = await launchServer(dir, [
  "--from",
  "shop.json",
  "--groups",
  "sales",
  "--history",
  "history.jsonl",
  ...allowed,
]);
afterAll(async () => {
  await server.stop();
  rmSync(dir, { recursive: true });
});

const query = (search = "", options = {}) => server.ask(`/tools/query_available_tools?${search}`, options);
const MCP = { "content-type": "application/json", accept: "application/json, text/event-stream" };
const post = (body, headers = {}) => server.ask("/mcp", { method: "POST", body, headers: { ...MCP, ...headers } });

describe("query_available_tools", () => {
  test.each([
    ["", ["billing", "check_balance", "refund_order", "search_orders"]],
    ["read_only=true&goal=", ["check_balance", "search_orders"]],
    ["tools=bill*,search*&tools=zebra_wipe", ["billing", "search_orders"]],
    ["categories=billing&context=gate:2,project=a", ["check_balance"]],
    ["profile=staff&maxTokens=500", ["check_balance"]],
    ["goal=send+the+invoice&max_tools=2", ["billing", "search_orders"]],
    ["goal=send+the+invoice&exclude=billing,check_*", ["search_orders"]],
    ["goal=am+I+broke&profile=staff&max_tokens=500", ["check_balance"]],
  ])("?%s", async (search, ids) => {
    expect(listedIds((await query(search)).json).sort()).toEqual(ids);
  });

  test("keeps to a budget, and knows the caller's last version", async () => {
    expect((await query("max_tokens=70")).json.left_out.count).toBeGreaterThan(0);
    expect((await query(`last_version=${shop().digest}`)).json.status).toBe("unchanged");
    expect(server.log()).toContain("Read 1 event from history.jsonl, and skipped 1 unreadable line.");
  });

  test.each([
    ["group=sales", 'Did you mean "groups"?'],
    ["__proto__=1", "There is no parameter"],
    ["max_tokens=-1", "whole number"],
    ["max_tokens=3", "too small"],
    ["read_only=maybe", "true or false"],
    ["context=gate", "key:value"],
    ["profile=nobody", "There is no profile"],
    ["goal=a&goal=b", "more than once"],
    ["goal=a&last_version=1", "not both"],
    ["goal=a&max_tools=51", "at most 50"],
    ["max_tools=2", "needs a goal"],
    [`goal=${"%E6%9F%A5".repeat(4001)}`, "longer than 4,000 characters"],
  ])("refuses case %#", async (search, words) => {
    expect(await query(search)).toMatchObject({
      status: 400,
      json: { success: false, error: expect.stringContaining(words) },
    });
  });
});

describe("the manifest route", () => {
  test.each(["/manifest", "/manifest/1.0.0", `/manifest/${encodeURIComponent(shop().digest)}`])(
    "%s is a valid manifest without the hidden tools",
    async (path) => {
      const { text } = await server.ask(path);
      expect(text).not.toMatch(SECRET);
      const call = { target: "mcp", name: "refund_order", arguments: { order_id: "7" } };
      expect(Registry.from(text).resolveCall(call).binding).toEqual({ module: "shop.refunds", function: "refund" });
    },
  );

  test.each(["/manifest/1.0.0", "/tools/query_available_tools"])("%s answers 304 to its ETag", async (path) => {
    const { etag } = (await server.ask(path, { method: "HEAD" })).headers;
    const ask = (tags) => server.ask(path, { headers: { "if-none-match": tags } });
    expect(await ask(`"other", W/${etag}`)).toMatchObject({ status: 304, text: "", headers: { etag } });
    expect((await ask('"other"')).status).toBe(200);
  });

  test.each(["/manifest/9.9.9", "/manifest/..%2Fshop.json", "/manifest/%zz", "/", "//"])(
    "%s is not found",
    async (path) => {
      expect(await server.ask(path)).toMatchObject({ status: 404, json: { success: false } });
    },
  );
});

describe("every request", () => {
  test("comes in on loopback, where health names the build", async () => {
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    expect((await server.ask("/health")).json).toEqual({
      status: "ok",
      version: "1.0.0",
      digest: shop().digest,
      stale: false,
    });
  });

  test.each([
    [{ host: "localhost:1" }, 200],
    [{ host: "tools.example" }, 200],
    [{ host: "other.example" }, 403],
    [{ host: "127.0.0.1.other.example" }, 403],
    [{ host: "other.example@localhost" }, 403],
    [{ origin: "http://localhost:3000" }, 200],
    [{ origin: "https://app.example" }, 200],
    [{ origin: "http://app.example" }, 403],
    [{ origin: "null" }, 403],
  ])("with %o gets %i", async (headers, status) => {
    const ping = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" });
    expect([(await query("", { headers })).status, (await post(ping, headers)).status]).toEqual([status, status]);
  });

  test("may be read by a page only if its origin was named", async () => {
    const preflight = await server.ask("/mcp", { method: "OPTIONS", headers: { origin: "https://app.example" } });
    expect(preflight).toMatchObject({ status: 204, headers: { "access-control-allow-origin": "https://app.example" } });
    const { headers } = await query("", { headers: { origin: "http://localhost:3000" } });
    expect(headers["access-control-allow-origin"]).toBeUndefined();
  });

  test("needs the route's method", async () => {
    expect(await query("", { method: "POST" })).toMatchObject({ status: 405, headers: { allow: "GET, HEAD" } });
    expect(await server.ask("/mcp")).toMatchObject({ status: 405, json: { jsonrpc: "2.0" } });
  });

  test.each([{}, { "transfer-encoding": "chunked" }])("has a limit on its body (%o)", async (headers) => {
    const { status, json } = await post(" ".repeat(300_000), { connection: "keep-alive", ...headers });
    expect([status, json.error.message]).toEqual([413, "The body is larger than 256 KiB."]);
  });

  test("has a limit on its address", async () => {
    expect(await query(`goal=${"a".repeat(66_000)}`)).toMatchObject({
      status: 431,
      text: expect.stringContaining("64 KiB"),
    });
  });

  test("must be JSON-RPC on /mcp", async () => {
    expect(await post("{")).toMatchObject({ status: 400, json: { error: { code: -32700 } } });
    expect(await post(" []")).toMatchObject({ status: 400 });
  });
});
