import type { Command } from "commander";
import { type ValidateOptions, validate } from "../../commands/index.js";
import { hasErrors, plural } from "../../core/model/index.js";
import { tally } from "../../report/index.js";
import { type FindingsFormat, findingsFormatOption, printFindings } from "../findings.js";
import { printDiagnostics } from "../inputs.js";
import { wholeNumber, withExamples } from "../options.js";
import { EXIT_FINDINGS, print, tell } from "../output.js";
import { type FlagsOf, withOptions } from "../run.js";

type Flags = FlagsOf<ValidateOptions, FindingsFormat> & { verbose?: boolean };

export function define(command: Command): void {
  withExamples(command, "toolreg validate", "toolreg validate tools.json --max-warnings 0 --format github")
    .description("Check a catalog, a tool list or source code, and write nothing.")
    .argument("[input]", "a file, a folder, - or git:REF[:PATH] (default: the catalog)")
    .option("--max-warnings <count>", "fail if there are more warnings than this", wholeNumber(0))
    .addOption(findingsFormatOption())
    .option("--verbose", "show every diagnostic, without folding repeats")
    .action(run);
}

async function run(input: string | undefined, flags: Flags): Promise<void> {
  const { maxWarnings, format, verbose } = flags;
  const result = await withOptions(flags, (options) => validate(input, options));
  if (!result.ok) process.exitCode = EXIT_FINDINGS;
  if (format !== "text") return printFindings(format, result, [input], flags.plugins);

  printDiagnostics(result, verbose);
  const findings = tally(result.diagnostics);
  if (result.ok) print(`${plural(result.tools ?? 0, "tool")} checked: ${findings || "no problems"}.`);
  else tell(hasErrors(result.diagnostics) ? `${findings}.` : `${findings}, and --max-warnings allows ${maxWarnings}.`);
}
