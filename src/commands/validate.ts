import type { Diagnostic } from "../core/model/index.js";
import { type Compilation, type CompileOptions, compile } from "../pipeline/index.js";

export interface ValidateOptions extends Omit<CompileOptions, "lint"> {
  /** More warnings than this fail the check. */
  maxWarnings?: number;
}

export interface ValidateResult {
  ok: boolean;
  diagnostics: Diagnostic[];
  /** How many tools there are, unless there are errors. */
  tools?: number;
}

/** Checks an INPUT and writes nothing. */
export async function validate(input?: string, options: ValidateOptions = {}): Promise<ValidateResult> {
  return verdictOn(await compile(input, { cwd: options.cwd, onProgress: options.onProgress }), options);
}

export function verdictOn(
  { ok, diagnostics, manifest }: Compilation,
  { maxWarnings }: ValidateOptions,
): ValidateResult {
  const warnings = diagnostics.filter(({ severity }) => severity === "warning").length;
  return { ok: ok && warnings <= (maxWarnings ?? warnings), diagnostics, tools: manifest?.tools.length };
}
