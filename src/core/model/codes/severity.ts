export type Severity = "error" | "warning" | "note";

/** What a diagnostic code means, for SARIF and the reference, and its usual severity. */
export interface CodeInfo {
  severity: Severity;
  description: string;
}

export const error = (description: string): CodeInfo => ({ severity: "error", description });
export const warning = (description: string): CodeInfo => ({ severity: "warning", description });
export const note = (description: string): CodeInfo => ({ severity: "note", description });
