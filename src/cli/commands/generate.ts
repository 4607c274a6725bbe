import { Argument, type Command } from "commander";
import { type GenerateOptions, generate } from "../../commands/index.js";
import { LANGUAGES } from "../../generate/index.js";
import { escapeTerminal } from "../../report/index.js";
import { failWithErrors } from "../inputs.js";
import { withExamples, withFilterFlags } from "../options.js";
import { printVerbatim, tell } from "../output.js";
import { type FlagsOf, withOptions } from "../run.js";

export function define(command: Command): void {
  withExamples(
    command,
    "toolreg generate typescript --out src/tools.ts",
    "toolreg generate markdown --out README.md --check",
  )
    .description("Write types for the tools' handlers, or a reference for people.")
    .addArgument(new Argument("<language>", "what to write").choices(LANGUAGES))
    .option("--from <input>", "where the tools come from (default: the catalog)")
    .option("--out <file>", "write this file (default: standard output)")
    .option("--check", "write nothing, and fail if the file is not up to date")
    .option("--force", "replace a file that toolreg did not write");
  withFilterFlags(command).action(run);
}

async function run(language: string, flags: FlagsOf<GenerateOptions>): Promise<void> {
  const result = await withOptions(flags, (options) => generate(language, options));
  if (!result.ok || result.text === undefined) return failWithErrors(result);
  if (flags.out === undefined) return printVerbatim(result.text);
  tell(escapeTerminal(result.changed ? `Wrote ${flags.out}` : `${flags.out} is up to date.`));
}
