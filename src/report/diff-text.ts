import { type Change, type DiffReport, isBreak, type WordRun } from "../core/diff/index.js";
import { formatNumber, plural } from "../core/model/index.js";
import {
  cacheSentence,
  entryName,
  excerpt,
  markRun,
  type Section,
  sectionsOf,
  signed,
  tally,
  tokenSentence,
  unusedWaiverSentences,
  waiverSentence,
  witnessOf,
} from "./diff-layout.js";
import { escapeLine } from "./escape.js";
import { type Paint, table } from "./terminal.js";

const TOKEN_ROWS = 8;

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
  for (const sentence of unusedWaiverSentences(report))
    lines.push(`${paint.yellow("warning:")} ${escapeLine(sentence)}`);
  const verdict = report.bump === "none" ? "no changes." : `${paint.bold(report.bump)}. ${tally(report)}.`;
  return [...lines, `${escapeLine(report.from)} → ${escapeLine(report.to)}: ${verdict}`].join("\n");
}

function changeLines(change: Change, paint: Paint): string[] {
  const witness = witnessOf(change);
  const waiver = waiverSentence(change);
  const details = [
    witness && `${paint.dim(`${witness.label}:`)} ${escapeLine(witness.json)}`,
    change.words && wordDiff(change.words, paint),
    waiver && escapeLine(waiver),
  ];
  return [
    `    ${escapeLine(change.message)}${isBreak(change) ? paint.dim(` [${change.fingerprint}]`) : ""}`,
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
