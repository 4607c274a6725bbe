import { relative } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_TIMEOUT_SECONDS, type ImportOptions, type ImportResult, importCatalog } from "../../commands/index.js";
import { plural, ToolregError } from "../../core/model/index.js";
import type { McpServer } from "../../host/mcp/index.js";
import { findCatalog } from "../../pipeline/index.js";
import { escapeTerminal, tally } from "../../report/index.js";
import { printDiagnostics } from "../inputs.js";
import { withInterruption } from "../interruption.js";
import { formatOption, withExamples } from "../options.js";
import { EXIT_FINDINGS, printJson, printVerbatim, tell } from "../output.js";
import { type FlagsOf, withOptions } from "../run.js";

interface Flags extends FlagsOf<ImportOptions> {
  mcpCommand?: string;
  mcpUrl?: string;
  header?: string[];
  timeout: number;
}

export function define(command: Command): void {
  withExamples(
    command,
    "toolreg import openapi.yaml",
    'toolreg import --mcp-command "npx -y @modelcontextprotocol/server-filesystem ." --out vendor/files.yaml',
    'toolreg import --mcp-url https://example.com/mcp --header "Authorization: Bearer $TOKEN"',
  )
    .description("Write a catalog that builds to the same tools as a tool list, source code, OpenAPI or an MCP server.")
    .argument("[input]", "a file, a folder, - or git:REF[:PATH] (default: the catalog)")
    .option("-o, --out <path>", "a file, a folder, or - for standard output (default: tool_catalog.yaml)")
    .option("--force", "replace a file that is there")
    .addOption(formatOption("text", "json"))
    .optionsGroup("A live MCP server:")
    .addOption(new Option("--mcp-command <command>", "start it with this shell command").conflicts("mcpUrl"))
    .option("--mcp-url <url>", "reach it at this address")
    .option("-H, --header <header>", 'send "Name: value" with each request; may be repeated', collect)
    .option("--timeout <seconds>", "give up after this long", seconds, DEFAULT_TIMEOUT_SECONDS)
    .option("--raw", "save its list as it was sent, even if a tool has errors")
    .optionsGroup("Options:")
    .action(run);
}

const collect = (text: string, earlier: string[] = []) => [...earlier, text];

function seconds(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError("Give a number of seconds above 0.");
  return Number(text);
}

async function run(input: string | undefined, flags: Flags): Promise<void> {
  const server = serverOf(input, flags);
  const given = { ...flags, out: flags.out === "-" ? (false as const) : flags.out, timeoutSeconds: flags.timeout };
  const result = await withOptions(given, (options) => {
    options.onProgress?.(server ? "Asking the server for its tools" : "Importing");
    return server
      ? withInterruption((signal) => importCatalog(server, { ...options, signal }))
      : importCatalog(input, options);
  });
  if (!result.ok) process.exitCode = EXIT_FINDINGS;
  const { ok, tools, path, text, diagnostics } = result;
  const file = path && relative(process.cwd(), path);
  if (flags.format === "json") printJson({ ok, file, tools, catalog: path ? undefined : text, diagnostics });
  else explain(result, file, server !== undefined);
}

function explain(result: ImportResult, file: string | undefined, isSnapshot: boolean): void {
  const { ok, tools = 0, path, text = "", diagnostics } = result;
  printDiagnostics(result);
  if (!ok) {
    const wayOut = isSnapshot ? " Add --raw to save the list as it is; then correct it, or `exclude` those tools." : "";
    tell(`${tally(diagnostics)}. Nothing was written.${wayOut}`);
  } else if (file === undefined) {
    printVerbatim(text);
  } else {
    const argument = findCatalog(process.cwd()) === path ? "" : ` ${file}`;
    tell(escapeTerminal(`Wrote ${plural(tools, "tool")} to ${file}. Next: toolreg build${argument}`));
  }
}

function serverOf(input: string | undefined, { mcpCommand, mcpUrl, header, raw }: Flags): McpServer | undefined {
  if (header && mcpUrl === undefined) {
    throw new ToolregError("--header needs --mcp-url.", "A server started by --mcp-command reads your environment.");
  }
  if (mcpCommand === undefined && mcpUrl === undefined) {
    if (raw) throw new ToolregError("--raw needs --mcp-command or --mcp-url.");
    return undefined;
  }
  if (input !== undefined) {
    throw new ToolregError(
      "Give an input or a server, not both.",
      "Put a command or a header that has spaces in quotes.",
    );
  }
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
