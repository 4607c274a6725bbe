import { relative } from "node:path";
import { type Command, Option } from "commander";
import { type AcceptOptions, accept } from "../../commands/index.js";
import { FAIL_ON } from "../../core/diff/index.js";
import { acceptSummary } from "../../report/index.js";
import { failWithErrors } from "../inputs.js";
import { withExamples } from "../options.js";
import { print } from "../output.js";
import { type FlagsOf, withOptions } from "../run.js";

export function define(command: Command): void {
  withExamples(
    command,
    'toolreg accept git:origin/main --reason "No caller sorts by score"',
    'toolreg accept git:origin/main --only 3faa24de --reason "Announced in May"',
    "toolreg accept git:origin/main --prune",
  )
    .description("Write a waiver into the catalog for each change that fails the gate.")
    .argument("<old>", "the old side, as for diff")
    .argument("[catalog]", "the catalog to compare and to edit (default: the usual one)")
    .option("--reason <text>", "why the changes are intended")
    .option("--only <fingerprints...>", "accept just these changes")
    .option("--prune", "remove the waivers that match no change")
    .addOption(new Option("--fail-on <severity>", "the gate to pass (default: breaking)").choices(FAIL_ON))
    .option("--exact", "as for diff")
    .action(run);
}

async function run(old: string, catalog: string | undefined, flags: FlagsOf<AcceptOptions>): Promise<void> {
  const result = await withOptions(flags, (options) => accept(old, catalog, options));
  if (result.ok)
    print(acceptSummary(result.accepted, result.pruned, result.path && relative(process.cwd(), result.path)));
  else failWithErrors(result);
}
