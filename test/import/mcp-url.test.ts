import { json } from "node:stream/consumers";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { listen as listenOnLoopback, relayToMcp } from "../servers/support.js";
import { project } from "../support/cli.js";
import { pagedServer, TOOLS } from "./fixtures/server.mjs";
import { startImport } from "./support.js";

const BEARER = ["--header", "Authorization: Bearer s3cr3t-1"];

const listen = async (handle) => ({ url: `${await listenOnLoopback(handle)}/mcp` });

const snapshot = (url, ...args) => startImport(project().dir, ["--mcp-url", url, "--out", "-", ...args]).done;
const idsIn = ({ stdout }) => Object.keys(parse(stdout).tools);

/** The answer of a server of an older revision. */
function answer({ id, method }, protocolVersion) {
  const hello = { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "old", version: "0" } };
  return JSON.stringify({ jsonrpc: "2.0", id, result: method === "initialize" ? hello : { tools: TOOLS } });
}

test("a server of the current revision gets the headers with each request", async () => {
  const mcp = createMcpHandler(() => pagedServer(), { legacy: "reject" });
  const seen = new Set();
  const { url } = await listen((request, response) => {
    seen.add(`${request.headers.authorization}, ${request.headers["x-mode"]}`);
    relayToMcp(mcp, request, response);
  });
  const result = await snapshot(url, ...BEARER, "-H", "X-Mode: numbers");
  expect([idsIn(result), [...seen]]).toEqual([["add", "list", "wipe"], ["Bearer s3cr3t-1, numbers"]]);
  expect(result.stdout).toContain("Sum two numbers.");
  expect(result.stdout + result.stderr).not.toMatch(/s3cr3t|127\.0\.0\.1/);
});

test("an older server's session is opened and ended", async () => {
  const methods = [];
  const { url } = await listen(async (request, response) => {
    methods.push(request.method);
    if (request.method !== "POST") return response.writeHead(405).end();
    const message = await json(request);
    if (message.method !== "initialize" && request.headers["mcp-session-id"] !== "one")
      return response.writeHead(500).end();
    if (message.id === undefined) return response.writeHead(202).end();
    response
      .writeHead(200, { "content-type": "application/json", "mcp-session-id": "one" })
      .end(answer(message, "2025-03-26"));
  });
  expect(idsIn(await snapshot(url))).toHaveLength(3);
  expect(methods).toContain("DELETE");
});

test("the first revision's event stream is the last resort", async () => {
  let stream = null;
  const { url } = await listen(async (request, response) => {
    if (request.headers.authorization !== "Bearer s3cr3t-1") return response.writeHead(401).end();
    if (request.method === "GET") {
      stream = response.writeHead(200, { "content-type": "text/event-stream" });
      return stream.write("event: endpoint\ndata: /messages\n\n");
    }
    if (request.url !== "/messages") return response.writeHead(405).end();
    const message = await json(request);
    if (message.id !== undefined) stream.write(`data: ${answer(message, "2024-11-05")}\n\n`);
    response.writeHead(202).end();
  });
  expect(idsIn(await snapshot(url, ...BEARER))).toHaveLength(3);
});

test("a credential that comes back in a tool is not saved", async () => {
  const mcp = createMcpHandler(() =>
    pagedServer([{ ...TOOLS[0], description: "Uses s3cr3t-1, s3cr3t-2 and s3cr3t-3." }]),
  );
  const { url } = await listen((request, response) => relayToMcp(mcp, request, response));
  const { stdout } = await snapshot(`${url.replace("//", "//me:s3cr3t-3@")}?api_key=s3cr3t-2`, ...BEARER);
  expect(parse(stdout).tools.add.description).toBe("Uses <redacted>, <redacted> and <redacted>.");
});

test.each([
  ["refused access (HTTP 401)", (request, response) => response.writeHead(401).end(request.headers.authorization)],
  ["answered with HTTP 404", (request, response) => response.writeHead(404).end(request.url)],
  [
    "does not speak MCP",
    (request, response) =>
      response.setHeader("content-type", "application/json").end(request.headers.authorization.repeat(9)),
  ],
  ["within 2 seconds", () => {}],
])("a failure says why and repeats no credential: %s", async (message, handle) => {
  const { url } = await listen(handle);
  const { status, stderr } = await snapshot(
    `${url}?key=s3cr3t-2`,
    ...BEARER,
    "--timeout",
    message.includes("within") ? "2" : "30",
  );
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toContain("s3c");
});

test("a connection that is dropped is explained", async () => {
  const { url } = await listen((request) => request.socket.destroy());
  expect((await snapshot(url)).stderr).toContain("cannot be reached");
});

test("headers do not follow a redirect to another origin", async () => {
  let requests = 0;
  const other = await listen((_, response) => response.end(String(++requests)));
  const { url } = await listen((_, response) => response.writeHead(307, { location: other.url }).end());
  expect([(await snapshot(url, ...BEARER)).stderr, requests]).toEqual([expect.stringContaining("redirects"), 0]);
});

test.each([[["-H", "Bearer s3cr3t"]], [["-H", "Key: s3cr3t\nmore"]], [["-H", "Authorization:", "s3cr3t"]]])(
  "a malformed header is refused without being shown: %j",
  async (args) => {
    const { url } = await listen((_, response) => response.end());
    const { status, stderr } = await snapshot(url, ...args);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/header/i)]);
    expect(stderr).not.toContain("s3cr3t");
  },
);
