import { formatNumber, listWords, oneLine, plural } from "../core/model/index.js";
import type { Selection, StrategyScore } from "../core/select/index.js";
import { escapeTerminal } from "./escape.js";
import { type Paint, table } from "./terminal.js";

const SHOWN_MISSES = 5;
const LONGEST_GOAL = 110;

const plain = (text: string) => escapeTerminal(oneLine(text));

/** One id a line, for a pipe. With `explain`, the analysis and each tool's score and reason. */
export function selectionText({ tools, analysis, confidence }: Selection, paint: Paint, explain = false): string {
  if (!explain) return tools.map(({ tool_id }) => plain(tool_id)).join("\n");
  const { steps, complexity, ...lists } = analysis;
  const facts = [
    ...(steps.length > 1 ? steps.map((step, i) => [`step ${i + 1}`, step]) : []),
    ...Object.entries(lists).map(([name, words]) => [name, words.join(", ")]),
    ["complexity", complexity],
    ["confidence", confidence.toFixed(2)],
  ];
  const header = facts.flatMap(([name, text]) => (text ? [[paint.dim(name), plain(text)]] : []));
  const rows = tools.map(({ tool_id, score, reason }) => [paint.bold(plain(tool_id)), score.toFixed(2), plain(reason)]);
  return [...table(header), "", ...table(rows, "lr")].join("\n");
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export const points = (share: number) => `${share < 0 ? "" : "+"}${(100 * share).toFixed(1)}`;

/** A row for each strategy, and the worst misses of the last. */
export function evaluationText(
  { goals, tools, strategies }: { goals: number; tools: number; strategies: readonly StrategyScore[] },
  paint: Paint,
): string {
  const reference = strategies.find(({ difference }) => !difference)?.name;
  const declining = strategies.some(({ unserved }) => unserved) ? ["unserved declined", "AUC"] : [];
  const headings = ["strategy", "recall@1", "recall@5", "recall@10", ...declining, "nDCG@5", "tokens saved", "p95 ms"];
  const rows = strategies.map(({ difference, ...score }) => [
    score.name,
    ...[score.recall_at_1, score.recall_at_5, score.recall_at_10].map(percent),
    ...(score.unserved ? [percent(score.unserved.declined), score.unserved.auc.toFixed(2)] : []),
    score.ndcg_at_5.toFixed(3),
    percent(score.tokens_saved),
    score.latency_ms.p95.toFixed(1),
    difference ? `${points(difference.recall_at_5)} (${difference.interval.map(points).join(" to ")})` : "",
  ]);
  const head = [...headings, `recall@5 vs ${reference} (95%)`].map((heading) => paint.dim(heading));
  const lines = [
    `${plural(goals, "goal")}, ${plural(tools, "tool")}`,
    "",
    ...table([head, ...rows], `l${"r".repeat(headings.length - 1)}l`),
  ];
  const { name, missed, misses } = strategies.at(-1) as StrategyScore;
  if (missed > 0) lines.push("", paint.bold(`Worst misses of ${name} (${formatNumber(missed)} in all)`));
  for (const { goal, line, missing, selected } of misses.slice(0, SHOWN_MISSES)) {
    const letters = [...oneLine(goal)];
    const shown = letters.length > LONGEST_GOAL ? `${letters.slice(0, LONGEST_GOAL).join("")}…` : letters.join("");
    lines.push(
      `  ${paint.dim(`line ${line}:`)} ${plain(shown)}`,
      `    wanted ${plain(listWords(missing))}; got ${plain(listWords(selected, 3)) || "nothing"}`,
    );
  }
  return lines.join("\n");
}
