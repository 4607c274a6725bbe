import type { Command } from "commander";
import { diff } from "../../commands/index.js";
import { gateSentence } from "../../report/index.js";
import { type DiffFlags, diffFormatOption, failOnOption, printDiff } from "../diff-output.js";
import { type ServerFlags, serverOf, withServerFlags } from "../live-flags.js";
import { withExamples } from "../options.js";
import { tell } from "../output.js";
import { withOptions } from "../run.js";

export function define(command: Command): void {
  withExamples(
    command,
    "toolreg diff",
    "toolreg diff git:origin/main --fail-on breaking",
    "toolreg diff 1.3.0 1.4.0 --format markdown",
    "toolreg diff old-tools.json new-tools.json",
    'toolreg diff tools.json --mcp-command "node server.js"',
  )
    .description("Show what changed between two versions of the tools, what it breaks and what it costs.")
    .argument("[old]", "an archived version, a file, a folder, - or git:REF[:PATH] (default: the last version built)")
    .argument("[new]", "the same (default: the catalog)")
    .addOption(failOnOption())
    .option("--fail-on-unread", "exit with 1 if any part of the new side could not be read")
    .option("--inputs-only", "compare only what a caller may send")
    .option("--verbose", "show every warning, without folding repeats")
    .option("--exact", "do not assume that callers send only declared parameters")
    .addOption(diffFormatOption())
    .action(run);
  withServerFlags(command);
}

async function run(old: string | undefined, next: string | undefined, flags: DiffFlags & ServerFlags): Promise<void> {
  const { failOn } = flags;
  const server = serverOf(next, flags);
  const result = await withOptions(flags, (options) => diff(old, server ?? next, options));
  printDiff(result, flags, [old, next]);
  const { report, failing } = result;
  if (report === undefined) return;
  const sides = [old ?? "", next ?? "", flags.exact ? "--exact" : ""].filter(Boolean);
  if (failOn !== undefined && failing.length > 0)
    tell(gateSentence(failing, failOn, result.catalogPath ? sides : undefined));
  if (flags.failOnUnread && report.coverage.partial.length > 0)
    tell("Some code could not be read, which fails --fail-on-unread.");
}
