import { Option } from "commander";
import type { DiffOptions, PlacedDiff } from "../commands/index.js";
import { FAIL_ON } from "../core/diff/index.js";
import { diffAnnotations, diffMarkdown, diffText } from "../report/index.js";
import { printFindings } from "./findings.js";
import { failWithErrors, printDiagnostics } from "./inputs.js";
import { formatOption } from "./options.js";
import { EXIT_FINDINGS, paint, print, printJson, printVerbatim } from "./output.js";
import { fromRepositoryRoot } from "./repository-paths.js";
import type { FlagsOf } from "./run.js";

export type DiffFlags = FlagsOf<DiffOptions, "text" | "markdown" | "json" | "github"> & { verbose?: boolean };

export const failOnOption = () =>
  new Option("--fail-on <severity>", "exit with 1 on such a change or a worse one").choices(FAIL_ON);
export const diffFormatOption = () => formatOption("text", "markdown", "json", "github");

/** What `diff` and `sync` print. `inputs` are the sides as they were named, and `more` is added to the JSON. */
export function printDiff(
  result: PlacedDiff,
  flags: DiffFlags,
  inputs: (string | undefined)[],
  more: object = {},
): void {
  const { format } = flags;
  const { ok, report, failing, diagnostics } = result;
  if (!ok) process.exitCode = EXIT_FINDINGS;
  if (report === undefined) {
    if (format === "json" || format === "github") printFindings(format, { ok, diagnostics, ...more }, inputs);
    else failWithErrors(result);
    return;
  }
  printDiagnostics(result, flags.verbose);
  if (format === "json") printJson({ ...report, ...more });
  else if (format === "github") {
    const place = fromRepositoryRoot(inputs);
    const gaps = flags.failOnUnread ? report.coverage.partial.map((gap) => ({ ...gap, ...place(gap) })) : [];
    printVerbatim(diffAnnotations(report, failing, (change) => place(result.locate(change)), gaps));
  } else print(format === "markdown" ? diffMarkdown(report) : diffText(report, paint));
}
