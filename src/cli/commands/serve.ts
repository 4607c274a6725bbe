import { type Command, InvalidArgumentError, Option } from "commander";
import {
  DEFAULT_HOST,
  DEFAULT_PORT,
  EXPOSURES,
  type HttpOptions,
  type ServeOptions,
  serve,
} from "../../commands/index.js";
import { LEVELS, ToolregError } from "../../core/model/index.js";
import { escapeTerminal } from "../../report/index.js";
import { SERVE_LIMITS } from "../../serve/index.js";
import { failWithErrors } from "../inputs.js";
import { commaList, fromOption, wholeNumber, withExamples, withFilterFlags } from "../options.js";
import { progressLine, tell } from "../output.js";
import { type FlagsOf, optionsFrom } from "../run.js";
import { withSemanticFlags } from "../selection-flags.js";

interface Flags
  extends Omit<FlagsOf<ServeOptions>, "http" | "level">,
    Pick<ServeOptions, "level">,
    Pick<HttpOptions, "host" | "port"> {
  http?: number | true;
  allowHost?: string[];
  allowOrigin?: string[];
  rateLimit?: number;
}

export function define(command: Command): void {
  withExamples(
    command,
    "toolreg serve --profile support",
    "toolreg serve --http --port 8080",
    "toolreg serve --gateway --expose search",
  )
    .description(
      "Serve help and tool search over MCP and HTTP. With --gateway, serve the tools and forward their calls.",
    )
    .addOption(fromOption())
    .option("--history <file>", "let find_tools learn from this history");
  withSemanticFlags(command)
    .optionsGroup("Gateway:")
    .option("--gateway", "serve the catalog's tools, and forward their calls to its servers and APIs")
    .addOption(
      new Option("--expose <how>", "list every tool, or put them behind a search (default: list)").choices(EXPOSURES),
    )
    .addOption(new Option("--level <level>", "how far to compress the definitions (default: compact)").choices(LEVELS))
    .option("--record <file>", "append each call's goal, tool and outcome to this history, and learn from it")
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

async function run({ level, ...flags }: Flags): Promise<void> {
  const progress = progressLine();
  const onLog = (message: string) => {
    progress.clear();
    tell(escapeTerminal(message));
  };
  const options = { ...optionsFrom(flags, progress.report), level, http: httpOptions(flags), onLog };
  progress.report("");
  const { server, ...findings } = await serve(options).finally(progress.clear);
  if (!server) return failWithErrors(findings);
  // A second signal is left to Node, which ends the process at once.
  const close = async () => {
    process.off("SIGINT", close).off("SIGTERM", close);
    tell("Stopping.");
    await server.close();
  };
  process.on("SIGINT", close).on("SIGTERM", close);
}

function httpOptions({ http, host, port, allowHost, allowOrigin, rateLimit }: Flags): HttpOptions | undefined {
  const given = { host, port, allowedHosts: allowHost, allowedOrigins: allowOrigin, requestsPerMinute: rateLimit };
  if (http !== undefined)
    return { ...given, port: port ?? (http === true ? undefined : http), token: process.env.TOOLREG_TOKEN };
  if (Object.values(given).every((flag) => flag === undefined)) return undefined;
  throw new ToolregError("--host, --port, --allow-host, --allow-origin and --rate-limit need --http.", "Add --http.");
}
