import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { createMcpHandler, inputRequired, Server } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { protectNumbers, restoreNumbers } from "../../src/core/model/index.js";
import { Upstream } from "../../src/host/mcp/index.js";
import { project, repository } from "../support/cli.js";
import { compileCatalog } from "../support/diagnose.js";
import { isRunning, listen, mcpTool, relayToMcp, serving } from "./support.js";

const PATIENT = { timeout: 30_000 };

function upstreamOf(config = {}) {
  const folder = project({ "list.json": { tools: [mcpTool("pid")] }, ".env": "FROM_FILE=yes\n" });
  const log = [];
  const upstream = new Upstream(
    "s",
    { ...(config.url ? {} : serving("list.json")), cwd: folder.dir, ...config },
    { log: (line) => log.push(line) },
  );
  onTestFinished(() => upstream.close());
  const lines = (file) => (existsSync(folder.path(file)) ? folder.read(file).trim().split("\n") : []);
  const say = async (name, options) => (await upstream.call(name, {}, options)).content[0].text;
  return { upstream, log, lines, say, ...folder };
}

test("a server starts on first use, once, and ends with its upstream", async () => {
  const { upstream, lines, say } = upstreamOf();
  expect(lines("started.log")).toEqual([]);
  const [pid, again] = await Promise.all([say("pid"), say("pid")]);
  expect([again, lines("started.log")]).toEqual([pid, [pid]]);
  const tools = await upstream.tools();
  expect(await upstream.tools()).toBe(tools);
  await say("change");
  expect(await upstream.tools()).not.toBe(tools);
  await upstream.close();
  expect(isRunning(Number(pid))).toBe(false);
  await expect(say("pid")).rejects.toThrow("stopped using");
});

test("a child gets a minimal environment and its own, and no credential comes back", async () => {
  vi.stubEnv("GIVEN", "s3cr3t-1");
  vi.stubEnv("UNRELATED", "private");
  onTestFinished(() => vi.unstubAllEnvs());
  const env = { API_TOKEN: `\${GIVEN}`, MODE: `\${UNSET:-fast}`, PLAIN: `$\${GIVEN}` };
  const { say } = upstreamOf({ env, env_file: ".env" });
  const seen = JSON.parse(await say("env"));
  expect(seen).toMatchObject({
    API_TOKEN: "<redacted>",
    MODE: "fast",
    PLAIN: `\${GIVEN}`,
    FROM_FILE: "yes",
    PATH: process.env.PATH,
  });
  expect([seen.UNRELATED, seen.GIVEN]).toEqual([undefined, undefined]);
  await expect(say("refuse")).rejects.toMatchObject({ code: -32602, message: "Bad <redacted>", data: ["<redacted>"] });
});

test("the folder may be a variable", async () => {
  const { dir, path } = project({ "list.json": { tools: [] } });
  vi.stubEnv("WORK", dir);
  onTestFinished(() => vi.unstubAllEnvs());
  const { servers } = await compileCatalog({ servers: { s: { ...serving("list.json"), cwd: `\${WORK}` } } });
  await upstreamOf(servers.s).say("pid");
  expect(existsSync(path("started.log"))).toBe(true);
});

test("a variable that is not set is named, and nothing starts", async () => {
  const { say, lines } = upstreamOf({ env: { KEY: `\${NOT_SET_ANYWHERE}` } });
  await expect(say("pid")).rejects.toThrow("The variable NOT_SET_ANYWHERE is not set.");
  expect(lines("started.log")).toEqual([]);
});

const DIGITS = '{"id":9007199254740993,"price":0.10000000000000000555,"whole":1.0,"huge":1e400}';
const echoed = async (upstream) =>
  restoreNumbers(JSON.stringify((await upstream.call("echo", JSON.parse(protectNumbers(DIGITS)))).structuredContent));

test("no digit changes on stdio", async () => expect(await echoed(upstreamOf().upstream)).toBe(DIGITS));

test("a call that kills its server is not sent again, and the next one gets a new server", async () => {
  const { say, lines, log } = upstreamOf();
  const first = await say("pid");
  await expect(say("die")).rejects.toThrow("The server exited with code 7 before it had answered.");
  expect(await say("pid")).not.toBe(first);
  expect([lines("calls.log"), log]).toEqual([["pid", "die", "pid"], ["s: The server exited with code 7."]]);
});

test("a server that keeps failing is started less and less often", async () => {
  const { say, lines, write } = upstreamOf();
  write("list.json", "{");
  // The clock stands still, so each pause is waited in full, and the sixth is too long to wait for.
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  for (let failures = 0; failures < 6; failures++) {
    vi.setSystemTime(Date.now() + 2000);
    await expect(say("pid")).rejects.toThrow(/exited with code 1 before it had started\.$/);
  }
  write("list.json", { tools: [] });
  await expect(say("pid")).rejects.toThrow("It can be tried again in 4 seconds.");
  expect(lines("started.log")).toEqual([]);
  vi.setSystemTime(Date.now() + 4000);
  expect([await say("pid")]).toEqual(lines("started.log"));
});

