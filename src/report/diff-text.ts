import type { Change, DiffReport, WordRun } from "../core/diff/index.js";
import { type AcceptedChange, formatNumber, plural } from "../core/model/index.js";
import {
  cacheSentence,
  coverageSentence,
  entryName,
  excerpt,
  gapLines,
  markRun,
  placeName,
  type Section,
  sectionsOf,
  shownFingerprint,
  signed,
  spentWaiverSentence,
  tally,
  tokenSentence,
  waiverSentence,
  witnessOf,
} from "./diff-layout.js";
import { escapeLine } from "./escape.js";
import { type Paint, table } from "./terminal.js";

const TOKEN_ROWS = 8;
const GAP_ROWS = 5;

const COLOURS = {
  breaking: "red",
  unproven: "red",
  caution: "yellow",
  waived: "yellow",
  added: "green",
  minor: "green",
  patch: "blue",
} as const satisfies Record<Section["id"], keyof Paint>;

/** The report for a terminal. The verdict comes last, where it is still on the screen. */
export function diffText(report: DiffReport, paint: Paint): string {
  const lines: string[] = [];
  for (const { id, title, count, entries } of sectionsOf(report)) {
    lines.push(paint.bold[COLOURS[id]](`${title} (${formatNumber(count)})`));
    for (const entry of entries) {
      const name = `  ${paint.bold(escapeLine(entryName(entry).replaceAll("`", "")))}`;
      if (id === "added") lines.push(`${name}: ${escapeLine(entry.changes[0]?.message ?? "")}`);
      else lines.push(name, entry.changes.flatMap((change) => changeLines(change, paint)).join("\n"));
    }
    lines.push("");
  }
  if (report.bump !== "none")
    lines.push(tokenSentence(report), ...tokenLines(report), escapeLine(cacheSentence(report)), "");
  const spent = spentWaiverSentence(report);
  if (spent) lines.push(`${paint.yellow("warning:")} ${escapeLine(spent)}`);
  lines.push(coverageSentence(report), ...gapLines(report, GAP_ROWS).map((line) => `  ${escapeLine(line)}`));
  const verdict = report.bump === "none" ? "no changes." : `${paint.bold(report.bump)}. ${tally(report)}.`;
  return [...lines, `${escapeLine(report.from)} → ${escapeLine(report.to)}: ${verdict}`].join("\n");
}

/** What `toolreg accept` did to the catalog `file`. */
export function acceptSummary(accepted: readonly Change[], pruned: readonly AcceptedChange[], file?: string): string {
  if (file === undefined) return "There is nothing to accept or to remove.";
  const lines = [
    ...accepted.map(({ fingerprint, tool, message }) => `accepted ${fingerprint}  ${tool ?? "Catalog"}: ${message}`),
    ...pruned.map(({ fingerprint, reason = "" }) => `removed  ${fingerprint}  ${reason}`.trimEnd()),
  ];
  return [...lines, `Updated ${file}.`].map((line) => escapeLine(line)).join("\n");
}

function changeLines(change: Change, paint: Paint): string[] {
  const witness = witnessOf(change);
  const waiver = waiverSentence(change);
  const details = [
    witness && `${paint.dim(`${witness.label}:`)} ${escapeLine(witness.json)}`,
    change.place?.file && paint.dim(escapeLine(placeName(change.place))),
    change.words && wordDiff(change.words, paint),
    waiver && escapeLine(waiver),
  ];
  return [
    `    ${escapeLine(change.message)}${shownFingerprint(change) && paint.dim(` [${change.fingerprint}]`)}`,
    ...details.filter(Boolean).map((detail) => `      ${detail}`),
  ];
}

/** The marks are those of `git diff --word-diff`, so that it reads without colour too. */
function wordDiff(words: WordRun[], paint: Paint): string {
  const marks = {
    removed: (text: string) => paint.red(`[-${text}-]`),
    added: (text: string) => paint.green(`{+${text}+}`),
  };
  return excerpt(words)
    .map(({ op, text }) => (op === "same" ? escapeLine(text) : markRun(escapeLine(text), marks[op])))
    .join("");
}

function tokenLines({ tokens: { by_tool } }: DiffReport): string[] {
  const rows = by_tool
    .slice(0, TOKEN_ROWS)
    .map(({ tool, before, after }) => [
      signed(after - before),
      escapeLine(tool),
      `${formatNumber(before)} → ${formatNumber(after)}`,
    ]);
  const rest = by_tool.length > TOKEN_ROWS ? [`and ${plural(by_tool.length - TOKEN_ROWS, "more tool")}`] : [];
  return [...table(rows, "rll"), ...rest].map((line) => `  ${line}`);
}
