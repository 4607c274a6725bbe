import { type CodeInfo, type Diagnostic, getOwn, type Place } from "../core/model/index.js";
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

interface SarifOptions {
  version: string;
  codes: Record<string, CodeInfo>;
  /** Where a result with no file of its own goes, since GitHub refuses a whole upload for one without a location. */
  mainFile: string;
}

/** SARIF 2.1.0, for code scanning. */
export function diagnosticsSarif(diagnostics: readonly Diagnostic[], options: SarifOptions): object {
  const { version, mainFile } = options;
  const codes = [...new Set(diagnostics.map(({ code }) => code))].sort();
  const results = diagnostics.map((found) => ({
    ruleId: found.code,
    ruleIndex: codes.indexOf(found.code),
    level: found.severity,
    // Square brackets would make a link of users' text.
    message: { text: fullMessage(found).replace(/\[(?=[^\]]*\]\()|\](?=\()/g, "\\$&") },
    locations: [sarifLocation(found, mainFile)],
    relatedLocations: found.related?.map((other, id) => ({
      id,
      ...sarifLocation(other, mainFile),
      message: { text: other.message },
    })),
  }));
  const rules = codes.map((id) => sarifRule(id, getOwn(options.codes, id)));
  const driver = { name: "toolreg", version, rules };
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, columnKind: "utf16CodeUnits", results }],
  };
}

function sarifRule(id: string, info: CodeInfo | undefined) {
  const { description: text = id, severity } = info ?? {};
  const tuning =
    severity === "error" ? "An error cannot be turned off." : `To tune it, set "${id}" under "rules" in the catalog.`;
  return {
    id,
    shortDescription: { text: text.replace(/(?<=\.) .*/s, "") },
    fullDescription: { text },
    help: { text: `${text} ${tuning}` },
    defaultConfiguration: { level: severity },
  };
}

function sarifLocation({ file, line = 1, column }: Place, mainFile: string) {
  const uri = (file ?? mainFile).toWellFormed().split("/").map(encodeURIComponent).join("/");
  return { physicalLocation: { artifactLocation: { uri }, region: { startLine: line, startColumn: column } } };
}
