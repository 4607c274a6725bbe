import type { Command } from "commander";
import { show, type ToolsOptions } from "../../commands/index.js";
import { helpText } from "../../report/index.js";
import { failWithErrors } from "../inputs.js";
import { formatOption, fromOption, withExamples, withFilterFlags } from "../options.js";
import { EXIT_FINDINGS, paint, paintMessage, print, printJson, tell } from "../output.js";
import { type FlagsOf, withOptions } from "../run.js";

export function define(command: Command): void {
  withExamples(command, "toolreg show", "toolreg show create_issue --from github.json --format json")
    .description("Print what the help tool answers. The JSON form is exactly what a model gets.")
    .argument("[topic...]", "a tool, category, group or topic, or a few words (default: the index)")
    .addOption(fromOption())
    .addOption(formatOption("text", "json"));
  withFilterFlags(command).action(run);
}

async function run(words: string[], flags: FlagsOf<ToolsOptions>): Promise<void> {
  const { reply, ...findings } = await withOptions(flags, (options) => show(words.join(" "), options));
  if (!reply) return failWithErrors(findings);
  if (!reply.success) process.exitCode = EXIT_FINDINGS;
  if (flags.format === "json") printJson(reply);
  else if (reply.success) print(helpText(reply, paint));
  else tell(helpText(reply, paintMessage));
}
