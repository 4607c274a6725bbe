import { relative } from "node:path";
import type { Command } from "commander";
import { type GatewaySetup, type ImportOptions, type ImportResult, importCatalog } from "../../commands/index.js";
import { listWords, plural, ToolregError } from "../../core/model/index.js";
import { findCatalog } from "../../pipeline/index.js";
import { escapeTerminal, tally } from "../../report/index.js";
import { printDiagnostics } from "../inputs.js";
import { withInterruption } from "../interruption.js";
import { type ServerFlags, serverOf, withServerFlags } from "../live-flags.js";
import { formatOption, withExamples } from "../options.js";
import { EXIT_FINDINGS, printJson, printVerbatim, tell } from "../output.js";
import { type FlagsOf, withOptions } from "../run.js";

type Flags = FlagsOf<ImportOptions> & ServerFlags;

export function define(command: Command): void {
  withExamples(
    command,
    "toolreg import openapi.yaml",
    "toolreg import .mcp.json",
    'toolreg import --mcp-command "npx -y @modelcontextprotocol/server-filesystem ." --out vendor/files.yaml',
    'toolreg import --mcp-url https://example.com/mcp --header "Authorization: Bearer $TOKEN"',
  )
    .description("Write a catalog that builds to the same tools as a tool list, source code, OpenAPI or an MCP server.")
    .argument("[input]", "a file, a folder, - or git:REF[:PATH] (default: the catalog)")
    .option("-o, --out <path>", "a file, a folder, or - for standard output (default: tool_catalog.yaml)")
    .option("--force", "replace a file that is there")
    .addOption(formatOption("text", "json"))
    .action(run);
  withServerFlags(command).option("--raw", "save its list as it was sent, even if a tool has errors");
}

async function run(input: string | undefined, flags: Flags): Promise<void> {
  const server = serverOf(input, flags);
  if (flags.raw && !server) throw new ToolregError("--raw needs --mcp-command or --mcp-url.");
  const given = { ...flags, out: flags.out === "-" ? (false as const) : flags.out };
  const result = await withOptions(given, (options) => {
    options.onProgress?.(server ? "Asking the server for its tools" : "Importing");
    return server
      ? withInterruption((signal) => importCatalog(server, { ...options, signal }))
      : importCatalog(input, options);
  });
  if (!result.ok) process.exitCode = EXIT_FINDINGS;
  const { ok, tools, path, text, gateway, diagnostics } = result;
  const file = path && relative(process.cwd(), path);
  if (flags.format === "json") printJson({ ok, file, tools, catalog: path ? undefined : text, gateway, diagnostics });
  else explain(result, file, server !== undefined);
  if (gateway && flags.format !== "json") explainGateway(gateway, path, flags.live);
}

function explain(result: ImportResult, file: string | undefined, isSnapshot: boolean): void {
  const { ok, tools = 0, path, text = "", diagnostics } = result;
  printDiagnostics(result);
  if (!ok) {
    const wayOut = isSnapshot ? " Add --raw to save the list as it is; then correct it, or `exclude` those tools." : "";
    tell(`${tally(diagnostics)}. Nothing was written.${wayOut}`);
  } else if (file === undefined) {
    printVerbatim(text);
  } else if (!result.gateway) {
    const argument = findCatalog(process.cwd()) === path ? "" : ` ${file}`;
    tell(escapeTerminal(`Wrote ${plural(tools, "tool")} to ${file}. Next: toolreg build${argument}`));
  }
}

/** The entry is the result, unless the catalog itself has gone to standard output. */
function explainGateway(
  { servers, variables, entry }: GatewaySetup,
  path: string | undefined,
  isSynced?: boolean,
): void {
  const say = (text: string) => tell(escapeTerminal(text));
  const names = listWords(Object.keys(variables));
  if (path !== undefined) {
    const file = relative(process.cwd(), path);
    const sync = `toolreg sync${findCatalog(process.cwd()) === path ? "" : ` --from ${file}`}`;
    const next = isSynced
      ? ", and the tools of those that answered to servers/."
      : `. Next${names && `, with ${names} set`}: ${sync}`;
    say(`Wrote ${plural(servers.length, "server")} to ${file}${next}`);
  }
  const toFillIn = Object.values(variables).some((value) => value.startsWith("<"));
  say(
    `\nTo use the gateway, replace the servers in the client's file with this entry${toFillIn ? ", and fill in each <…>" : ""}:\n\n`,
  );
  if (path === undefined) say(JSON.stringify(entry, null, 2));
  else printJson(entry);
}
