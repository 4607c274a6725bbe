import { type Change, type DiffReport, isBreak } from "./change.js";

export const FAIL_ON = ["breaking", "minor", "any"] as const;
export type FailOn = (typeof FAIL_ON)[number];

/** The changes that fail the gate. An experimental tool may break, but the stricter gates still see that it changed. */
export function failingChanges({ changes }: DiffReport, failOn: FailOn): Change[] {
  return changes.filter((change) => {
    if (failOn === "breaking") return isBreak(change) && change.waived === undefined;
    return change.waived !== "accepted" && (failOn === "any" || change.severity !== "patch");
  });
}
