import type { Diagnostic } from "../core/model/index.js";
import { VERSION } from "../host/version.js";
import { extensionsWith, type Plugin } from "../pipeline/index.js";
import { diagnosticsGithub, diagnosticsSarif } from "../report/index.js";
import { formatOption } from "./options.js";
import { print, printJson } from "./output.js";

export type FindingsFormat = "text" | "json" | "github" | "sarif";

export const findingsFormatOption = () => formatOption("text", "json", "github", "sarif");

/** The formats that are for programs, and so go to standard output. `result` is what JSON shows. */
export function printFindings(
  format: FindingsFormat,
  result: { ok: boolean; diagnostics: Diagnostic[] },
  plugins?: readonly Plugin[],
): void {
  if (format === "json") printJson(result);
  if (format === "github") print(diagnosticsGithub(result.diagnostics));
  if (format === "sarif") printJson(diagnosticsSarif(result.diagnostics, VERSION, extensionsWith(plugins).codes));
}
