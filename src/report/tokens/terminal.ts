import { formatNumber, oneLine, plural } from "../../core/model/index.js";
import { escapeTerminal } from "../escape.js";
import { type Paint, table } from "../terminal.js";
import { billGapNotes, ESTIMATE_HEADINGS, estimateCells, levelRows, modelNotes } from "./figures.js";
import type { TokenFix } from "./fixes.js";
import type { TokenReport } from "./types.js";

export interface TokensTextOptions {
  paint: Paint;
  /** How many tools and groups get a bar. */
  top: number;
  /** Whether to list the prose that each level drops. */
  dropped?: boolean;
}

const BAR_CELLS = 24;
const EIGHTHS = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
const LONGEST_NAME = 48;

export function tokensText(report: TokenReport & { fixes: TokenFix[] }, options: TokensTextOptions): string {
  const { paint } = options;
  const { tools, groups, authored, encoding } = report;
  if (tools.length === 0) return "No tools to count.\n";
  const toolWeights = tools.map((tool) => ({ name: tool.tool_id, tokens: tool.authored }));
  const groupWeights = groups.map((group) => ({ name: group.group ?? "(no group)", tokens: group.authored }));
  const sections = [
    [`${paint.bold(`${plural(tools.length, "tool")}, ${plural(authored.tokens, "token")}`)} as authored (${encoding})`],
    bars("Heaviest tools", toolWeights, options),
    groups.length > 1 ? bars("Groups", groupWeights, options) : [],
    headed([["Level", "Tokens", "Saved", ...ESTIMATE_HEADINGS], ...levelRows(report)], "lrrrrr", paint),
    targetLines(report, paint),
    notes(report).map((note) => paint.dim(note)),
    ...(options.dropped ? droppedSections(report, paint) : []),
    fixLines(report.fixes, paint),
  ];
  return `${sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}

function bars(heading: string, weights: { name: string; tokens: number }[], { paint, top }: TokensTextOptions) {
  const sum = (some: typeof weights) => some.reduce((total, { tokens }) => total + tokens, 0);
  const [total, most] = [sum(weights), weights[0]?.tokens ?? 1];
  const figures = (tokens: number) => [formatNumber(tokens), `${((100 * tokens) / total).toFixed(1)}%`];
  const rows = weights.slice(0, top).map(({ name, tokens }) => {
    const eighths = Math.max(1, Math.round((8 * BAR_CELLS * tokens) / most));
    return [shortName(name), paint.cyan("█".repeat(eighths >> 3) + EIGHTHS[eighths % 8]), ...figures(tokens)];
  });
  const rest = weights.slice(top);
  if (rest.length > 0) rows.push([paint.dim(`${formatNumber(rest.length)} more`), "", ...figures(sum(rest))]);
  return [paint.bold(heading), ...table(rows, "llrr").map((line) => `  ${line}`)];
}

/** A long name loses its middle, since its end is what usually tells it from its neighbours. */
function shortName(name: string): string {
  const letters = [...escapeTerminal(oneLine(name))];
  if (letters.length > LONGEST_NAME) letters.splice(LONGEST_NAME / 2, letters.length - LONGEST_NAME + 1, "…");
  return letters.join("");
}

function headed(rows: string[][], align: string, paint: Paint): string[] {
  const [heading = "", ...lines] = table(rows, align);
  return [paint.bold(heading), ...lines];
}

function targetLines({ bundles, encoding }: TokenReport, paint: Paint): string[] {
  const rows = bundles.map((bundle) => [
    ...[bundle.target, bundle.level, formatNumber(bundle[encoding])],
    ...estimateCells(bundle.estimate),
    escapeTerminal(bundle.estimate?.model ?? ""),
  ]);
  return headed([["Target", "Level", "Tokens", ...ESTIMATE_HEADINGS, "Model"], ...rows], "llrrrrl", paint);
}

function notes(report: TokenReport): string[] {
  const model = escapeTerminal(report.model);
  const requests = plural(report.requests_per_conversation, "request");
  return [
    `Tokens are exact in ${report.encoding}. Bills are estimates, by level for ${model}; a conversation is ${requests}, uncached.`,
    "A level counts names, descriptions and input schemas. A target adds its envelope, and any output schemas and hints.",
    ...billGapNotes(report),
    ...modelNotes(report, escapeTerminal),
  ];
}

function droppedSections({ levels }: TokenReport, paint: Paint): string[][] {
  return levels.map(({ level, dropped, dropped_count }) => [
    paint.bold(`${level} drops ${plural(dropped_count, "passage")}`),
    ...dropped.map(({ tool, path = "", text }) => {
      return `  ${paint.dim(escapeTerminal(oneLine(tool + path)))}  ${escapeTerminal(oneLine(text))}`;
    }),
  ]);
}

function fixLines(fixes: readonly TokenFix[], paint: Paint): string[] {
  if (fixes.length === 0) return ["Nothing here is heavy enough to be worth a fix."];
  const rows = fixes.map(({ saved, message }) => [
    paint.green(`-${formatNumber(saved)}`),
    escapeTerminal(oneLine(message)),
  ]);
  const [best, ...others] = table(rows, "rl").map((line) => `  ${line}`);
  return [paint.bold("Best next fix"), best as string, ...(others.length > 0 ? [paint.bold("Then"), ...others] : [])];
}
