import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { mcpServer } from "../../src/adapters/mcp/index.js";
import { Registry } from "../../src/core/index.js";
import { object, shop } from "./shop.js";

test("on demand, a client is told of each loaded tool, and gets structured content where a schema promises it", async () => {
  const registry = Registry.from(
    shop("1.0.0", { check_balance: { output_schema: object({ cents: { type: "integer" } }) } }),
  );
  const toolset = registry.toolset({
    target: "mcp",
    mode: "on-demand",
    profile: "support",
    handlers: () => ({ cents: 5 }),
  });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await mcpServer(toolset, { name: "shop", version: "1" }).connect(far);
  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(near);
  let changes = 0;
  client.setNotificationHandler("notifications/tools/list_changed", () => void changes++);

  for (const topic of ["check_balance", "check_balance", ""])
    await client.callTool({ name: "help", arguments: { topic } });
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain("check_balance");
  expect(changes).toBe(1);
  const content = [{ type: "text", text: '{"cents":5}' }];
  expect(await client.callTool({ name: "check_balance" })).toEqual({
    content,
    structuredContent: { cents: 5 },
    isError: false,
  });
  expect(await client.callTool({ name: "search_orders", arguments: { query: "a" } })).toEqual({
    content,
    isError: false,
  });
});
