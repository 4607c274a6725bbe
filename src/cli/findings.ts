import { resolve } from "node:path";
import type { Diagnostic } from "../core/model/index.js";
import { VERSION } from "../host/version.js";
import { extensionsWith, findCatalog, type Plugin } from "../pipeline/index.js";
import { diagnosticsGithub, diagnosticsSarif } from "../report/index.js";
import { formatOption } from "./options.js";
import { printJson, printVerbatim } from "./output.js";
import { fromRepositoryRoot } from "./repository-paths.js";

export type FindingsFormat = "text" | "json" | "github" | "sarif";

export const findingsFormatOption = () => formatOption("text", "json", "github", "sarif");

/** The formats that are for programs, and so go to standard output. `result` is what JSON shows. */
export function printFindings(
  format: FindingsFormat,
  result: { ok: boolean; diagnostics: Diagnostic[] },
  inputs: readonly (string | undefined)[],
  plugins?: readonly Plugin[],
): void {
  if (format === "json") {
    printJson(result);
    return;
  }
  const place = fromRepositoryRoot(inputs);
  const diagnostics = result.diagnostics.map((found) => ({ ...place(found), related: found.related?.map(place) }));
  if (format === "github") printVerbatim(diagnosticsGithub(diagnostics));
  if (format !== "sarif") return;
  const { file } = place({ file: mainFile(inputs[0]) });
  printJson(diagnosticsSarif(diagnostics, { version: VERSION, codes: extensionsWith(plugins).codes, mainFile: file }));
}

/** The file that stands for the input as a whole. */
function mainFile(input = "."): string {
  if (input === "-") return "stdin";
  const path = input.replace(/^git:[^:]*:?/, "") || ".";
  return findCatalog(resolve(path)) ?? path;
}
