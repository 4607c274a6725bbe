import type { CodeInfo, Diagnostic, Place } from "../core/model/index.js";
import { githubAnnotation } from "./escape.js";

function fullMessage({ message, fix }: Diagnostic): string {
  return fix === undefined ? message : `${message}\n${fix}`;
}

/** GitHub shows only the first few annotations of a step, so errors come first. */
export function diagnosticsGithub(diagnostics: readonly Diagnostic[]): string {
  return diagnostics
    .toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"))
    .map((found) => {
      const { severity, code, file, line, column, related = [] } = found;
      const others = related.map((other) => `\n${other.file ?? ""}:${other.line ?? 1}: ${other.message}`);
      const level = severity === "note" ? "notice" : severity;
      return githubAnnotation(level, fullMessage(found) + others.join(""), { file, line, col: column, title: code });
    })
    .join("\n");
}

/** SARIF 2.1.0, for code scanning. */
export function diagnosticsSarif(
  diagnostics: readonly Diagnostic[],
  version: string,
  known: Record<string, CodeInfo>,
): object {
  const codes = [...new Set(diagnostics.map(({ code }) => code))].sort();
  const results = diagnostics.map((found) => ({
    ruleId: found.code,
    ruleIndex: codes.indexOf(found.code),
    level: found.severity,
    // Square brackets would make a link of users' text.
    message: { text: fullMessage(found).replace(/\[(?=[^\]]*\]\()|\](?=\()/g, "\\$&") },
    locations: found.file === undefined ? undefined : [sarifLocation(found)],
    relatedLocations: found.related?.map((other, id) => ({
      id,
      ...sarifLocation(other),
      message: { text: other.message },
    })),
  }));
  const rules = codes.map((id) => ({ id, shortDescription: { text: known[id]?.description ?? id } }));
  const driver = { name: "toolreg", version, rules };
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, columnKind: "utf16CodeUnits", results }],
  };
}

function sarifLocation({ file = "", line, column }: Place) {
  const uri = file.toWellFormed().split("/").map(encodeURIComponent).join("/");
  const region = line === undefined ? undefined : { startLine: line, startColumn: column };
  return { physicalLocation: { artifactLocation: { uri }, region } };
}
