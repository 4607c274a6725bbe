import { type Command, InvalidArgumentError } from "commander";
import { type AccuracyOptions, type EvaluateOptions, evaluate } from "../../commands/index.js";
import { LEVELS, listWords, ToolregError } from "../../core/model/index.js";
import { TOOLSET_MODES, type ToolsetMode } from "../../core/runtime/index.js";
import { accuracyText, evaluationText, percent, planText, setupName } from "../../report/index.js";
import { printDiagnostics } from "../inputs.js";
import { withModelFlags } from "../model-flags.js";
import { commaListOf, dollars, wholeNumber, withExamples } from "../options.js";
import { EXIT_FINDINGS, paint, print, printJson, tell } from "../output.js";
import { type FlagsOf, withOptions } from "../run.js";
import { withSelectionFlags } from "../selection-flags.js";

type ModelFlags = FlagsOf<AccuracyOptions> & { mode?: ToolsetMode[]; timeout?: number };

const SELECTION_FLAGS = ["--min-recall", "--history", "--semantic", "--embedding-model"];

export function define(command: Command): void {
  withExamples(
    command,
    "toolreg eval goals.jsonl --min-recall 0.9",
    "toolreg eval cases.jsonl --model gpt-5-mini --level compact --min-accuracy 0.9",
    "toolreg eval cases.jsonl --model qwen3 --base-url http://127.0.0.1:11434/v1 --tune",
  )
    .description("Score selection strategies on labelled goals or, with --model, a real model's calls at each level.")
    .argument("[cases]", 'a file with one {"goal", "tools", "arguments"} object a line, or -')
    .option("--min-recall <share>", "fail if the last strategy's recall@5 is lower; 0 to 1", share);
  withModelFlags(withSelectionFlags(command), "the model to ask")
    .option("--level <levels>", "the levels to compare with none (default: the catalog's)", commaListOf(LEVELS))
    .option(
      "--mode <modes>",
      `how the tools are offered: ${TOOLSET_MODES.join(", ")} (default: all)`,
      commaListOf(TOOLSET_MODES),
    )
    .option("--min-accuracy <share>", "fail if a level's share of right calls is lower; 0 to 1", share)
    .option("--tune", "write x-keep or level into the catalog for the tools that lose calls")
    .option("--concurrency <count>", "requests at a time (default: 4)", wholeNumber(1))
    .option("--price <dollars>", "the model's price per million input tokens, for the estimate", dollars)
    .option("--dry-run", "say what would be sent, and send nothing")
    .optionsGroup("Options:")
    .action((input: string | undefined, flags: ModelFlags & EvaluateOptions) => {
      refuseMisplacedFlags(command, flags.model !== undefined);
      return flags.model === undefined ? scoreSelection(input, flags) : scoreModel(input, flags);
    });
}

function share(text: string): number {
  const value = text.endsWith("%") ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (/\d/.test(text) && value >= 0 && value <= 1) return value;
  throw new InvalidArgumentError("Give a share from 0 to 1, such as 0.9, or a percentage, such as 90%.");
}

/** A gate that was passed over would look as if it had passed. */
function refuseMisplacedFlags(command: Command, hasModel: boolean): void {
  const misplaced = command.options
    .filter((option) => command.getOptionValueSource(option.attributeName()) === "cli")
    .find(({ long = "", helpGroupHeading }) =>
      hasModel ? SELECTION_FLAGS.includes(long) : helpGroupHeading === "Model:",
    );
  if (!misplaced) return;
  if (hasModel)
    throw new ToolregError(`${misplaced.long} is for scoring selection.`, "Leave out either it or --model.");
  throw new ToolregError(`${misplaced.long} needs a model.`, "Name one with --model.");
}

async function scoreSelection(goals: string | undefined, flags: FlagsOf<EvaluateOptions>): Promise<void> {
  if (goals === undefined)
    throw new ToolregError("Name a file of goals.", "Or add --model, to try the catalog's sample calls.");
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

async function scoreModel(cases: string | undefined, flags: ModelFlags): Promise<void> {
  const { evaluateModel } = await import("../../commands/accuracy/index.js");
  const onPlan: AccuracyOptions["onPlan"] = (plan) => tell(planText(plan));
  const own = { modes: flags.mode, timeoutSeconds: flags.timeout, onPlan };
  const result = await withOptions(flags, (options) => evaluateModel(cases, { ...options, ...own }));
  if (!result.ok) process.exitCode = EXIT_FINDINGS;
  if (flags.format === "json") printJson(result);
  else {
    printDiagnostics(result);
    if (result.levels.length > 0) print(accuracyText(result, paint));
  }
  const { gate } = result;
  if (gate?.passed !== false) return;
  const asked = `--min-accuracy asks for ${percent(gate.min_accuracy)} right calls`;
  const below = listWords(gate.below.map(setupName));
  tell(below ? `${asked}, and there are fewer at ${below}.` : `${asked}, and failed requests leave that unproved.`);
}
