// What action.yml runs. Like the command line, it exits with 1 on a finding and with 2 when it could not run.
import { hasErrors, ToolregError } from "../../core/model/index.js";
import { addToSummary, currentRun, keepComment, setOutputs, type WorkflowRun } from "../../host/github/index.js";
import { diffText, gateSentence, githubAnnotation } from "../../report/index.js";
import { printDiff } from "../diff-output.js";
import { explainFailure } from "../failure.js";
import { printFindings } from "../findings.js";
import { printDiagnostics } from "../inputs.js";
import { EXIT_FINDINGS, paint, print, printVerbatim, tell } from "../output.js";
import { fromRepositoryRoot } from "../repository-paths.js";
import { type Inputs, input, readInputs } from "./inputs.js";
import { type Review, review } from "./review.js";
import { failureMarkdown, reviewMarkdown, whyNotCompared } from "./summary.js";

async function main(): Promise<void> {
  const run = currentRun(input("token"));
  const inputs = readInputs();
  const { file: subject } = fromRepositoryRoot([])({ file: inputs.path });
  let markdown: string;
  let isNews = true;
  try {
    const result = await review(inputs, run);
    const bump = result.comparison?.report?.bump;
    printReview(result, inputs);
    setOutputs({ base: result.base, bump });
    markdown = reviewMarkdown(result, subject);
    isNews = !result.ok || bump !== "none";
    if (!result.ok) process.exitCode = EXIT_FINDINGS;
  } catch (error) {
    // The comment is still written, or the last run's verdict would stand.
    markdown = failureMarkdown(fail(error), subject);
  }
  addToSummary(markdown);
  // Steps that differ in what they compare, or in how strictly, each have a comment.
  const key = JSON.stringify([subject, inputs.base, inputs.failOn]);
  if (inputs.comment) await comment(run, { subject: key, markdown, isNews });
}

function printReview(result: Review, { path, failOn, failOnUnread }: Inputs): void {
  const { findings, comparison } = result;
  if (comparison?.report) {
    const { report, failing, sides, catalogPath } = comparison;
    print(diffText(report, paint));
    printDiff(comparison, { format: "github", failOnUnread }, sides);
    if (failOn && failing.length > 0) tell(gateSentence(failing, failOn, catalogPath ? sides : undefined));
  } else {
    if (comparison && !hasErrors(findings.diagnostics)) printDiagnostics(comparison);
    annotate(result.ok ? "notice" : "error", `Nothing was compared. ${whyNotCompared(result)}`);
  }
  printDiagnostics(findings);
  // Warnings stay in the log. As annotations, the same ones would be on every pull request.
  const diagnostics = findings.diagnostics.filter(({ severity }) => severity === "error");
  printFindings("github", { ok: result.ok, diagnostics }, [path]);
}

/** The verdict never depends on the comment. */
async function comment(run: WorkflowRun, wanted: Parameters<typeof keepComment>[2]): Promise<void> {
  const { pull_request } = run.event;
  if (!pull_request) return;
  await keepComment(run, pull_request, wanted).catch(({ message, fix }: ToolregError) => {
    const isReadOnlyFork = fix && pull_request.head.repo?.full_name !== run.repository;
    if (isReadOnlyFork) annotate("notice", "A fork's token cannot comment. The report is in the job's summary.");
    else annotate("warning", `The report is only in the job's summary. ${message} ${fix ?? ""}`);
  });
}

function fail(error: unknown): ToolregError {
  explainFailure(error);
  const known = error instanceof ToolregError ? error : new ToolregError("The job's log says why.");
  annotate("error", `${known.message} ${known.fix ?? ""}`);
  return known;
}

function annotate(level: "error" | "warning" | "notice", message: string): void {
  printVerbatim(githubAnnotation(level, message.trim(), { title: "toolreg" }));
}

await main().catch(fail);
