import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Upstream } from "../../src/host/mcp/index.js";
import { load, sync } from "../../src/index.js";
import { project, repository } from "../support/cli.js";

const PYTHON = join(repository, "test/interop/.venv/bin/python");
const FASTMCP = `
import sys
from fastmcp import Context, FastMCP

mcp = FastMCP("sums", instructions="Use add_up for sums.")

@mcp.tool
async def add_up(a: int, b: int, ctx: Context) -> int:
    """Adds two numbers."""
    await ctx.report_progress(1, 1)
    return a + b

print("Starting")
mcp.run(**({"transport": sys.argv[1], "host": "127.0.0.1", "port": int(sys.argv[2])} if sys.argv[2:] else {}))
`;

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

async function fastMcp(transport, cwd) {
  const env = { FASTMCP_CHECK_FOR_UPDATES: "off" };
  if (transport === "stdio") return { command: PYTHON, args: ["server.py"], env, cwd };
  const port = await freePort();
  const child = spawn(PYTHON, ["server.py", transport, String(port)], { cwd, env, stdio: "ignore" });
  onTestFinished(() => void child.kill("SIGKILL"));
  await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/`), { timeout: 120_000, interval: 250 });
  return { url: `http://127.0.0.1:${port}/${transport === "sse" ? "sse" : "mcp"}` };
}

test.each(["stdio", "http", "sse"])(
  "FastMCP over %s is synced and called, with progress and every digit",
  async (transport) => {
    const { dir: cwd, write } = project({ "server.py": FASTMCP });
    const server = await fastMcp(transport, cwd);
    write("tool_catalog.yaml", { servers: { sums: { ...server, prefix: "py_" } } });
    expect(await sync({ cwd, timeoutSeconds: 120 })).toMatchObject({ ok: true, diagnostics: [] });
    expect((await load({ cwd })).manifest).toMatchObject({
      groups: { sums: { system_prompt_active: "Use py_add_up for sums." } },
      tools: [{ tool_id: "py_add_up" }],
    });

    const upstream = new Upstream("sums", server, { log() {} });
    onTestFinished(() => upstream.close());
    const progress = [];
    const { content } = await upstream.call(
      "add_up",
      { a: Number.MAX_SAFE_INTEGER, b: 2 },
      { onProgress: (one) => progress.push(one) },
    );
    expect([content, progress]).toMatchObject([[{ text: "9007199254740993" }], [{ progress: 1 }]]);
  },
);
