import { clip } from "../../core/diff/index.js";
import { type Diagnostic, hasErrors, plural, type ToolregError } from "../../core/model/index.js";
import { diffMarkdown, escapeMarkdown, inlineMarkdown, markdownCode } from "../../report/index.js";
import type { Review } from "./review.js";

/** With the changes, these must fit in one comment. */
const ERRORS_SHOWN = 8;
const ERROR_LENGTH = 240;

/** The job's summary, which is also the comment. `subject` is the path of the tools in the repository. */
export function reviewMarkdown(review: Review, subject: string): string {
  const { ok, findings, comparison } = review;
  const blocks = comparison?.report
    ? [diffMarkdown(comparison.report).trimEnd()]
    : ["## Tool changes: not compared", whyNotCompared(review)];
  const { diagnostics } = hasErrors(findings.diagnostics) ? findings : (comparison ?? findings);
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length > 0) {
    const rest =
      errors.length > ERRORS_SHOWN ? [`- ${plural(errors.length - ERRORS_SHOWN, "more error")} in the log.`] : [];
    blocks.push(`### Errors (${errors.length})`, [...errors.slice(0, ERRORS_SHOWN).map(errorItem), ...rest].join("\n"));
  }
  return withFooter(blocks, ok ? "passed" : "failed", subject);
}

export function failureMarkdown({ message, fix = "" }: Pick<ToolregError, "message" | "fix">, subject: string): string {
  return withFooter(
    ["## Tool changes: not compared", inlineMarkdown(clip(`${message} ${fix}`, 2000))],
    "could not run",
    subject,
  );
}

export function whyNotCompared({ base, comparison, findings }: Review): string {
  if (hasErrors(findings.diagnostics)) return "The tools have errors.";
  if (comparison) return "The tools of the base have errors, so a break cannot be ruled out.";
  if (base) return "The base has no such catalog or tools. Once they are merged, changes will be compared with them.";
  return "This commit has no base to compare with. The input `base` can name one.";
}

function errorItem({ file, line, message, fix = "", code }: Diagnostic): string {
  const place = file ? `${markdownCode(clip(line ? `${file}:${line}` : file, 200))}: ` : "";
  const sentences = [message, fix].map((text) => inlineMarkdown(clip(text, ERROR_LENGTH)));
  return `- ${place}${sentences.join(" ")} <sub>${escapeMarkdown(code)}</sub>`;
}

function withFooter(blocks: string[], verdict: string, subject: string): string {
  const of = subject === "." ? "" : ` of ${markdownCode(subject)}`;
  return `${blocks.join("\n\n")}\n\n**toolreg's check${of} ${verdict}.**\n`;
}
