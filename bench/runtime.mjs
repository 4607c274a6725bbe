// What help on demand saves, how fast the server answers, and what the runtime weighs: runtime.mjs [SECONDS]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { Registry } from "../dist/core/index.js";
import { formatNumber } from "../dist/core/model/text.js";
import { loadCounter } from "../dist/host/tokenizer/count.js";
import { Project } from "../dist/pipeline/project.js";
import { corpusPath, median, percentile, printTable } from "./support.mjs";

const SECONDS = Number(process.argv[2] ?? 3);
const CONNECTIONS = 8;
const INPUT = corpusPath("mcp", "github.json");
const local = (path) => fileURLToPath(new URL(path, import.meta.url));

async function printSaving() {
  const count = await loadCounter();
  const tokensOf = (value) => count(JSON.stringify(value));
  const { manifest, authoredSchemas } = await new Project().load(INPUT);
  const registry = Registry.from(manifest);
  const asAuthored = ({ tool_id: name, description }) => ({
    name,
    description,
    input_schema: authoredSchemas.get(name),
  });
  const all = tokensOf(manifest.tools.map(asAuthored));
  const prompt = count(registry.prompt({ mode: "condensed" }));
  const definitions = tokensOf(registry.helpTools({ target: "anthropic" }));
  const pages = registry.toolIds.map((id) => tokensOf(registry.help(id))).sort((a, b) => b - a);
  const row = (label, lookups) => {
    const total = prompt + definitions + lookups;
    return [
      label,
      ...[prompt, definitions, lookups, total].map(formatNumber),
      `${(100 * (1 - total / all)).toFixed(1)}%`,
    ];
  };
  console.log(`github.json: all ${manifest.tools.length} tools cost ${formatNumber(all)} o200k_base tokens.`);
  printTable([
    ["On demand", "Prompt", "Four tools", "Lookups", "Total", "Saving"],
    row("Two median pages", 2 * median(pages)),
    row("The two longest pages", pages[0] + pages[1]),
  ]);
}

/** Starts a server that prints its address, runs `work` against it, and stops it. */
async function withServer(args, work) {
  const child = spawn(process.execPath, args, { env: { ...process.env, TOOLREG_TOKEN: undefined } });
  try {
    const [line] = await once(child.stderr, "data");
    const [url] = /http:\S+/.exec(line) ?? [];
    if (!url) throw new Error(`The server did not start: ${line}`);
    return await work(url);
  } finally {
    child.kill();
  }
}

async function load(url, { path, body, ...options }, seconds) {
  const agent = new Agent({ keepAlive: true });
  const times = [];
  const end = performance.now() + seconds * 1000;
  const client = async () => {
    for (let start = performance.now(); start < end; start = performance.now()) {
      const [response] = await once(request(url + path(), { agent, ...options }).end(body), "response");
      const reply = await text(response);
      if (response.statusCode !== 200 || reply.includes('"isError":true')) throw new Error(`Refused: ${reply}`);
      times.push(performance.now() - start);
    }
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, client));
  agent.destroy();
  return { rate: times.length / seconds, p95: percentile(times, 0.95) };
}

async function measure(url, call) {
  await load(url, call, SECONDS / 3);
  return load(url, call, SECONDS);
}

const BARE_SERVER = `
  const server = require("node:http").createServer((_, response) => response.end("x".repeat(4000)));
  server.listen(0, "127.0.0.1", () => console.error("http://127.0.0.1:" + server.address().port));`;

const META = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": {},
};
let serial = 0;
const CALLS = {
  "Listing, repeated": { path: () => "/tools/query_available_tools" },
  // The serial number keeps the caches of replies and goals out of it.
  "Listing, new filter": { path: () => `/tools/query_available_tools?context=n:${serial++}` },
  "Listing, new goal": { path: () => `/tools/query_available_tools?goal=merge+pull+request+${serial++}` },
  "MCP tools/call help": {
    path: () => "/mcp",
    method: "POST",
    headers: {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      "mcp-protocol-version": "2026-07-28",
      "mcp-method": "tools/call",
      "mcp-name": "help",
    },
    body: JSON.stringify({
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params: { name: "help", arguments: { topic: "create_issue" }, _meta: META },
    }),
  },
};

async function printSpeed() {
  const bare = await withServer(["--eval", BARE_SERVER], (url) => measure(url, { path: () => "/" }));
  const row = (label, { rate, p95 }) => [label, formatNumber(rate), p95.toFixed(1), (rate / bare.rate).toFixed(2)];
  const rows = [row("Bare node:http, 4 kB", bare)];
  const serve = [local("../bin/toolreg.js"), "serve", "--from", INPUT, "--http", "--port", "0", "--rate-limit", "0"];
  await withServer(serve, async (url) => {
    for (const [label, call] of Object.entries(CALLS)) rows.push(row(label, await measure(url, call)));
  });
  printTable([[`Loopback, ${CONNECTIONS} connections`, "Requests/s", "p95 ms", "Ratio to bare"], ...rows]);
}

async function printSize() {
  const options = { bundle: true, minify: true, platform: "browser", format: "esm", write: false };
  const [{ contents }] = (await build({ entryPoints: [local("../dist/core/index.js")], ...options })).outputFiles;
  const kilobytes = ({ length }) => `${formatNumber(length / 1000)} kB`;
  printTable([
    ["For a browser", "Minified", "Gzipped"],
    ["toolreg/runtime", kilobytes(contents), kilobytes(gzipSync(contents))],
  ]);
}

await printSaving();
await printSpeed();
await printSize();
