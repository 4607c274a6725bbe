import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import type { McpHttpHandler } from "@modelcontextprotocol/server";
import { SERVE_LIMITS } from "./limits.js";
import { HttpError } from "./reply.js";

/** Passes one of Node's requests to the SDK's handler, which speaks in the web's `Request` and `Response`. */
export async function relayToMcp(mcp: McpHttpHandler, request: IncomingMessage, response: ServerResponse) {
  const body = await readBody(request);
  // MCP dropped batches in 2025, and one would count as a single request toward the rate limit.
  if (body.toString().trimStart().startsWith("[")) throw new HttpError(400, "Send one JSON-RPC message, not a batch.");
  const headers = Object.entries(request.headers).map(([name, value]): [string, string] => [name, String(value)]);
  const gone = new AbortController();
  response.once("close", () => response.writableFinished || gone.abort());
  const init = { method: "POST", headers, body, signal: gone.signal };
  const answer = await mcp.fetch(new Request("http://localhost/mcp", init));
  response.writeHead(answer.status, Object.fromEntries(answer.headers));
  if (!answer.body || !answer.headers.get("content-type")?.startsWith("text/event-stream")) {
    response.end(Buffer.from(await answer.arrayBuffer()));
  } else {
    // A client that hangs up on a stream is no fault.
    await pipeline(Readable.fromWeb(answer.body as ReadableStream), response).catch(() => {});
  }
}

function readBody(request: IncomingMessage): Promise<Buffer<ArrayBuffer>> {
  const { bodyBytes } = SERVE_LIMITS;
  return new Promise((resolve, reject) => {
    const refuse = () => reject(new HttpError(413, `The body is larger than ${bodyBytes / 1024} KiB.`));
    if (Number(request.headers["content-length"]) > bodyBytes) return refuse();
    const chunks: Buffer[] = [];
    let size = 0;
    // The excess is read and thrown away, since a client that is cut off never sees the refusal.
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > bodyBytes) refuse();
      else chunks.push(chunk);
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
    request.on("error", () => reject(new HttpError(400, "The body was cut short.")));
  });
}
