import { once } from "node:events";
import { createServer, type Server, type ServerResponse, STATUS_CODES } from "node:http";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import { ToolregError } from "../core/model/index.js";
import { SERVE_LIMITS } from "./limits.js";
import { McpEndpoint } from "./mcp-http.js";
import type { McpService } from "./mcp-service.js";
import { Router, type RouterOptions } from "./routes.js";

export interface HttpOptions extends Omit<RouterOptions, "mcp"> {
  host: string;
  /** 0 lets the system choose. */
  port: number;
  service: McpService;
}

export interface HttpService {
  url: string;
  /** Stops listening, and resolves when the requests under way have been answered. */
  close(): Promise<void>;
}

export async function serveHttp(options: HttpOptions): Promise<HttpService> {
  const { host, port, service } = options;
  const mcp = new McpEndpoint(service);
  const router = new Router({ ...options, mcp });
  const open = new Set<ServerResponse>();
  const timeout = SERVE_LIMITS.requestSeconds * 1000;
  const limits = { maxHeaderSize: SERVE_LIMITS.headerBytes, requestTimeout: timeout, headersTimeout: timeout };
  const server = createServer({ ...limits, connectionsCheckingInterval: 1000 }, (request, response) => {
    open.add(response);
    response.once("close", () => {
      open.delete(response);
      // A stream that began before the stop leaves its connection open.
      if (!server.listening) server.closeIdleConnections();
    });
    if (!server.listening) response.shouldKeepAlive = false;
    void router.answer(request, response);
  });
  server.on("clientError", refuseUnreadable);
  await listen(server, host, port);

  const { address, family, port: chosen } = server.address() as AddressInfo;
  const close = async () => {
    const closed = once(server.close(), "close");
    for (const response of open) response.shouldKeepAlive = false;
    mcp.closeStreams();
    const deadline = setTimeout(() => server.closeAllConnections(), SERVE_LIMITS.shutdownSeconds * 1000);
    await closed;
    clearTimeout(deadline);
    await mcp.close();
  };
  return { url: `http://${family === "IPv6" ? `[${address}]` : address}:${chosen}`, close };
}

async function listen(server: Server, host: string, port: number): Promise<void> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "EADDRINUSE") throw new ToolregError(`Port ${port} is in use.`, "Choose another with --port.");
    throw new ToolregError(
      `The server cannot listen on ${host}, port ${port}: ${message}.`,
      "Check --host and --port.",
    );
  }
}

const UNREADABLE: Record<string, [status: number, error: string]> = {
  HPE_HEADER_OVERFLOW: [431, `The address and headers are larger than ${SERVE_LIMITS.headerBytes / 1024} KiB.`],
  ERR_HTTP_REQUEST_TIMEOUT: [408, `The request took more than ${SERVE_LIMITS.requestSeconds} seconds to arrive.`],
};

/** Node's own refusals have no body, so they would not say what the limit is. */
function refuseUnreadable({ code = "" }: NodeJS.ErrnoException, socket: Duplex): void {
  if (!socket.writable) return void socket.destroy();
  const [status, error] = UNREADABLE[code] ?? [400, "This is not valid HTTP."];
  const body = JSON.stringify({ success: false, error });
  const headers = ["Connection: close", "Content-Type: application/json", `Content-Length: ${body.length}`];
  socket.end([`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, ...headers, "", body].join("\r\n"), () => socket.destroy());
}
