import type { Diagnostic, Manifest } from "../core/model/index.js";
import type { Compilation } from "../pipeline/index.js";
import { diagnosticsText, tally } from "../report/index.js";
import { EXIT_FINDINGS, paintMessage, tell } from "./output.js";

type Findings = Partial<Pick<Compilation, "sourceLine">> & { diagnostics: readonly Diagnostic[] };

/** On standard error. `all` shows the repeats that are otherwise folded into a count. */
export function printDiagnostics({ diagnostics, sourceLine }: Findings, all = false): void {
  process.stderr.write(diagnosticsText(diagnostics, { paint: paintMessage, sourceLine, all }));
}

/** For commands that only use the tools: warnings are `validate`'s business, and errors end the run. */
export function manifestOrExplain(compilation: Findings & { manifest?: Manifest }): Manifest | undefined {
  if (compilation.manifest) return compilation.manifest;
  const errors = compilation.diagnostics.filter(({ severity }) => severity === "error");
  printDiagnostics({ ...compilation, diagnostics: errors }, true);
  tell(`${tally(errors)}.`);
  process.exitCode = EXIT_FINDINGS;
  return undefined;
}
