import { type Command, InvalidArgumentError } from "commander";
import { type EvaluateOptions, evaluate } from "../../commands/index.js";
import { evaluationText, percent } from "../../report/index.js";
import { printDiagnostics } from "../inputs.js";
import { withExamples } from "../options.js";
import { EXIT_FINDINGS, paint, print, printJson, tell } from "../output.js";
import { type FlagsOf, withOptions } from "../run.js";
import { withSelectionFlags } from "../selection-flags.js";

export function define(command: Command): void {
  withExamples(command, "toolreg eval goals.jsonl --history history.jsonl", "toolreg eval goals.jsonl --min-recall 0.9")
    .description("Score selection strategies side by side on labelled goals.")
    .argument("<goals>", 'a file with one {"goal", "tools"} object a line, or -')
    .option("--min-recall <share>", "fail if the last strategy's recall@5 is lower; 0 to 1", share);
  withSelectionFlags(command).action(run);
}

function share(text: string): number {
  const value = text.endsWith("%") ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (/\d/.test(text) && value >= 0 && value <= 1) return value;
  throw new InvalidArgumentError("Give a share from 0 to 1, such as 0.9, or a percentage, such as 90%.");
}

async function run(goals: string, flags: FlagsOf<EvaluateOptions>): Promise<void> {
  const evaluation = await withOptions(flags, (options) => evaluate(goals, options));
  if (!evaluation.ok) process.exitCode = EXIT_FINDINGS;
  const last = evaluation.strategies.at(-1);
  if (flags.format === "json") printJson(evaluation);
  else {
    printDiagnostics(evaluation);
    if (last) print(evaluationText(evaluation, paint));
  }
  if (last && evaluation.gate?.passed === false) {
    const asked = percent(evaluation.gate.min_recall);
    tell(`The recall@5 of ${last.name} is ${percent(last.recall_at_5)}, and --min-recall asks for ${asked}.`);
  }
}
