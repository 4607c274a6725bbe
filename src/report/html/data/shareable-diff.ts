import type { Change, DiffReport } from "../../../core/diff/index.js";

/** Still says that a binding or metadata changed, but gives neither their keys nor their values, nor any file's path. */
export function shareableDiff(diff: DiffReport): DiffReport {
  const changes = diff.changes.map(({ place, ...change }) => ({ ...change, message: shareableMessage(change) }));
  const partial = diff.coverage.partial.map(({ file, line, ...gap }) => gap);
  return { ...diff, changes, coverage: { ...diff.coverage, partial } };
}

function shareableMessage({ kind, path, message }: Change): string {
  if (kind === "binding-changed" || kind === "route-changed" || kind === "parameter-moved")
    return "How the host runs the tool changed.";
  if (kind === "metadata-changed") return "The tool's metadata changed.";
  return kind === "profile-changed" && path.endsWith("/metadata") ? "A profile's filter on metadata changed." : message;
}
