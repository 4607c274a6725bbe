import type { Diagnostic } from "../core/model/index.js";
import type { SourceLines } from "../pipeline/index.js";
import { diagnosticsText, tally } from "../report/index.js";
import { EXIT_FINDINGS, paintMessage, tell } from "./output.js";

type Findings = Partial<SourceLines> & { diagnostics: readonly Diagnostic[] };

/** On standard error. `all` shows the repeats that are otherwise folded into a count. */
export function printDiagnostics({ diagnostics, sourceLine }: Findings, all = false): void {
  tell(diagnosticsText(diagnostics, { paint: paintMessage, sourceLine, all }));
}

/** For commands that only use the tools: warnings are `validate`'s business, and errors end the run. */
export function failWithErrors(findings: Findings): void {
  const errors = findings.diagnostics.filter(({ severity }) => severity === "error");
  printDiagnostics({ ...findings, diagnostics: errors }, true);
  tell(`${tally(errors)}.`);
  process.exitCode = EXIT_FINDINGS;
}
