import type { Command } from "commander";
import { Registry } from "../../core/runtime/index.js";
import { helpText } from "../../report/index.js";
import { manifestOrExplain } from "../inputs.js";
import {
  type FilterFlags,
  filterFromFlags,
  formatOption,
  fromOption,
  withExamples,
  withFilterFlags,
} from "../options.js";
import { EXIT_FINDINGS, paint, paintMessage, print, printJson, tell } from "../output.js";
import { loadTools } from "../tools.js";

interface Flags extends FilterFlags {
  from?: string;
  format: "text" | "json";
}

export function define(command: Command): void {
  withExamples(command, "toolreg show", "toolreg show create_issue --from github.json --format json")
    .description("Print what the help tool answers. The JSON form is exactly what a model gets.")
    .argument("[topic...]", "a tool, category, group or topic, or a few words (default: the index)")
    .addOption(fromOption())
    .addOption(formatOption("text", "json"));
  withFilterFlags(command).action(run);
}

async function run(words: string[], flags: Flags): Promise<void> {
  const manifest = manifestOrExplain(await loadTools(flags));
  if (!manifest) return;
  const reply = Registry.from(manifest, { profile: flags.profile, filter: filterFromFlags(flags) }).help(
    words.join(" "),
  );
  if (!reply.success) process.exitCode = EXIT_FINDINGS;
  if (flags.format === "json") printJson(reply);
  else if (reply.success) print(helpText(reply, paint));
  else tell(helpText(reply, paintMessage));
}
