import { type Command, Option } from "commander";
import { type DiffOptions, diff } from "../../commands/index.js";
import { FAIL_ON } from "../../core/diff/index.js";
import { diffAnnotations, diffMarkdown, diffText, gateSentence } from "../../report/index.js";
import { printFindings } from "../findings.js";
import { failWithErrors, printDiagnostics } from "../inputs.js";
import { formatOption, withExamples } from "../options.js";
import { EXIT_FINDINGS, paint, print, printJson, printVerbatim, tell } from "../output.js";
import { fromRepositoryRoot } from "../repository-paths.js";
import { type FlagsOf, withOptions } from "../run.js";

type Flags = FlagsOf<DiffOptions, "text" | "markdown" | "json" | "github">;

export function define(command: Command): void {
  withExamples(
    command,
    "toolreg diff",
    "toolreg diff git:origin/main --fail-on breaking",
    "toolreg diff 1.3.0 1.4.0 --format markdown",
    "toolreg diff old-tools.json new-tools.json",
  )
    .description("Show what changed between two versions of the tools, what it breaks and what it costs.")
    .argument("[old]", "an archived version, a file, a folder, - or git:REF[:PATH] (default: the last version built)")
    .argument("[new]", "the same (default: the catalog)")
    .addOption(new Option("--fail-on <severity>", "exit with 1 on such a change or a worse one").choices(FAIL_ON))
    .option("--fail-on-unread", "exit with 1 if any part of the new side could not be read")
    .option("--inputs-only", "compare only what a caller may send")
    .option("--exact", "do not assume that callers send only declared parameters")
    .addOption(formatOption("text", "markdown", "json", "github"))
    .action(run);
}

async function run(old: string | undefined, next: string | undefined, flags: Flags): Promise<void> {
  const { failOn, format } = flags;
  const result = await withOptions(flags, (options) => diff(old, next, options));
  const { ok, report, failing, diagnostics } = result;
  if (!ok) process.exitCode = EXIT_FINDINGS;
  if (report === undefined) {
    if (format === "json" || format === "github") printFindings(format, { ok, diagnostics }, [old, next]);
    else failWithErrors(result);
    return;
  }
  printDiagnostics(result);
  if (format === "json") printJson(report);
  else if (format === "github") {
    const place = fromRepositoryRoot([old, next]);
    const gaps = flags.failOnUnread ? report.coverage.partial.map((gap) => ({ ...gap, ...place(gap) })) : [];
    printVerbatim(diffAnnotations(report, failing, (change) => place(result.locate(change)), gaps));
  } else print(format === "markdown" ? diffMarkdown(report) : diffText(report, paint));
  const sides = [old ?? "", next ?? "", flags.exact ? "--exact" : ""].filter(Boolean);
  if (failOn !== undefined && failing.length > 0)
    tell(gateSentence(failing, failOn, result.catalogPath ? sides : undefined));
  if (flags.failOnUnread && report.coverage.partial.length > 0)
    tell("Some code could not be read, which fails --fail-on-unread.");
}
