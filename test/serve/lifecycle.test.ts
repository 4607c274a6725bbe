import { once } from "node:events";
import { rmSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { Access } from "../../src/serve/access.js";
import { RateLimit } from "../../src/serve/rate-limit.js";
import { shop } from "../runtime/shop.js";
import { project, toolreg } from "../support/cli.js";
import { manifestOf } from "../support/manifest.js";
import { MANIFEST, startServer } from "../support/server.js";
import { builtShop } from "./mcp-session.js";

const QUERY = "/tools/query_available_tools";

describe("a new build", () => {
  test("is picked up without a dropped request, and a broken one is not", async () => {
    const folder = builtShop();
    const server = await startServer(folder.dir, ["--profile", "support", "--rate-limit", "0"]);
    const seen = new Set();
    let isDone = false;
    const traffic = (async () => {
      while (!isDone) seen.add(await server.ask(QUERY).then(({ status, json }) => `${status} ${json.version}`));
    })();

    const broken = [
      [JSON.stringify(shop("2.1.0")).slice(0, 500), "gpt_tools_manifest.json:1"],
      [{ ...shop("2.2.0"), conventions: [] }, "its digest is wrong"],
      [{ ...shop("2.3.0"), format_version: 2 }, "format"],
      [manifestOf([{ tool_id: "a" }], { version: "2.4.0" }), 'no profile named "support"'],
      [manifestOf([], { build: { help_tools: { prefix: "x_" } } }), "Restart the server"],
    ];
    for (const [content, words] of broken) {
      folder.write(MANIFEST, content);
      await server.logged(words);
    }
    rmSync(folder.path(MANIFEST));
    await server.logged("There is no dist-manifests");
    expect((await server.ask("/health")).json).toMatchObject({ status: "ok", version: "2.0.0", stale: true });

    folder.write(MANIFEST, shop("3.0.0"));
    await expect.poll(() => seen.has("200 3.0.0"), { timeout: 30_000 }).toBe(true);
    isDone = true;
    await traffic;
    expect([...seen]).toEqual(["200 2.0.0", "200 3.0.0"]);
    expect((await server.ask("/health")).json.stale).toBe(false);
    expect((await server.ask(`${QUERY}?last_version=2.0.0`)).json.added).toMatchObject([{ tool_id: "billing" }]);
    expect((await server.ask("/manifest/1.0.0")).json.version).toBe("1.0.0");
  });

  test("is picked up from a catalog's sources too, until there is a manifest", async () => {
    const tools = (...names) =>
      names.map((name) => ({ name, description: "Does it.", inputSchema: { type: "object" } }));
    const folder = project({ "tool_catalog.yaml": "name: mine\nsources: [more.json]", "more.json": tools("a") });
    const server = await startServer(folder.dir);
    folder.write("more.json", tools("a", "b"));
    await server.logged("Now serving mine 1.0.0 (2 tools).");

    folder.write(MANIFEST, shop());
    await server.logged("Now serving shop 1.0.0");
  });
});

test("replicas give the same tags, and a damaged archive stops neither", async () => {
  const folder = builtShop();
  folder.write("dist-manifests/versions/0.5.0/gpt_tools_manifest.json", "{");
  const replicas = await Promise.all([startServer(folder.dir), startServer(folder.dir)]);
  const { etag } = (await replicas[0].ask("/manifest")).headers;
  expect((await replicas[1].ask("/manifest", { headers: { "if-none-match": etag } })).status).toBe(304);
  expect(replicas[0].log()).toContain("Version 0.5.0 is left out.");

  const taken = folder.run("serve", "--http", new URL(replicas[0].url).port);
  expect([taken.status, taken.stderr]).toEqual([2, expect.stringContaining("is in use")]);
});

test("a token and a rate limit guard all but health", async () => {
  const server = await startServer(builtShop().dir, ["--rate-limit", "4"], { TOOLREG_TOKEN: "sesame" });
  const ask = (authorization) => server.ask("/manifest", { headers: { authorization } });
  expect(await server.ask(QUERY)).toMatchObject({
    status: 401,
    headers: { "www-authenticate": 'Bearer realm="toolreg"' },
  });
  expect((await server.ask("/mcp", { method: "POST" })).status).toBe(401);
  expect((await ask("Bearer sesam")).status).toBe(401);
  expect((await ask("bearer sesame")).status).toBe(200);
  const refused = await ask("Bearer sesame");
  expect([refused.status, refused.json.error]).toEqual([429, expect.stringContaining("4 requests a minute")]);
  expect(Number(refused.headers["retry-after"])).toBeGreaterThan(0);
  expect((await server.ask("/health")).json).toEqual({ status: "ok" });
  expect(server.log()).not.toContain("sesame");
});

test("an allowance refills with time, for each client apart", () => {
  const limit = new RateLimit(2);
  const waits = [
    limit.take("a", 0),
    limit.take("a", 0),
    limit.take("a", 0),
    limit.take("b", 0),
    limit.take("a", 30_001),
  ];
  expect(waits).toEqual([0, 0, 30, 0, 0]);
});

test("off loopback, a token is needed, and a bare address is a good Host", () => {
  expect(() => new Access({ host: "0.0.0.0" })).toThrow("needs a bearer token");
  expect(() => new Access({ host: "::", token: "" })).toThrow("needs a bearer token");
  const access = new Access({ host: "0.0.0.0", token: "sesame" });
  expect(() => access.checkHostAndOrigin({ host: "192.0.2.1:8765" })).not.toThrow();
  expect(() => access.checkHostAndOrigin({ host: "other.example" })).toThrow("--allow-host");
});

test.each(["SIGTERM", "SIGINT"])("%s lets a request under way finish", async (signal) => {
  const server = await startServer(builtShop().dir);
  const headers = {
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
    expect: "100-continue",
  };
  const slow = request(`${server.url}/mcp`, { method: "POST", headers });
  await once(slow, "continue");
  const exited = server.stop(signal);
  await server.logged("Stopping");
  slow.end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }));
  const [response] = await once(slow, "response");
  expect(await text(response)).toContain("fetchToolManifest");
  expect(await exited).toBe(0);
});

test.each([
  [["--port", "0"], {}, 2, "need --http"],
  [["--from", "-"], {}, 2, "MCP needs standard input"],
  [["--http", "0", "--allow-origin", "*"], {}, 2, "is not an origin"],
  [["--http", "70000"], {}, 2, "from 0 to 65535"],
  [[], { [MANIFEST]: { ...shop(), conventions: [] } }, 1, "its digest is wrong"],
  [[], { "tool_catalog.yaml": "tools: { a: { description: A., dependencies: [b] } }" }, 1, "[unknown-dependency]"],
])("serve %j does not start (case %#)", (args, files, status, words) => {
  const result = toolreg(["serve", ...args], { cwd: project(files).dir, input: "" });
  expect(result).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(words) });
});
