// What the gateway lists, what it adds to a call, and how it holds up: gateway.mjs [size|latency|soak]…
// It needs the interop peers. For the comparison, set FASTMCP_PYTHON to a Python that has fastmcp.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { formatNumber } from "../dist/core/model/text.js";
import { loadCounter } from "../dist/host/tokenizer/count.js";
import { corpusJson, median, percentile, printTable } from "./support.mjs";

const local = (path) => fileURLToPath(new URL(path, import.meta.url));
const node = (...args) => ({ command: process.execPath, args });
const BIN = local("../bin/toolreg.js");
const FIXTURE = local("../test/serve/fixtures/upstream.mjs");
const EVERYTHING = local("../test/interop/node_modules/@modelcontextprotocol/server-everything/dist/index.js");

const cwd = mkdtempSync(join(tmpdir(), "toolreg-bench-"));
const write = (name, value) => writeFileSync(join(cwd, name), JSON.stringify(value));
const gateway = (...flags) => node(BIN, "serve", "--gateway", ...flags);

function sync(servers) {
  write("tool_catalog.json", { servers });
  execFileSync(process.execPath, [BIN, "sync"], { cwd, stdio: "ignore" });
}

async function connect(transport, mode = "legacy") {
  const client = new Client({ name: "bench", version: "1.0.0" }, { versionNegotiation: { mode } });
  await client.connect(transport);
  return client;
}

const start = (command) => connect(new StdioClientTransport({ ...command, cwd, stderr: "ignore" }));

async function size() {
  const count = await loadCounter();
  write("many.json", corpusJson("mcp", "ms365.json"));
  const direct = node(FIXTURE, "many.json");
  sync({ many: direct });
  const rows = [["Listed", "Tools", "Tokens"]];
  const ways = { Direct: direct, "Gateway, list": gateway(), "Gateway, search": gateway("--expose", "search") };
  for (const [label, command] of Object.entries(ways)) {
    const client = await start(command);
    const { tools } = await client.listTools();
    rows.push([
      label,
      tools.length,
      formatNumber(count(JSON.stringify(tools)) + count(client.getInstructions() ?? "")),
    ]);
    await client.close();
  }
  printTable(rows);
}

// One connected client is FastMCP's fastest set-up. By default its proxy opens a session for each call.
const FASTMCP_PROXY = `
import asyncio, sys
from fastmcp import Client
from fastmcp.client.transports import StdioTransport
from fastmcp.server import create_proxy
async def main():
    async with Client(StdioTransport(sys.argv[1], sys.argv[2:])) as client:
        await create_proxy(client).run_async(show_banner=False)
asyncio.run(main())`;

async function latency() {
  const [rounds, callsPerRound] = [30, 100];
  const direct = node(EVERYTHING);
  sync({ everything: direct });
  const echo = { name: "echo", arguments: { message: "hello" } };
  const python = process.env.FASTMCP_PYTHON;
  const ways = [
    ["Direct", direct, echo],
    ["Gateway, list", gateway(), echo],
    ["Gateway, search", gateway("--expose", "search"), { name: "call_tool", arguments: echo }],
    ...(python
      ? [["FastMCP's proxy", { command: python, args: ["-c", FASTMCP_PROXY, direct.command, ...direct.args] }, echo]]
      : []),
  ];
  const runs = [];
  for (const [label, command, call] of ways) runs.push({ label, call, client: await start(command), times: [] });
  // In turns, so that other load on the machine falls on all alike. The first third warms up.
  for (let round = 0; round < rounds; round++) {
    for (const { client, call, times } of runs) {
      for (let i = 0; i < callsPerRound; i++) {
        const begun = performance.now();
        const { content } = await client.callTool(call);
        if (round >= rounds / 3) times.push(performance.now() - begun);
        if (content[0].text !== "Echo: hello") throw new Error(content[0].text);
      }
    }
  }
  await Promise.all(runs.map(({ client }) => client.close()));
  const base = median(runs[0].times);
  printTable([
    ["echo on stdio", "Median ms", "p95 ms", "Added ms", "Ratio to direct"],
    ...runs.map(({ label, times }) => [
      label,
      ...[median(times), percentile(times, 0.95), median(times) - base, median(times) / base].map((value) =>
        value.toFixed(2),
      ),
    ]),
  ]);
}

async function soak() {
  const [calls, clients, killEvery] = [20_000, 16, 500];
  const names = ["a", "b", "c", "d"];
  const inputSchema = { type: "object", properties: { serial: { type: "integer" } } };
  for (const name of names)
    write(`${name}.json`, { tools: ["echo", "pid"].map((tool) => ({ name: tool, inputSchema })) });
  sync(Object.fromEntries(names.map((name) => [name, { ...node(FIXTURE, `${name}.json`), prefix: `${name}_` }])));
  const { command, args } = gateway("--http", "--port", "0", "--rate-limit", "0");
  const child = spawn(command, args, { cwd, env: { ...process.env, TOOLREG_TOKEN: undefined } });
  const tally = { Right: 0, "Failed by a kill": 0, Lost: 0, "Mixed up": 0, "Sent twice": 0, Kills: 0 };
  const memory = [];
  try {
    const url = new URL(`${/http:\S+/.exec(await once(child.stderr, "data"))}/mcp`);
    let next = 0;
    const work = async (mode) => {
      const client = await connect(new StreamableHTTPClientTransport(url), mode);
      const call = (name, input) =>
        client.callTool({ name, arguments: input }, { timeout: 30_000 }).catch(() => undefined);
      for (let serial = next++; serial < calls; serial = next++) {
        if (serial % killEvery === killEvery - 1) {
          const pid = Number((await call(`${names[tally.Kills % names.length]}_pid`, {}))?.content[0].text);
          if (pid > 0 && process.kill(pid, "SIGKILL")) tally.Kills++;
        }
        if (serial % (calls / 10) === calls / 10 - 1)
          memory.push(execFileSync("ps", ["-o", "rss=", "-p", String(child.pid)]) / 1024);
        const result = await call(`${names[serial % names.length]}_echo`, { serial });
        const isRight = result?.content[0].text === JSON.stringify({ serial });
        tally[!result ? "Lost" : result.isError ? "Failed by a kill" : isRight ? "Right" : "Mixed up"]++;
      }
      await client.close();
    };
    // Half of the clients have sessions, and half speak the revision without them.
    await Promise.all(Array.from({ length: clients }, (_, i) => work(i % 2 ? "legacy" : { pin: "2026-07-28" })));
  } finally {
    child.kill();
    await once(child, "close");
  }
  const received = names.flatMap((name) =>
    readFileSync(join(cwd, `${name}.json.calls`), "utf8").match(/"serial":\d+/g),
  );
  tally["Sent twice"] = received.length - new Set(received).size;
  printTable([["Calls", ...Object.keys(tally)], [calls, ...Object.values(tally)].map(formatNumber)]);
  console.log(`The gateway's resident MB after each tenth: ${memory.map(formatNumber).join(", ")}`);
  if (tally.Lost + tally["Mixed up"] + tally["Sent twice"] > 0) process.exitCode = 1;
}

const PARTS = { size, latency, soak };
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) await PARTS[name]();
} finally {
  rmSync(cwd, { recursive: true });
}
