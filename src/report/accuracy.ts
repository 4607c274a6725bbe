import { clip } from "../core/diff/index.js";
import { formatNumber, groupBy, type Level, listWords, oneLine, type Place, plural } from "../core/model/index.js";
import type { ToolsetMode } from "../core/runtime/index.js";
import { escapeTerminal } from "./escape.js";
import { percent, points } from "./selection.js";
import { type Paint, table } from "./terminal.js";

/** Shares are from 0 to 1, of the cases that were answered, and null if none was. Intervals are at 95%. */
export interface LevelScore {
  level: Level;
  mode: ToolsetMode;
  answered: number;
  /** Cases whose request got no reply. */
  failed: number;
  right_tool: number | null;
  /** The right tool, with arguments that its schema accepts. */
  valid_arguments: number | null;
  right_call: number | null;
  right_call_interval: [number, number] | null;
  /** The mean input tokens of a case, as the API reported them. */
  tokens: number | null;
  /** Against the first row, on the cases that both answered. */
  difference?: { from: Level; right_call: number; interval: [number, number]; won: number; lost: number };
  /** Right in the first row and wrong here, each with the sentences that the level dropped or shortened. */
  lost: (CaseReport & { dropped: string[] })[];
  /** Every wrong call, lost or not. */
  misses: CaseReport[];
  failures: CaseReport[];
}

export interface CaseReport extends Place {
  goal: string;
  tools: string[];
  verdict: string;
  reason: string;
}

/** An estimate, made before anything is sent. */
export interface RequestPlan {
  model: string;
  url: string;
  requests: number;
  cached: number;
  input_tokens: number;
  /** For the input alone. Absent if the model's price is not known. */
  dollars?: number;
}

/** A tool that lost calls, and the change that won them back, if one did. */
export interface Tuning {
  tool: string;
  lost: number;
  /** The parameters that got `x-keep`. */
  keep?: string[];
  level?: Level;
}

const SHOWN_CASES = 20;
const LONGEST_LINE = 200;

const plain = (text: string) => escapeTerminal(clip(oneLine(text), LONGEST_LINE));

export function planText({ model, url, requests, cached, input_tokens, dollars }: RequestPlan): string {
  const known = cached > 0 ? ` ${plural(cached, "reply is", "replies are")} in the cache.` : "";
  if (requests === 0) return `Nothing to send to ${plain(model)}.${known}`;
  const price =
    dollars === undefined
      ? "at a price that is not known (--price gives it)"
      : dollars < 0.005
        ? "under $0.01"
        : `about $${dollars.toFixed(2)}`;
  return `${plural(requests, "request")} to ${plain(model)} at ${url}: about ${formatNumber(input_tokens)} input tokens, ${price}, plus output.${known}`;
}

export function setupName({ mode, level }: Pick<LevelScore, "mode" | "level">): string {
  return mode === "all" ? level : `${level}, ${mode}`;
}

/** A row for each level, then what each one lost, the requests that failed, and what tuning did. */
export function accuracyText(
  {
    model,
    cases,
    levels,
    tuned = [],
  }: { model: string; cases: number; levels: readonly LevelScore[]; tuned?: readonly Tuning[] },
  paint: Paint,
): string {
  const [baseline] = levels as [LevelScore];
  const hasFailures = levels.some(({ failed }) => failed > 0);
  const headings = ["level", "right tool", "valid", "right call", "input tokens", ...(hasFailures ? ["failed"] : [])];
  const rows = levels.map((score) => [
    setupName(score),
    ...[score.right_tool, score.valid_arguments, score.right_call].map((share) =>
      share === null ? "-" : percent(share),
    ),
    score.tokens === null ? "-" : formatNumber(score.tokens),
    ...(hasFailures ? [formatNumber(score.failed)] : []),
    score.difference
      ? `${points(score.difference.right_call)} (${score.difference.interval.map(points).join(" to ")})`
      : "",
  ]);
  const head = [...headings, `right call vs ${setupName(baseline)} (95%)`].map((heading) => paint.dim(heading));
  const blocks = [
    [`${plural(cases, "case")}, ${plain(model)}`],
    table([head, ...rows], "l".padEnd(headings.length, "r")),
    caseList(`Wrong even at ${setupName(baseline)}`, baseline.misses, 3, paint),
    ...levels.map((score) => caseList(`Lost at ${setupName(score)}`, score.lost, SHOWN_CASES, paint)),
    failureLines(levels, paint),
    tuned.map(tuningLine),
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function caseList(
  title: string,
  cases: readonly (CaseReport & { dropped?: string[] })[],
  most: number,
  paint: Paint,
): string[] {
  if (cases.length === 0) return [];
  const lines = cases
    .slice(0, most)
    .flatMap(({ line, goal, reason, dropped = [] }) => [
      `  ${line === undefined ? "" : paint.dim(`line ${line}: `)}${plain(goal)}`,
      `    ${plain(reason)}`,
      ...dropped.slice(0, 3).map((sentence) => `    ${paint.yellow("dropped:")} ${plain(sentence)}`),
    ]);
  const rest =
    cases.length > most
      ? [paint.dim(`  and ${formatNumber(cases.length - most)} more, which --format json lists`)]
      : [];
  return [paint.bold(`${title} (${formatNumber(cases.length)})`), ...lines, ...rest];
}

function failureLines(levels: readonly LevelScore[], paint: Paint): string[] {
  const failures = levels.flatMap((score) => score.failures);
  if (failures.length === 0) return [];
  const causes = [...groupBy(failures, ({ reason }) => reason)].slice(0, 5);
  const title = `${plural(failures.length, "request")} failed, and counted as neither right nor wrong. Running again retries only those.`;
  return [
    paint.bold.red(title),
    ...causes.map(([reason, same]) => `  ${formatNumber(same.length)} × ${escapeTerminal(reason)}`),
  ];
}

function tuningLine({ tool, lost, keep, level }: Tuning): string {
  const change = keep ? `x-keep on ${listWords(keep)}` : level && `level: ${level}`;
  const calls = plural(lost, "call");
  return plain(
    change ? `${tool}: wrote ${change}, which wins back ${calls}.` : `${tool}: no change to it wins back its ${calls}.`,
  );
}
