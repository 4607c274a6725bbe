import { type GatePolicy, getOwn } from "../model/index.js";
import { type Change, type DiffReport, isBreak } from "./change.js";

/** Each fails on all that the ones before it do. */
export const FAIL_ON = ["breaking", "caution", "minor", "any"] as const;
export type FailOn = (typeof FAIL_ON)[number];

/** The changes that fail the gate. A waiver comes first, then what `policy` says of the kind, and then the severity. */
export function failingChanges({ changes }: DiffReport, failOn: FailOn, policy?: GatePolicy): Change[] {
  return changes.filter((change) => {
    if (change.waived === "accepted") return false;
    const setting = getOwn(policy, change.kind);
    return setting ? setting === "fail" : FAIL_ON.indexOf(failOn) >= FAIL_ON.indexOf(firstGateFailed(change));
  });
}

/** An experimental tool may break, but the stricter gates still see that it changed. */
function firstGateFailed(change: Change): FailOn {
  if (isBreak(change) && !change.waived) return "breaking";
  return change.caution ? "caution" : change.severity === "patch" ? "any" : "minor";
}
