import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { declaredAddress, takeSnapshot } from "../../src/host/mcp/index.js";
import { project } from "../support/cli.js";
import { listen, mcpTool, serving } from "./support.js";

const TOOLS = ["one", "two", "three"].map((name) => mcpTool(name));

// The limit is far off, so a fault that were only found by waiting would fail the test.
const snapshot = async (config) => (await takeSnapshot(declaredAddress("s", config), { timeoutSeconds: 3600 })).list;
const withQuirk = (quirk) =>
  snapshot({ ...serving("list.json", quirk), cwd: project({ "list.json": { tools: TOOLS } }).dir });

test.each([
  "empty cursor, more",
  "empty cursor, end",
  "empty cursor, restart",
  "same cursor",
  "overlap",
  "no newline",
  "colours",
  "BOM",
  "error: null",
  "unended",
  "logs a part",
  "echoes",
  "nulls",
])("each tool is read once from a server with the quirk: %s", async (quirk) =>
  expect(await withQuirk(quirk)).toEqual({ name: "s", tools: TOOLS }),
);

test.each([
  ["NaN", "not valid JSON", '"x":NaN'],
  ["indented", "over several lines", "version"],
  ["ignored cursor", "in a loop", "could lack tools"],
])("an answer that cannot be read is shown at once: %s", async (quirk, message, shown) => {
  await expect(withQuirk(quirk)).rejects.toMatchObject({
    message: expect.stringContaining(message),
    fix: expect.stringContaining(shown),
  });
});

test("a command that is not there is named", async () => {
  await expect(snapshot({ command: "no-such-server --stdio" })).rejects.toThrow(
    'The command "no-such-server" was not found.',
  );
});

const overHttp = (type, frame) =>
  listen(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method } = await json(request);
    if (id === undefined) return response.writeHead(202).end();
    if (method === "server/discover") return response.writeHead(400).end();
    const greeting = {
      protocolVersion: "2025-06-18",
      capabilities: { tools: null },
      serverInfo: { name: "s" },
      instructions: null,
    };
    const result = method === "initialize" ? greeting : { tools: TOOLS, nextCursor: null };
    response
      .writeHead(200, { "content-type": type })
      .end(frame(JSON.stringify({ jsonrpc: "2.0", id, result, error: null }), method));
  });

test.each([
  ["application/json", (text) => `\ufeff${text}`],
  ["text/plain", (text) => text],
  ["text/event-stream", (text) => `: hello\r\n\r\nevent: message\r\ndata: ${text.replace(",", ",\r\ndata: ")}\r\n\r\n`],
  ["text/event-stream", (text) => `data: ${text}`],
])("loose answers are read over HTTP too: %s %#", async (type, frame) => {
  expect(await snapshot({ url: await overHttp(type, frame) })).toEqual({ name: "s", tools: TOOLS });
});

test.each([
  [-1, "not valid JSON"],
  [5, "without an answer"],
])("an event that is cut at %i fails at once", async (end, message) => {
  const url = await overHttp(
    "text/event-stream",
    (text, method) => `data: ${method === "initialize" ? text : text.slice(0, end)}\n\n`,
  );
  await expect(snapshot({ url })).rejects.toThrow(message);
});
