import { formatNumber, plural } from "../../core/model/index.js";
import { escapeMarkdown, markdownCode } from "../escape.js";
import { billGapNotes, ESTIMATE_HEADINGS, estimateCells, levelRows, modelNotes } from "./figures.js";
import type { LevelTokens, TokenReport, Weights } from "./types.js";

/** The page stays readable at any size of catalog. tokens.json has the rest. */
const MOST_ROWS = 50;
const LONGEST_PASSAGE = 160;

const cell = (name: string) => markdownCode(name, true);

export function tokensMarkdown(report: TokenReport): string {
  const blocks = [
    `# Tokens of version ${markdownCode(report.manifest_version)}`,
    ...levelsSection(report),
    ...bundlesSection(report),
    ...artifactsSection(report),
    ...weightsSections(report),
    ...report.levels.filter(({ level }) => level !== "none").flatMap(compressionSection),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function levelsSection(report: TokenReport): string[] {
  const { tools, encoding, model, requests_per_conversation } = report;
  return [
    `${plural(tools.length, "tool")}. Counts are exact, in ${encoding}, and include text that was moved to the instructions.`,
    markdownTable(["Level", "Tokens", "Saved", ...ESTIMATE_HEADINGS], 1, levelRows(report)),
    `The bill is an estimate for ${markdownCode(model)}, since a provider does not show a model the JSON that it is sent. ` +
      `A conversation is ${plural(requests_per_conversation, "request")}, with no discount for caching.`,
    ...billGapNotes(report),
    modelNotes(report, markdownCode)
      .map((note) => `- ${note}`)
      .join("\n"),
  ];
}

function bundlesSection({ bundles }: TokenReport): string[] {
  if (bundles.length === 0) return [];
  const rows = bundles.map(({ target, level, o200k_base, cl100k_base, estimate }) => [
    ...[target, level, estimate ? cell(estimate.model) : "the client's"],
    ...[formatNumber(o200k_base), formatNumber(cl100k_base), ...estimateCells(estimate)],
  ]);
  const headings = ["Target", "Level", "Model", "o200k_base", "cl100k_base", ...ESTIMATE_HEADINGS];
  return ["## Bundles", markdownTable(headings, 3, rows)];
}

function artifactsSection({ artifacts }: TokenReport): string[] {
  if (artifacts.length === 0) return [];
  const table = firstRows(["File", "o200k_base", "cl100k_base"], 1, artifacts, (artifact) => {
    return [cell(artifact.path), formatNumber(artifact.o200k_base), formatNumber(artifact.cl100k_base)];
  });
  return ["## Other files", ...table];
}

function weightsSections({ levels, groups, tools }: TokenReport): string[] {
  const forms = ["authored", ...levels.map(({ level }) => level)] as const;
  const cells = (weights: Weights) => forms.map((form) => formatNumber(weights[form] ?? 0));
  const groupTable = firstRows(["Group", "Tools", ...forms], 1, groups, (row) => {
    return [row.group === null ? "in no group" : cell(row.group), formatNumber(row.tools), ...cells(row)];
  });
  return [
    ...(groups.some(({ group }) => group !== null) ? ["## Groups", ...groupTable] : []),
    "## Tools, heaviest first",
    ...firstRows(["Tool", ...forms], 1, tools, (row) => [cell(row.tool_id), ...cells(row)]),
  ];
}

function compressionSection({ level, passes, dropped, dropped_count, fallbacks }: LevelTokens): string[] {
  const effective = passes.filter(({ saved }) => saved !== 0).map(({ pass, saved }) => [pass, formatNumber(saved)]);
  const blocks = [
    `## What ${level} did`,
    effective.length > 0 ? markdownTable(["Pass", "Tokens saved"], 1, effective) : "No pass found anything to save.",
  ];
  if (fallbacks.length > 0) {
    blocks.push(
      "These tools kept a safer form:",
      ...firstRows(["Tool", "Why"], 2, fallbacks, ({ tool, reason }) => [cell(tool), escapeMarkdown(reason)]),
    );
  }
  if (dropped_count === 0) return [...blocks, "No prose was dropped."];
  const rows = dropped.slice(0, MOST_ROWS).map(({ tool, path, text }) => {
    return [cell(tool), path ? cell(path) : "description", escapeMarkdown(shortened(text))];
  });
  const rest = ` Here are the first ${rows.length}; \`toolreg tokens --level ${level} --dropped\` lists them all.`;
  return [
    ...blocks,
    `It dropped ${plural(dropped_count, "passage")} of prose.${rows.length < dropped_count ? rest : ""}`,
    markdownTable(["Tool", "Place", "Dropped"], 3, rows),
  ];
}

function shortened(text: string): string {
  return text.length > LONGEST_PASSAGE ? `${text.slice(0, LONGEST_PASSAGE).toWellFormed()}…` : text;
}

function firstRows<T>(headings: string[], textColumns: number, items: T[], toRow: (item: T) => string[]): string[] {
  const table = markdownTable(headings, textColumns, items.slice(0, MOST_ROWS).map(toRow));
  return items.length > MOST_ROWS
    ? [table, `tokens.json has ${formatNumber(items.length - MOST_ROWS)} more.`]
    : [table];
}

/** The columns after the first `textColumns` hold numbers. */
function markdownTable(headings: string[], textColumns: number, rows: string[][]): string {
  const rule = headings.map((_, i) => (i < textColumns ? "---" : "---:"));
  return [headings, rule, ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}
