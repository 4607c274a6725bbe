import { CODES, type Code, type Severity } from "./codes/index.js";
import { withoutUndefined } from "./json.js";
import { compareText } from "./text.js";

/** Lines and columns count from 1; columns count UTF-16 code units, as editors do. */
export interface Place {
  file?: string;
  line?: number;
  column?: number;
}

export interface Diagnostic extends Place {
  /** One of toolreg's, or a plug-in's. */
  code: string;
  severity: Severity;
  message: string;
  tool?: string;
  /** What to do about it, as a sentence. */
  fix?: string;
  /** Other places that take part, such as the first of two duplicates. */
  related?: (Place & { message: string })[];
}

export type DiagnosticDetails = Partial<Omit<Diagnostic, "code" | "message">>;

/** The severity is the code's own unless `details` gives another. */
export function diagnostic(code: Code, message: string, details?: DiagnosticDetails): Diagnostic;
export function diagnostic(
  code: string,
  message: string,
  details: DiagnosticDetails & { severity: Severity },
): Diagnostic;
export function diagnostic(code: string, message: string, details: DiagnosticDetails = {}): Diagnostic {
  const { severity = CODES[code as Code].severity, file, line, column, tool, fix, related } = details;
  return withoutUndefined({ code, severity, message, file, line, column, tool, fix, related });
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === "error");
}

const SEVERITY_ORDER: Record<Severity, number> = { error: 0, warning: 1, note: 2 };

export function compareDiagnostics(a: Diagnostic, b: Diagnostic): number {
  return (
    compareText(a.file ?? "", b.file ?? "") ||
    (a.line ?? 0) - (b.line ?? 0) ||
    (a.column ?? 0) - (b.column ?? 0) ||
    SEVERITY_ORDER[a.severity] - SEVERITY_ORDER[b.severity] ||
    compareText(a.message, b.message)
  );
}

/** toolreg could not do the work at all: a wrong argument, a missing file. A mistake inside a file is a diagnostic. */
export class ToolregError extends Error {
  override readonly name = "ToolregError";
  readonly fix: string | undefined;

  constructor(message: string, fix?: string) {
    super(message);
    this.fix = fix;
  }
}
