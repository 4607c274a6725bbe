import type { Command } from "commander";
import { type TokensOptions, tokens } from "../../commands/index.js";
import { LEVELS } from "../../core/model/index.js";
import { DEFAULT_MODELS } from "../../core/targets/index.js";
import { DEFAULT_REQUESTS, tokensMarkdown, tokensText, toolCostText } from "../../report/index.js";
import { failWithErrors, printDiagnostics } from "../inputs.js";
import {
  commaList,
  commaListOf,
  dollars,
  formatOption,
  wholeNumber,
  withExamples,
  withFilterFlags,
} from "../options.js";
import { EXIT_FINDINGS, paint, print, printJson } from "../output.js";
import { type FlagsOf, withOptions } from "../run.js";

type Flags = FlagsOf<TokensOptions, "text" | "json" | "markdown"> & { top: number; dropped?: boolean };

const ABOUT_THE_COUNT: string[] = ["needs-responses-api", "duplicate-tool", "unread-schema"];

export function define(command: Command): void {
  withExamples(command, "toolreg tokens tools.json", "toolreg tokens --model claude-sonnet-5-6 --price 2 --format json")
    .description("Count what the tools cost, by tool, group, level and target, and say what would save most.")
    .argument("[input]", "a file, a folder, - or git:REF[:PATH] (default: the catalog)")
    .option("--model <name>", `whose tokenizer and price to use (default: the catalog's, or ${DEFAULT_MODELS.openai})`)
    .option("--price <dollars>", "that model's price per million input tokens", dollars)
    .option("--requests <count>", "requests in a conversation", wholeNumber(1), DEFAULT_REQUESTS)
    .option("--target <targets>", "the targets to count (default: the catalog's)", commaList)
    .option("--level <levels>", "the levels to count (default: the catalog's)", commaListOf(LEVELS))
    .option("--top <count>", "how many of the heaviest tools or parameters to show", wholeNumber(1), 10)
    .option("--explain <tool>", "one tool's cost by parameter, and what to edit")
    .option("--dropped", "list all the prose that each level drops")
    .addOption(formatOption("text", "json", "markdown"));
  withFilterFlags(command).action(run);
}

async function run(input: string | undefined, flags: Flags): Promise<void> {
  const { top, dropped, format } = flags;
  const result = await withOptions({ ...flags, allDropped: dropped }, (options) => tokens(input, options));
  const { report, explanation, diagnostics } = result;
  printDiagnostics({
    diagnostics: diagnostics.filter(({ code, severity }) => severity !== "error" && ABOUT_THE_COUNT.includes(code)),
  });
  // The count lacks the tools of these servers.
  const uncounted = report
    ? diagnostics.filter(({ code }) => /^((failed|skipped)-server|missing-snapshot)$/.test(code))
    : [];
  printDiagnostics({ diagnostics: uncounted }, true);
  if (uncounted.some(({ code }) => code === "failed-server")) process.exitCode = EXIT_FINDINGS;
  if (explanation && format === "json") printJson(explanation);
  else if (explanation) print(toolCostText(explanation, { paint, top }));
  else if (report === undefined) {
    failWithErrors(result);
    if (format === "json") printJson({ ok: false, diagnostics });
  } else if (format === "json") printJson(report);
  else print(format === "markdown" ? tokensMarkdown(report) : tokensText(report, { paint, top, dropped }));
}