test("a slow call fails alone, and a frozen server is replaced", async () => {
  const { say, log, lines } = upstreamOf({ timeout: 2 });
  const first = await say("pid");
  await expect(say("wait")).rejects.toThrow("did not answer within 2 s");
  expect(await say("pid")).toBe(first);
  await expect(say("freeze")).rejects.toThrow("did not answer");
  await vi.waitFor(() => expect(log).toEqual(["s: The server has stopped answering."]), PATIENT);
  expect([(await say("pid")) === first, isRunning(Number(first))]).toEqual([false, false]);
  expect(lines("calls.log")).toEqual(["pid", "wait", "cancelled", "pid", "freeze", "pid"]);
});

test("progress is relayed, and a question goes only to the client that it can be for", async () => {
  const { say, lines } = upstreamOf();
  const progress = [];
  await say("progress", { onProgress: (one) => progress.push(one) });
  expect(progress).toEqual([{ progress: 1, total: 1 }]);

  const stop = new AbortController();
  const waiting = say("wait", { owner: "ann", signal: stop.signal }).catch((error) => error);
  const onElicit = async () => ({ action: "accept", content: {} });
  expect(await say("ask", { owner: "ann", onElicit })).toBe("accept");
  expect(await say("ask", { owner: "bob", onElicit })).toBe("cancel");
  stop.abort("enough");
  expect(await waiting).toBe("enough");
  expect(await say("ask", { owner: "bob", onElicit })).toBe("cancel");
  await vi.waitFor(() => expect(lines("calls.log")).toContain("cancelled"), PATIENT);
});

test.skipIf(process.platform === "win32")(
  "a server that ignores every request to stop ends when its parent is killed",
  async () => {
    const { dir } = project({ "list.json": { tools: [] } });
    const script = `
    import { Upstream } from "${pathToFileURL(join(repository, "dist/host/mcp/upstream.js"))}";
    const upstream = new Upstream("s", ${JSON.stringify({ ...serving("list.json", "stubborn"), cwd: dir })}, { log() {} });
    console.log((await upstream.call("pid", {})).content[0].text);
    process.kill(process.pid, "SIGKILL");`;
    const pid = await json(spawn(process.execPath, ["--input-type=module", "-e", script]).stdout);
    await vi.waitFor(() => expect(isRunning(pid)).toBe(false), PATIENT);
  },
);

test("over HTTP no digit changes, and a forgotten session costs one call", async () => {
  let session = 1;
  const calls = [];
  const url = await listen(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const body = Buffer.concat(await request.toArray()).toString();
    const { id, method } = JSON.parse(body);
    const reply = (result) =>
      response
        .writeHead(200, { "content-type": "text/event-stream", "mcp-session-id": session })
        .end(`data: {"jsonrpc":"2.0","id":${id},"result":${result}}\n\n`);
    if (method === "tools/call") calls.push(request.headers["mcp-session-id"]);
    if (method === "initialize") reply('{"protocolVersion":"2025-06-18"}');
    else if (request.headers["mcp-session-id"] !== String(session)) response.writeHead(404).end();
    else if (id === undefined) response.writeHead(202).end();
    else reply(`{"content":[],"structuredContent":${/"arguments":(\{.*?\})/.exec(body)[1]}}`);
  });
  const { upstream } = upstreamOf({ url });
  expect(await echoed(upstream)).toBe(DIGITS);
  session++;
  await expect(echoed(upstream)).rejects.toThrow("HTTP 404");
  expect([await echoed(upstream), calls]).toEqual([DIGITS, ["1", "1", "2"]]);
});

test("a server of the 2026 revision is asked back, gets its header arguments, and can change its list", async () => {
  const tools = [mcpTool("where", "Says where.", { region: { type: "string", "x-mcp-header": "Region" } })];
  const handler = createMcpHandler(
    () => {
      const server = new Server({ name: "s", version: "1" }, { capabilities: { tools: { listChanged: true } } });
      server.setRequestHandler("tools/list", () => ({ tools }));
      server.setRequestHandler("tools/call", (_, { mcpReq, http }) => {
        const answer = mcpReq.inputResponses?.sure;
        const sure = inputRequired.elicit({ message: "Sure?", requestedSchema: { type: "object", properties: {} } });
        const text = `${answer?.action} ${http.req.headers.get("mcp-param-region")}`;
        return answer ? { content: [{ type: "text", text }] } : inputRequired({ inputRequests: { sure } });
      });
      return server;
    },
    { legacy: "reject" },
  );
  onTestFinished(() => handler.close());
  const url = await listen((request, response) => relayToMcp(handler, request, response));
  const { upstream } = upstreamOf({ url });
  expect(await upstream.tools()).toHaveLength(1);
  const { content } = await upstream.call(
    "where",
    { region: "north" },
    { onElicit: async () => ({ action: "decline" }) },
  );
  expect(content).toEqual([{ type: "text", text: "decline north" }]);
  tools.push(mcpTool("new"));
  handler.notify.toolsChanged();
  await vi.waitFor(async () => expect(await upstream.tools()).toHaveLength(2), PATIENT);
});
