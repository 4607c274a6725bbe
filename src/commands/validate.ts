import type { Diagnostic } from "../core/model/index.js";
import { type CommonOptions, Project, type SourceLines } from "../pipeline/index.js";

export interface ValidateOptions extends CommonOptions {
  /** More warnings than this fail the check. */
  maxWarnings?: number;
}

export interface ValidateResult {
  ok: boolean;
  diagnostics: Diagnostic[];
  /** How many tools there are, unless there are errors. */
  tools?: number;
}

export async function validate(
  input: string | undefined,
  options: ValidateOptions,
): Promise<ValidateResult & SourceLines> {
  const { ok, diagnostics, manifest, sourceLine } = await new Project(options).compile(input);
  const warnings = diagnostics.filter(({ severity }) => severity === "warning").length;
  return {
    ok: ok && warnings <= (options.maxWarnings ?? warnings),
    diagnostics,
    tools: manifest?.tools.length,
    sourceLine,
  };
}
