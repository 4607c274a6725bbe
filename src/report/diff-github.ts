import { type Change, type Coverage, type DiffReport, isBreak } from "../core/diff/index.js";
import { groupBy, listWords, type Place } from "../core/model/index.js";
import {
  cacheSentence,
  coverageSentence,
  spentWaiverSentence,
  tally,
  tokenSentence,
  waiverSentence,
  withRepeatsFolded,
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
  const annotation = (
    level: "error" | "warning" | "notice",
    { change, tools }: { change: Change; tools: string[] },
  ) => {
    const { kind, message, fingerprint } = change;
    const witness = witnessOf(change);
    const text = [
      tools.length === 0 ? message : `${listWords(tools, 4)}: ${message}`,
      witness && `${witness.label}: ${witness.json}`,
      waiverSentence(change) ?? (fingerprint && `Fingerprint: ${fingerprint}`),
    ];
    const { file, line, column } = placeOf(change);
    return githubAnnotation(level, text.filter(Boolean).join("\n"), { file, line, col: column, title: kind });
  };
  const levelOf = (change: Change) =>
    fails.has(change) || (isBreak(change) && !change.waived) ? "error" : change.waived ? "notice" : "warning";
  const shown = report.changes.filter((change) => fails.has(change) || isBreak(change) || change.caution);
  // Only unread code has one place for several tools.
  const lines = [...groupBy(shown, levelOf)].flatMap(([level, changes]) =>
    withRepeatsFolded(changes, ({ place }) => place !== undefined).map((entry) => annotation(level, entry)),
  );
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
