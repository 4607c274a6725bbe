import { expect, test } from "vitest";
import { Registry } from "../../src/core/index.js";
import { SECRET, shop } from "../runtime/shop.js";
import { project } from "../support/cli.js";
import { MANIFEST, startServer } from "../support/server.js";

const serveShop = (...args) => startServer(project({ [MANIFEST]: shop() }).dir, ["--profile", "support", ...args]);

test("GET /bundle and GET /toolset give what the runtime does, within the server's bounds", async () => {
  const { ask } = await serveShop();
  const registry = Registry.from(shop(), { profile: "support" });
  const bundle = await ask("/bundle?target=anthropic&level=minimal&tools=refund_order,zebra_wipe");
  expect(bundle.json).toEqual(registry.bundle({ target: "anthropic", level: "minimal", tools: ["refund_order"] }));
  const { json, text } = await ask("/toolset?target=mcp");
  expect(json).toEqual({
    instructions: expect.stringContaining("Be polite."),
    tools: registry.bundle({ target: "mcp" }).tools,
  });
  expect(text).not.toMatch(SECRET);
  for (const query of ["", "?target=nobody", "?target=mcp&group=sales"]) {
    expect((await ask(`/bundle${query}`)).status).toBe(400);
  }
});

test("POST /resolve checks a call, and keeps every digit", async () => {
  const { ask } = await serveShop();
  const post = (body, query = "") => ask(`/resolve${query}`, { method: "POST", body });
  const refund = (input, more = "") => `{"target":"anthropic","name":"refund_order","arguments":${input}${more}}`;
  const big = '{"order_id":"O-1","cents":1873465019283746501}';
  for (const input of [big, JSON.stringify(big)])
    expect((await post(refund(input))).text).toContain(`"arguments":${big}`);

  const quoted = '{"order_id":"O-1","cents":"5"}';
  expect(await post(refund(quoted))).toMatchObject({ status: 200, json: { ok: false, errors: [{ path: "/cents" }] } });
  expect((await post(refund(quoted, ',"repair":true'))).json.arguments.cents).toBe(5);
  expect((await post(refund(big), "?read_only=true")).json.errors[0].code).toBe("unknown-tool");
  expect((await post('{"target":"mcp","name":"zebra_wipe"}')).json.errors[0].code).toBe("unknown-tool");

  for (const body of ["", "[]", "null", '{"name":"billing"}', refund("{}", ',"repiar":true')]) {
    expect((await post(body)).status, body).toBe(400);
  }
  expect((await post(" ".repeat(300_000))).status).toBe(413);
  expect((await ask("/resolve")).status).toBe(405);
});

test("a batch is answered at 2025-03-26, and each of its messages counts toward the rate limit", async () => {
  const { ask } = await serveShop("--rate-limit", "6");
  const post = (count, revision) => {
    const body = JSON.stringify(Array.from({ length: count }, (_, id) => ({ jsonrpc: "2.0", id, method: "ping" })));
    const accept = "application/json, text/event-stream";
    return ask("/mcp", {
      method: "POST",
      body,
      headers: { accept, "content-type": "application/json", "mcp-protocol-version": revision },
    });
  };
  expect((await post(2, "2025-03-26")).text.match(/"result"/g)).toHaveLength(2);
  expect((await post(2, "2025-11-25")).status).toBe(400);
  expect((await post(50, "2025-03-26")).status).toBe(429);
});
