import type { Change, DiffReport } from "../../../core/diff/index.js";

/** Still says that a binding or metadata changed, but gives neither their keys nor their values. */
export function shareableDiff(diff: DiffReport): DiffReport {
  return { ...diff, changes: diff.changes.map((change) => ({ ...change, message: shareableMessage(change) })) };
}

function shareableMessage({ kind, path, message }: Change): string {
  if (kind === "binding-changed") return "How the host runs the tool changed.";
  if (kind === "metadata-changed") return "The tool's metadata changed.";
  return kind === "profile-changed" && path.endsWith("/metadata") ? "A profile's filter on metadata changed." : message;
}
