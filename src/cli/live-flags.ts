import { type Command, InvalidArgumentError, Option } from "commander";
import { ToolregError } from "../core/model/index.js";
import type { McpServer } from "../host/mcp/index.js";
import { DEFAULT_TIMEOUT_SECONDS } from "../pipeline/index.js";

export interface ServerFlags {
  mcpCommand?: string;
  mcpUrl?: string;
  header?: string[];
}

/** `--timeout`, which becomes the option `timeoutSeconds`. */
export function withTimeoutFlag(
  command: Command,
  description = `give up on a server after this long (default: ${DEFAULT_TIMEOUT_SECONDS})`,
): Command {
  return command
    .option("--timeout <seconds>", description, seconds)
    .hook("preAction", () => void command.setOptionValue("timeoutSeconds", command.getOptionValue("timeout")));
}

export function withLiveFlags(command: Command): Command {
  return withTimeoutFlag(
    command
      .optionsGroup("Running servers:")
      .option("--live", "start the input's servers and ask them, instead of reading snapshots"),
  );
}

/** For one server that no catalog declares. */
export function withServerFlags(command: Command): Command {
  return command
    .optionsGroup("Running servers:")
    .addOption(new Option("--mcp-command <command>", "start one with this shell command").conflicts("mcpUrl"))
    .option("--mcp-url <url>", "reach one at this address")
    .option("-H, --header <header>", 'send "Name: value" with each request; may be repeated', collect);
}

const collect = (text: string, earlier: string[] = []) => [...earlier, text];

function seconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError("Give a number of seconds above 0.");
  return Number(text);
}

/** The server that the flags name, if they name one. It takes the place of `input`. */
export function serverOf(
  input: string | undefined,
  { mcpCommand, mcpUrl, header }: ServerFlags,
): McpServer | undefined {
  if (header && mcpUrl === undefined) {
    throw new ToolregError("--header needs --mcp-url.", "A server started by --mcp-command reads your environment.");
  }
  if (mcpCommand === undefined && mcpUrl === undefined) return undefined;
  if (input !== undefined)
    throw new ToolregError(
      "Give an input or a server, not both.",
      "Put a command or a header that has spaces in quotes.",
    );
  if (mcpUrl !== undefined) return { url: mcpUrl, headers: headersOf(header ?? []) };
  if (!mcpCommand?.trim())
    throw new ToolregError("--mcp-command is empty.", "Give the command that starts the server.");
  return { command: mcpCommand };
}

/** Not left to commander, whose complaint would repeat the credential. */
function headersOf(lines: string[]): Record<string, string> {
  const pairs = lines.map((line, index) => {
    const [, name, value] = /^\s*([\w.-]+)\s*[:=](.*)$/s.exec(line) ?? [];
    if (name === undefined) throw new ToolregError(`Header ${index + 1} has no name.`, 'Write it as "Name: value".');
    return [name, value?.trim()];
  });
  return Object.fromEntries(pairs);
}
