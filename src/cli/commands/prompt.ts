import { type Command, Option } from "commander";
import { promptFor } from "../../commands/index.js";
import { formatNumber, PROMPT_MODES, type PromptMode } from "../../core/model/index.js";
import { escapeTerminal } from "../../report/index.js";
import { manifestOrExplain } from "../inputs.js";
import {
  type FilterFlags,
  filterFromFlags,
  formatOption,
  fromOption,
  wholeNumber,
  withExamples,
  withFilterFlags,
} from "../options.js";
import { EXIT_FINDINGS, print, printJson, tell } from "../output.js";
import { loadTools } from "../tools.js";

interface Flags extends FilterFlags {
  from?: string;
  mode: PromptMode;
  maxTokens?: number;
  invocationGuide?: boolean;
  format: "text" | "json";
}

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

async function run(flags: Flags): Promise<void> {
  const { mode, profile, maxTokens, invocationGuide, format } = flags;
  const manifest = manifestOrExplain(await loadTools(flags));
  if (!manifest) return;
  const prompt = await promptFor(manifest, {
    filter: filterFromFlags(flags),
    mode,
    profile,
    maxTokens,
    invocationGuide,
  });
  if (!prompt.fits) process.exitCode = EXIT_FINDINGS;
  if (format === "json") return printJson(prompt);

  // A pipe gets the very text that a model would.
  print(process.stdout.isTTY ? escapeTerminal(prompt.text) : prompt.text);
  const size = `${formatNumber(prompt.tokens)} tokens`;
  if (!prompt.fits) tell(`Even the tersest form takes ${size}: the preamble and the conventions are never cut.`);
  else if (prompt.mode !== mode) tell(`Stepped down from ${mode} to ${prompt.mode} (${size}).`);
  for (const sentence of prompt.left_out) tell(escapeTerminal(sentence));
}
