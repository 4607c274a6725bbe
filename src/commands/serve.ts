import { resolve } from "node:path";
import { type Diagnostic, type Level, markNumber, ToolregError } from "../core/model/index.js";
import type { HistoryEvent } from "../core/select/index.js";
import { appendHistory } from "../host/store/index.js";
import type { SourceLines } from "../pipeline/index.js";
import {
  Access,
  describe,
  InvalidInput,
  type LiveOptions,
  LiveRegistry,
  type McpService,
  SERVE_LIMITS,
} from "../serve/index.js";
import { loadSelectorInputs, missingGoals, type SelectorInputOptions } from "./selector-inputs.js";
import type { ToolsOptions } from "./tools.js";

export const DEFAULT_HOST = "127.0.0.1";
export const DEFAULT_PORT = 8765;
export const EXPOSURES = ["list", "search"] as const;

export interface ServeOptions extends Omit<ToolsOptions, "onWarning">, Pick<SelectorInputOptions, "semantic"> {
  /** A history file for `find_tools` to learn from. It is read again with each build. */
  history?: string;
  /** Serve the catalog's own tools, and forward their calls to its `servers` and APIs. */
  gateway?: boolean;
  /** How a gateway offers its tools: all in a list (the default), or behind a search. */
  expose?: (typeof EXPOSURES)[number];
  /** Of a gateway's definitions. Default: compact. */
  level?: Level;
  /** A history file to which a gateway appends each call's goal, tool and outcome. It is also the default `history`. */
  record?: string;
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

type Log = (message: string) => void;

/** Starts a transport. `onEnd` is called if the client ends it. */
type Start = (live: LiveRegistry, service: McpService, onEnd: () => void) => Promise<RunningServer>;

export async function serve(options: ServeOptions): Promise<ServeResult & Partial<SourceLines>> {
  const { onLog: log = () => {} } = options;
  // The options are checked before the tools are loaded, which may take a while.
  const start = options.http ? overHttp(options.http, log) : overStdio(options, log);
  const input = gatewayInput(options);
  const registry = { ...input.registry, embedder: await readyEmbedder(options) };
  const live = await LiveRegistry.open({ ...options, ...input, registry, log }).catch((error) => {
    if (error instanceof InvalidInput) return error;
    throw error;
  });
  if (live instanceof InvalidInput) {
    return { ok: false, diagnostics: live.compilation.diagnostics, sourceLine: live.compilation.sourceLine };
  }
  const gateway = options.gateway ? await openGateway(live, options, log) : undefined;
  const service = gateway ?? (await import("../serve/mcp.js")).helpService(() => live.current);

  const stopped = new AbortController();
  const transport: RunningServer = await start(live, service, () => void close());
  const following = live.follow(stopped.signal);
  const close = async () => {
    stopped.abort();
    await Promise.all([transport.close(), following]);
    await gateway?.close();
  };
  const where = transport.url ? `at ${transport.url}` : "over MCP on stdio";
  log(`Serving ${describe(live.current)} ${gateway ? "as a gateway " : ""}${where}`);
  const served = new Set(gateway && live.current.toolIds);
  const tools = live.compilation.manifest?.tools.filter(({ tool_id }) => served.has(tool_id)) ?? [];
  for (const { message, fix } of missingGoals(tools)) log(`${message} ${fix}`);
  return { ok: true, diagnostics: [], server: { url: transport.url, close } };
}

/** An embedding model that cannot be loaded stops the start, and not each search. */
async function readyEmbedder({ semantic, cwd, onProgress }: ServeOptions) {
  if (semantic) onProgress?.("Loading the embedding model");
  const { embedder } = await loadSelectorInputs({ semantic, cwd });
  await embedder?.(["Is the model ready?"], { purpose: "goal" });
  return embedder;
}

/** How the tools of a gateway are loaded. Nothing without `gateway`. */
function gatewayInput({
  gateway,
  expose,
  level,
  record,
  history = record,
  cwd = "",
  onLog,
}: ServeOptions): Partial<LiveOptions> {
  if (!gateway) {
    if ((expose ?? level ?? record) === undefined) return {};
    throw new ToolregError("--expose, --level and --record need --gateway.", "Add --gateway.");
  }
  const onRecord = (event: HistoryEvent) => {
    try {
      appendHistory(resolve(cwd, record as string), event);
    } catch (error) {
      onLog?.(`A call could not be recorded in ${record}. ${(error as Error).message}`);
    }
  };
  const registry = { repair: true, bigIntegers: markNumber, ...(record !== undefined && { onRecord }) };
  return { needsCatalog: true, history, registry };
}

async function openGateway(live: LiveRegistry, { expose = "list", level = "compact" }: ServeOptions, log: Log) {
  const { routes } = live.compilation;
  if (!live.current.toolIds.some((id) => routes.has(id))) {
    throw new ToolregError(
      "The gateway has no tool that it can call.",
      "It needs a local catalog with `servers`, or an OpenAPI source with a `base_url`. `toolreg import CONFIG` makes one from an MCP client's configuration.",
    );
  }
  const { Gateway } = await import("../serve/gateway/gateway.js");
  return new Gateway(live, { expose, level, log });
}

function overStdio({ from }: ServeOptions, log: Log): Start {
  if (from === "-") {
    throw new ToolregError(
      "MCP needs standard input, so the tools cannot come from it.",
      "Name a file, or add --http.",
    );
  }
  return async (_, service, onEnd) => (await import("../serve/stdio.js")).serveOverStdio(service, { log, onEnd });
}

function overHttp(options: HttpOptions, log: Log): Start {
  const { host = DEFAULT_HOST, port = DEFAULT_PORT, requestsPerMinute = SERVE_LIMITS.requestsPerMinute } = options;
  const access = new Access({ ...options, host });
  const onError = (error: unknown) => log(`A request failed. ${(error as Error).stack}`);
  return async (live, service) => {
    const { serveHttp } = await import("../serve/http.js");
    return serveHttp({ live, service, access, host, port, requestsPerMinute, onError });
  };
}
