import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const SERVER = fileURLToPath(new URL("fixtures/server.mjs", import.meta.url));

/** An entry of `servers` that lists what `file` says. */
export const serving = (file, ...args) => ({ command: process.execPath, args: [SERVER, file, ...args] });

export const mcpTool = (
  name,
  description = `Does what ${name.length} letters say.`,
  properties = {},
  required = [],
) => ({
  name,
  description,
  inputSchema: { type: "object", properties, required },
});

/** An HTTP server on loopback until the test ends. Returns its origin. */
export async function listen(handle) {
  const server = createServer(handle);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // A container may have nobody to collect a process that has ended.
    return !existsSync("/proc/self") || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** Passes one of Node's requests to a handler of the official server package. */
export async function relayToMcp(handler, request, response) {
  const { method, headers } = request;
  const body = method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
  const answer = await handler.fetch(new Request("http://localhost/mcp", { method, headers, body }));
  response.writeHead(answer.status, Object.fromEntries(answer.headers));
  for await (const chunk of answer.body ?? []) response.write(chunk);
  response.end();
}
