import { type Command, Option } from "commander";
import { type PromptOptions, prompt } from "../../commands/index.js";
import { formatNumber, PROMPT_MODES } from "../../core/model/index.js";
import { escapeTerminal } from "../../report/index.js";
import { failWithErrors } from "../inputs.js";
import { formatOption, fromOption, wholeNumber, withExamples, withFilterFlags } from "../options.js";
import { EXIT_FINDINGS, printJson, printVerbatim, tell } from "../output.js";
import { type FlagsOf, withOptions } from "../run.js";

export function define(command: Command): void {
  withExamples(command, "toolreg prompt --mode condensed", "toolreg prompt --from tools.json --max-tokens 1000")
    .description("Print a system prompt that describes the tools.")
    .addOption(fromOption())
    .addOption(new Option("--mode <mode>", "which prompt").choices(PROMPT_MODES).default("full"))
    .option("--max-tokens <count>", "step down to terser forms until it fits", wholeNumber(1))
    .option("--invocation-guide", "add the catalog's invocation_guide")
    .addOption(formatOption("text", "json"));
  withFilterFlags(command).action(run);
}

async function run(flags: FlagsOf<PromptOptions> & { from?: string }): Promise<void> {
  const result = await withOptions(flags, (options) => prompt(flags.from, options));
  if (result.text === undefined) return failWithErrors(result);
  const { ok, diagnostics, sourceLine, ...made } = result;
  if (!ok) process.exitCode = EXIT_FINDINGS;
  if (flags.format === "json") return printJson(made);

  // A pipe gets the very text that a model would.
  printVerbatim(made.text);
  const size = `${formatNumber(made.tokens)} tokens`;
  if (!made.fits) tell(`Even the tersest form takes ${size}: the preamble and the conventions are never cut.`);
  else if (made.mode !== flags.mode) tell(`Stepped down from ${flags.mode} to ${made.mode} (${size}).`);
  for (const sentence of made.left_out) tell(escapeTerminal(sentence));
}
