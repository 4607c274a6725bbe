import { type Command, InvalidArgumentError } from "commander";
import { ToolregError } from "../../core/model/index.js";
import { escapeTerminal } from "../../report/index.js";
import { Access, describe, InvalidInput, LiveRegistry, SERVE_LIMITS } from "../../serve/index.js";
import { manifestOrExplain } from "../inputs.js";
import {
  commaList,
  type FilterFlags,
  filterFromFlags,
  fromOption,
  wholeNumber,
  withExamples,
  withFilterFlags,
} from "../options.js";
import { tell } from "../output.js";
import { VERSION } from "../version.js";

const DEFAULT_HOST = "127.0.0.1";
const DEFAULT_PORT = 8765;

interface Flags extends FilterFlags {
  from?: string;
  history?: string;
  http?: number | true;
  host?: string;
  port?: number;
  allowHost?: string[];
  allowOrigin?: string[];
  rateLimit?: number;
}

interface Service {
  close(): Promise<void>;
}

export function define(command: Command): void {
  withExamples(command, "toolreg serve --profile support", "toolreg serve --http --port 8080")
    .description("Serve help, manifests and tool search to models, over MCP and HTTP. No tool is ever run.")
    .addOption(fromOption())
    .option("--history <file>", "let find_tools learn from this history")
    .optionsGroup("HTTP (the bearer token is read from TOOLREG_TOKEN):")
    .option("--http [port]", "serve MCP and REST over HTTP instead of MCP over stdio", portNumber)
    .option("--host <address>", `where to listen; any but loopback needs a token (default: ${DEFAULT_HOST})`)
    .option("--port <number>", `0 takes a free one (default: ${DEFAULT_PORT})`, portNumber)
    .option("--allow-host <names>", "further names under which clients reach the server", commaList)
    .option("--allow-origin <origins>", "web origins whose pages may call it", commaList)
    .option(
      "--rate-limit <count>",
      `requests a minute from one address; 0 for no limit (default: ${SERVE_LIMITS.requestsPerMinute})`,
      wholeNumber(0),
    );
  withFilterFlags(command).action(run);
}

function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("Give a port from 0 to 65535.");
}

const log = (message: string) => tell(escapeTerminal(message));

async function run(flags: Flags): Promise<void> {
  // The flags are checked before the tools are loaded, which may take a while.
  const start = flags.http === undefined ? overStdio(flags) : overHttp(flags);
  const { from, profile, history } = flags;
  let live: LiveRegistry;
  try {
    live = await LiveRegistry.open({ from, profile, filter: filterFromFlags(flags), history, log });
  } catch (error) {
    if (error instanceof InvalidInput) return void manifestOrExplain(error.compilation);
    throw error;
  }
  const { service, where } = await start(live);
  const stopped = closeOnSignal(service);
  // On stdio, a client ends the server by closing its input. The SDK pauses the input when it gives up.
  if (flags.http === undefined) process.stdin.once("end", () => stopped.abort()).once("pause", () => stopped.abort());
  log(`Serving ${describe(live.current)} ${where}`);
  await live.follow(stopped.signal);
}

function overStdio({ from, host, port, allowHost, allowOrigin, rateLimit }: Flags) {
  if ([host, port, allowHost, allowOrigin, rateLimit].some((flag) => flag !== undefined)) {
    throw new ToolregError("--host, --port, --allow-host, --allow-origin and --rate-limit need --http.", "Add --http.");
  }
  if (from === "-")
    throw new ToolregError(
      "MCP needs standard input, so the tools cannot come from it.",
      "Name a file, or add --http.",
    );
  return async (live: LiveRegistry) => {
    const { serveStdio } = await import("@modelcontextprotocol/server/stdio");
    const { mcpServer } = await import("../../serve/mcp.js");
    const service = serveStdio(() => mcpServer(() => live.current, VERSION), {
      onerror: ({ message }) => log(message),
    });
    return { service, where: "over MCP on stdio" };
  };
}

function overHttp(flags: Flags) {
  const { host = DEFAULT_HOST, allowHost: allowedHosts, allowOrigin: allowedOrigins } = flags;
  const access = new Access({ host, token: process.env.TOOLREG_TOKEN, allowedHosts, allowedOrigins });
  const port = flags.port ?? (typeof flags.http === "number" ? flags.http : DEFAULT_PORT);
  const requestsPerMinute = flags.rateLimit ?? SERVE_LIMITS.requestsPerMinute;
  const onError = (error: unknown) => log(`A request failed. ${(error as Error).stack}`);
  return async (live: LiveRegistry) => {
    const { serveHttp } = await import("../../serve/http.js");
    const service = await serveHttp({ live, access, host, port, requestsPerMinute, onError, version: VERSION });
    return { service, where: `at ${service.url}` };
  };
}

/** A second signal is left to Node, which ends the process at once. */
function closeOnSignal(service: Service): AbortController {
  const stopped = new AbortController();
  const close = async () => {
    process.off("SIGINT", close).off("SIGTERM", close);
    log("Stopping.");
    stopped.abort();
    await service.close();
  };
  process.on("SIGINT", close).on("SIGTERM", close);
  return stopped;
}
