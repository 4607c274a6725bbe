import type { Manifest, Tool } from "../../model/index.js";
import { formatNumber } from "../../model/index.js";
import { definitionTokens } from "../builder.js";
import type { SelectorOptions } from "../types.js";
import { areaUnderCurve, confidenceInterval, mean, ndcg, quantile, recall } from "./statistics.js";
import { DEFAULT_STRATEGY, type Strategy, strategiesFor } from "./strategies.js";

const MAX_MISSES = 20;

interface Labelled {
  goal: string;
  /** Empty for a goal that no tool serves. */
  tools: readonly string[];
  /** Whether any one of `tools` will do. */
  isAnyOf?: boolean;
  line?: number;
}

export interface Miss {
  goal: string;
  line?: number;
  /** The labelled tools that are not among the five that were `selected`. */
  missing: string[];
  selected: string[];
}

/** Shares are from 0 to 1, and are means over the served goals. Intervals are 95% bootstrap intervals. */
export interface StrategyScore {
  name: string;
  /** The share of a goal's tools that are selected when one may come on top of the core tools. Likewise for 5 and 10. */
  recall_at_1: number;
  recall_at_5: number;
  recall_at_10: number;
  recall_at_5_interval: [number, number];
  /** 1 when the right tools come first. */
  ndcg_at_5: number;
  /** The share of all definitions' tokens that a selection of five leaves out. */
  tokens_saved: number;
  latency_ms: { p50: number; p95: number };
  /** Its recall@5 less the default strategy's, paired goal by goal. */
  difference?: { from: string; recall_at_5: number; interval: [number, number] };
  /** There if some goals are unserved: the share of those that were declined, and the AUC of `confidence`. */
  unserved?: { declined: number; auc: number };
  /** How many goals lack a labelled tool at five. */
  missed: number;
  /** The worst of those. */
  misses: Miss[];
}

interface Trial extends Labelled {
  at1: string[];
  at5: string[];
  at10: string[];
  matched: boolean;
  confidence: number;
  milliseconds: number;
}

export async function scoreStrategies(
  manifest: Manifest,
  tools: readonly Tool[],
  goals: readonly Labelled[],
  { onProgress, ...aids }: SelectorOptions & { onProgress?: (status: string) => void } = {},
): Promise<StrategyScore[]> {
  // Where no tool brings others along, a smaller limit only cuts the same list shorter.
  const isPlain = tools.every(({ core, dependencies }) => !core && dependencies.length === 0);
  const runs = new Map<string, Trial[]>();
  for (const strategy of strategiesFor(manifest, tools, aids)) {
    // Indexing and embedding the tools happen once, and are no part of a selection's latency.
    await strategy.pick("warm up", 1);
    const trials: Trial[] = [];
    for (const goal of goals) {
      onProgress?.(`Scoring ${strategy.name}: ${formatNumber(trials.length + 1)} of ${formatNumber(goals.length)}`);
      trials.push(await attempt(strategy, goal, isPlain));
    }
    runs.set(strategy.name, trials);
  }
  const costs = new Map(tools.map((tool) => [tool.tool_id, definitionTokens(tool)]));
  const reference = (runs.get(DEFAULT_STRATEGY) as Trial[]).filter(isServed).map(recallAt5);
  return [...runs].map(([name, trials]) => summarise(name, trials, costs, reference));
}

async function attempt({ pick }: Strategy, labelled: Labelled, isPlain: boolean): Promise<Trial> {
  const start = performance.now();
  const { ids: at10, matched, confidence } = await pick(labelled.goal, 10);
  const milliseconds = performance.now() - start;
  const at = async (count: number) => (isPlain ? at10.slice(0, count) : (await pick(labelled.goal, count)).ids);
  return { ...labelled, at1: await at(1), at5: await at(5), at10, matched, confidence, milliseconds };
}

const isServed = ({ tools }: Labelled) => tools.length > 0;

/** Of tools that would each do, the one that was found first. */
function wantedIn(found: readonly string[], { tools, isAnyOf }: Labelled): readonly string[] {
  return isAnyOf ? [found.find((id) => tools.includes(id)) ?? (tools[0] as string)] : tools;
}

const recallOf = (found: readonly string[], goal: Labelled) => recall(found, wantedIn(found, goal));
const recallAt5 = (trial: Trial) => recallOf(trial.at5, trial);
const recallAt10 = (trial: Trial) => recallOf(trial.at10, trial);
const confidences = (trials: readonly Trial[]) => trials.map(({ confidence }) => confidence);

function summarise(name: string, all: Trial[], costs: Map<string, number>, reference: number[]): StrategyScore {
  const [trials, unserved] = [all.filter(isServed), all.filter((trial) => !isServed(trial))];
  const costOf = (ids: Iterable<string>) => [...ids].reduce((sum, id) => sum + (costs.get(id) ?? 0), 0);
  const recalls = trials.map(recallAt5);
  const gains = recalls.map((value, i) => value - (reference[i] as number));
  const latency = (share: number) =>
    Number(
      quantile(
        trials.map((trial) => trial.milliseconds),
        share,
      ).toFixed(2),
    );
  const missed = trials.filter((trial) => recallAt5(trial) < 1);
  const worst = missed.sort((a, b) => recallAt5(a) - recallAt5(b) || recallAt10(a) - recallAt10(b));
  return {
    name,
    recall_at_1: mean(trials.map((trial) => recallOf(trial.at1, trial))),
    recall_at_5: mean(recalls),
    recall_at_10: mean(trials.map(recallAt10)),
    recall_at_5_interval: confidenceInterval(recalls),
    ndcg_at_5: mean(trials.map((trial) => ndcg(trial.at5, wantedIn(trial.at5, trial), 5))),
    tokens_saved: 1 - mean(trials.map(({ at5 }) => costOf(at5))) / (costOf(costs.keys()) || 1),
    latency_ms: { p50: latency(0.5), p95: latency(0.95) },
    ...(name !== DEFAULT_STRATEGY && {
      difference: { from: DEFAULT_STRATEGY, recall_at_5: mean(gains), interval: confidenceInterval(gains) },
    }),
    ...(unserved.length > 0 && {
      unserved: {
        declined: mean(unserved.map(({ matched }) => Number(!matched))),
        auc: areaUnderCurve(confidences(trials), confidences(unserved)),
      },
    }),
    missed: missed.length,
    misses: worst.slice(0, MAX_MISSES).map(({ goal, line, tools, at5 }) => {
      return { goal, line, missing: tools.filter((id) => !at5.includes(id)), selected: at5 };
    }),
  };
}
