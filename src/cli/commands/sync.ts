import type { Command } from "commander";
import { type SyncedServer, type SyncOptions, sync } from "../../commands/index.js";
import { escapeTerminal, gateSentence } from "../../report/index.js";
import { type DiffFlags, diffFormatOption, failOnOption, printDiff } from "../diff-output.js";
import { withInterruption } from "../interruption.js";
import { withTimeoutFlag } from "../live-flags.js";
import { catalogOption, withExamples } from "../options.js";
import { tell } from "../output.js";
import { withOptions } from "../run.js";

const EXIT_SERVER_FAILED = 2;

export function define(command: Command): void {
  withExamples(command, "toolreg sync", "toolreg sync files tracker", "toolreg sync --check --fail-on breaking")
    .description("Ask the catalog's servers for their tools, save the answers in servers/, and show what changed.")
    .argument("[server...]", "only these (default: all)")
    .addOption(catalogOption())
    .option("--check", "write nothing, and exit with 1 if a server has drifted")
    .addOption(failOnOption())
    .option("--inputs-only", "compare only what a caller may send")
    .option("--exact", "do not assume that callers send only declared parameters")
    .addOption(diffFormatOption());
  withTimeoutFlag(command).action(run);
}

async function run(names: string[], flags: DiffFlags & SyncOptions): Promise<void> {
  const result = await withOptions(flags, (options) =>
    withInterruption((signal) => sync({ ...options, servers: names, signal })),
  );
  const { ok, servers, failing, report, diagnostics } = result;
  // Without a report there may be no error either: the old snapshots only did not fit the catalog.
  if (report || !ok || flags.format === "json") printDiff(result, flags, [flags.from], { ok, servers, diagnostics });
  for (const server of servers) tell(escapeTerminal(`${server.name}: ${outcomeOf(server, flags.check)}`));
  if (failing.length > 0)
    tell(
      flags.failOn
        ? gateSentence(failing, flags.failOn, [])
        : "Run `toolreg sync`, review the changes, and commit them.",
    );
  if (servers.some(({ status }) => status === "failed")) process.exitCode = EXIT_SERVER_FAILED;
}

function outcomeOf({ status, file }: SyncedServer, isCheck?: boolean): string {
  if (status === "unchanged") return "unchanged";
  if (status === "failed") return `failed, so ${isCheck ? "it was not checked" : `${file} was not written`}`;
  return isCheck ? (status === "new" ? `${file} is missing` : `differs from ${file}`) : `wrote ${file}`;
}
