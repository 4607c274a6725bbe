import type { Manifest, Tool } from "../core/model/index.js";
import {
  compareDiagnostics,
  type Diagnostic,
  diagnostic,
  didYouMean,
  filterTools,
  hasErrors,
  plural,
  profileOf,
} from "../core/model/index.js";
import type { HistoryEvent } from "../core/select/index.js";
import { type StrategyScore, scoreStrategies } from "../core/select/index.js";
import { type LabelledGoal, readGoals } from "./goals.js";
import { loadSelectorInputs, missingGoals, type SelectorInputOptions } from "./selector-inputs.js";
import { loadTools, type ToolsOptions } from "./tools.js";

/** A search for a near name reads every id, so only the first few unknown names get one. */
const MOST_HINTS = 20;
/** Sums of thirds and tenths are inexact, and must not fail a gate that they meet. */
const ROUNDING = 1e-9;

export interface EvaluateOptions extends ToolsOptions, SelectorInputOptions {
  /** From 0 to 1: the recall@5 that the last strategy must reach. */
  minRecall?: number;
}

export interface Evaluation {
  /** False when an input has errors, or the gate is not passed. */
  ok: boolean;
  goals: number;
  tools: number;
  /** The last one uses the history and the embedder, if they were given. There are none when an input has errors. */
  strategies: StrategyScore[];
  gate?: { strategy: string; min_recall: number; passed: boolean };
  diagnostics: Diagnostic[];
}

export async function evaluate(input: string, options: EvaluateOptions = {}): Promise<Evaluation> {
  const { profile, filter, minRecall, cwd = process.cwd(), onProgress } = options;
  const { goals, diagnostics: unread } = await readGoals(input, cwd);
  const { history, embedder, diagnostics: skipped } = await loadSelectorInputs(options);
  const { manifest, diagnostics: compiled } = await loadTools(options);
  const found = [...compiled.filter(({ severity }) => severity === "error"), ...unread, ...skipped];
  if (!manifest || hasErrors(found))
    return { ok: false, goals: goals.length, tools: 0, strategies: [], diagnostics: found };

  const { tools } = filterTools(manifest, profileOf(manifest, profile), filter);
  const warnings = [...unknownLabels(goals, manifest, tools), ...leakedGoals(goals, history)];
  const strategies = await scoreStrategies(manifest, tools, goals, { history, embedder, onProgress });
  const { name, recall_at_5 } = strategies.at(-1) as StrategyScore;
  const passed = recall_at_5 + ROUNDING >= (minRecall ?? 0);
  return {
    ok: passed,
    goals: goals.length,
    tools: tools.length,
    strategies,
    ...(minRecall !== undefined && { gate: { strategy: name, min_recall: minRecall, passed } }),
    diagnostics: [...found, ...warnings, ...missingGoals(tools)].sort(compareDiagnostics),
  };
}

/** Each name is reported once, where it first occurs. */
function unknownLabels(goals: readonly LabelledGoal[], manifest: Manifest, tools: readonly Tool[]): Diagnostic[] {
  const ids = new Set(tools.map(({ tool_id }) => tool_id));
  const all = new Set(manifest.tools.map(({ tool_id }) => tool_id));
  const found = new Map<string, Diagnostic>();
  for (const { tools: labels, file, line } of goals) {
    for (const id of labels.filter((label) => !ids.has(label) && !found.has(label))) {
      const what = all.has(id) ? "is not on offer" : "does not exist";
      const fix = all.has(id) || found.size >= MOST_HINTS ? undefined : didYouMean(id, ids);
      const message = `The tool ${JSON.stringify(id)} ${what}, so it counts as missed.`;
      found.set(id, diagnostic("unknown-goal-tool", message, { file, line, fix }));
    }
  }
  return [...found.values()];
}

function leakedGoals(goals: readonly LabelledGoal[], history: readonly HistoryEvent[] = []): Diagnostic[] {
  const recorded = new Set(history.map(({ goal }) => goal));
  const known = goals.filter(({ goal }) => recorded.has(goal));
  if (!known[0]) return [];
  const message = `The history holds ${plural(known.length, "goal")} of this file word for word, which flatters its scores.`;
  const fix = "Score on goals that the history has not seen.";
  return [diagnostic("goal-in-history", message, { file: known[0].file, line: known[0].line, fix })];
}
