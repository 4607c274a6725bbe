import { type Diagnostic, ToolregError } from "../core/model/index.js";
import { VERSION } from "../host/version.js";
import type { SourceLines } from "../pipeline/index.js";
import { Access, describe, InvalidInput, LiveRegistry, SERVE_LIMITS } from "../serve/index.js";
import type { ToolsOptions } from "./tools.js";

export const DEFAULT_HOST = "127.0.0.1";
export const DEFAULT_PORT = 8765;

export interface ServeOptions extends Omit<ToolsOptions, "onWarning"> {
  /** A history file for `find_tools` to learn from. It is read again with each build. */
  history?: string;
  /** Serve MCP and REST over HTTP. Without it, MCP is served on this process's standard input and output. */
  http?: HttpOptions;
  /** Takes a sentence for the operator. */
  onLog?: (message: string) => void;
}

export interface HttpOptions {
  /** Default: 127.0.0.1. Any address but loopback needs a `token`. */
  host?: string;
  /** Default: 8765. 0 takes a free one. */
  port?: number;
  /** The bearer token that requests must carry. */
  token?: string;
  /** Further names under which clients reach the server. */
  allowedHosts?: string[];
  /** Web origins whose pages may call the server. */
  allowedOrigins?: string[];
  /** From one address; 0 for no limit. Default: 6,000. */
  requestsPerMinute?: number;
}

export interface ServeResult {
  ok: boolean;
  /** Why the input cannot be served. */
  diagnostics: Diagnostic[];
  /** There when `ok`. */
  server?: RunningServer;
}

export interface RunningServer {
  /** There over HTTP. */
  url?: string;
  /** Stops listening and watching. Resolves when the requests under way have been answered. */
  close(): Promise<void>;
}

export async function serve(options: ServeOptions): Promise<ServeResult & Partial<SourceLines>> {
  const { onLog: log = () => {} } = options;
  // The options are checked before the tools are loaded, which may take a while.
  const start = options.http ? overHttp(options.http, log) : overStdio(options, log);
  const live = await LiveRegistry.open({ ...options, log }).catch((error) => {
    if (error instanceof InvalidInput) return error;
    throw error;
  });
  if (live instanceof InvalidInput) {
    return { ok: false, diagnostics: live.compilation.diagnostics, sourceLine: live.compilation.sourceLine };
  }
  const service: RunningServer = await start(live);
  const stopped = new AbortController();
  const following = live.follow(stopped.signal);
  log(`Serving ${describe(live.current)} ${service.url ? `at ${service.url}` : "over MCP on stdio"}`);
  const close = async () => {
    stopped.abort();
    await Promise.all([service.close(), following]);
  };
  // On stdio, a client ends the server by closing its input. The SDK pauses the input when it gives up.
  if (!options.http) process.stdin.once("end", () => stopped.abort()).once("pause", () => stopped.abort());
  return { ok: true, diagnostics: [], server: { url: service.url, close } };
}

function overStdio({ from }: ServeOptions, log: (message: string) => void) {
  if (from === "-") {
    throw new ToolregError(
      "MCP needs standard input, so the tools cannot come from it.",
      "Name a file, or add --http.",
    );
  }
  return async (live: LiveRegistry) => {
    const { serveStdio } = await import("@modelcontextprotocol/server/stdio");
    const { mcpServer } = await import("../serve/mcp.js");
    return serveStdio(() => mcpServer(() => live.current, VERSION), { onerror: ({ message }) => log(message) });
  };
}

function overHttp(options: HttpOptions, log: (message: string) => void) {
  const { host = DEFAULT_HOST, port = DEFAULT_PORT, requestsPerMinute = SERVE_LIMITS.requestsPerMinute } = options;
  const access = new Access({ ...options, host });
  const onError = (error: unknown) => log(`A request failed. ${(error as Error).stack}`);
  return async (live: LiveRegistry) => {
    const { serveHttp } = await import("../serve/http.js");
    return serveHttp({ live, access, host, port, requestsPerMinute, onError, version: VERSION });
  };
}
