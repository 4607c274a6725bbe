import { type Change, type Coverage, type DiffReport, isBreak } from "../core/diff/index.js";
import type { Place } from "../core/model/index.js";
import {
  cacheSentence,
  coverageSentence,
  spentWaiverSentence,
  tally,
  tokenSentence,
  waiverSentence,
  witnessOf,
} from "./diff-layout.js";
import { githubAnnotation } from "./escape.js";

/**
 * GitHub shows ten annotations of each level, so only what needs attention gets one: breaks, cautions and whatever
 * else fails the gate. One notice sums up the rest.
 */
export function diffAnnotations(
  report: DiffReport,
  failing: readonly Change[],
  placeOf: (change: Change) => Place,
  failingGaps: Coverage["partial"] = [],
): string {
  const fails = new Set(failing);
  const { from, to, bump } = report;
  const verdict = bump === "none" ? "no changes." : `${bump}. ${tally(report)}.`;
  const summary = `${from} → ${to}: ${verdict} ${coverageSentence(report)} ${tokenSentence(report)} ${cacheSentence(report)}`;
  const lines = report.changes
    .filter((change) => fails.has(change) || isBreak(change) || change.caution)
    .map((change) => {
      const { tool, kind, message, fingerprint, waived } = change;
      const witness = witnessOf(change);
      const text = [
        tool === undefined ? message : `${tool}: ${message}`,
        witness && `${witness.label}: ${witness.json}`,
        waiverSentence(change) ?? `Fingerprint: ${fingerprint}`,
      ];
      const level = fails.has(change) || (isBreak(change) && !waived) ? "error" : waived ? "notice" : "warning";
      const { file, line, column } = placeOf(change);
      return githubAnnotation(level, text.filter(Boolean).join("\n"), { file, line, col: column, title: kind });
    });
  const gaps = failingGaps.map(({ tool, file, line, reason }) =>
    githubAnnotation("error", `${tool ?? "Registration"}: ${reason}.`, { file, line, title: "Unread code" }),
  );
  const spent = spentWaiverSentence(report);
  return [
    githubAnnotation("notice", summary, { title: "Tool changes" }),
    ...lines,
    ...gaps,
    ...(spent ? [githubAnnotation("warning", spent, { title: "Unused waiver" })] : []),
  ].join("\n");
}
