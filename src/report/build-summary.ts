import { type Change, isBreak } from "../core/diff/index.js";
import { formatNumber, isPreRelease, plural, releaseOf } from "../core/model/index.js";
import { escapeTerminal } from "./escape.js";
import { type Paint, table } from "./terminal.js";

export interface BuildFacts {
  name: string;
  tools: number;
  version: { from?: string; to: string; reason: string; amended?: string; diff?: { bump: string; changes: Change[] } };
  tokens: { encoding: string; levels: { level: string; before: number; after: number }[] };
  /** `folder` as the reader should see it. */
  output: { folder: string; written: string[]; removed: string[] };
  dryRun: boolean;
}

const MOST_CHANGES = 5;

/** The version and why it moved, what each level saves, and where the files are. */
export function buildSummary(facts: BuildFacts, paint: Paint): string {
  const { name, tools, version, tokens } = facts;
  const heading = `${paint.bold(`${escapeTerminal(name)} ${version.to}`)}  ${plural(tools, "tool")}, ${why(version)}`;
  const levels = tokens.levels.map(({ level, before, after }) => {
    const saved = before === 0 ? 0 : Math.round((1 - after / before) * 100);
    const change = saved > 0 ? paint.green(`-${saved}%`) : saved < 0 ? `+${-saved}%` : "0%";
    return [level, formatNumber(before), formatNumber(after), change];
  });
  const columns = [`tokens (${tokens.encoding})`, "before", "after", ""].map((label) => paint.dim(label));
  const indent = (line: string) => `  ${line}`;
  return [
    heading,
    ...worstChanges(version.diff?.changes ?? [], paint).map(indent),
    "",
    ...table([columns, ...levels], "lrrr").map(indent),
    "",
    whereabouts(facts),
    ...(isPreRelease(version.to)
      ? [paint.dim(`\`toolreg build --release\` releases it as ${releaseOf(version.to)}.`)]
      : []),
  ].join("\n");
}

function why({ from, to, reason, amended, diff }: BuildFacts["version"]): string {
  const redone = amended === undefined ? "" : amended === to ? ", amended" : `, in place of ${amended}`;
  if (reason === "first") return `first version${redone}`;
  if (reason === "requested") return `up from ${from}, as asked${redone}`;
  if (reason === "floor") return `up from ${from} to the catalog's \`version\`${redone}`;
  if (!diff) return from === to ? `unchanged${redone}` : `the same as ${from}, whose number is taken`;
  const counts = (["breaking", "unproven", "minor", "patch"] as const).flatMap((severity) => {
    const count = diff.changes.filter((change) => change.severity === severity).length;
    return count === 0 ? [] : `${formatNumber(count)} ${severity}`;
  });
  return `${diff.bump} bump from ${from} (${counts.join(", ")})${redone}`;
}

function worstChanges(changes: Change[], paint: Paint): string[] {
  const lines = changes.slice(0, MOST_CHANGES).map((change) => {
    const colour = isBreak(change) ? paint.red : change.severity === "minor" ? paint.green : paint.dim;
    const text = `${change.tool === undefined ? "" : `${change.tool}: `}${change.message}`;
    return `${colour(change.severity.padEnd(8))}  ${escapeTerminal(text).replaceAll("\n", " ")}`;
  });
  const rest = changes.length - lines.length;
  return rest > 0 ? [...lines, paint.dim(`… and ${formatNumber(rest)} more in reports/diff.md`)] : lines;
}

function whereabouts({ output: { folder, written, removed }, dryRun }: BuildFacts): string {
  const place = `${escapeTerminal(folder)}/`;
  if (written.length + removed.length === 0) return `${place} is up to date.`;
  const removal = removed.length > 0 ? ` and ${dryRun ? "remove" : "removed"} ${formatNumber(removed.length)}` : "";
  return `${dryRun ? "Would write" : "Wrote"} ${plural(written.length, "file")}${removal} in ${place}`;
}
