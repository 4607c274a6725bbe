import type { Manifest, Tool } from "../../model/index.js";
import { ToolPool } from "../pool.js";
import { type Postings, postingsOf } from "../postings.js";
import { bestPositions, highest } from "../scores.js";
import { Selector } from "../selector.js";
import type { Embedder, SelectorOptions } from "../types.js";
import { allWords } from "../words.js";

/** The strategy that the others are compared with. */
export const DEFAULT_STRATEGY = "lexical";

export interface Strategy {
  name: string;
  /** The tools that it would send, when `count` may come on top of the core tools. */
  pick(goal: string, count: number): Promise<Picked>;
}

export interface Picked {
  ids: string[];
  matched: boolean;
  confidence: number;
}

/** A baseline, the default, and each combination of the aids that are given. The last one uses them all. */
export function strategiesFor(manifest: Manifest, tools: readonly Tool[], aids: SelectorOptions): Strategy[] {
  const { history } = aids;
  const embedder = aids.embedder && cachingLastGoal(aids.embedder);
  const reserved = new ToolPool(manifest, tools).coreSize;
  const using = (name: string, options: SelectorOptions): Strategy => {
    const selector = new Selector(manifest, tools, options);
    const pick = async (goal: string, count: number) => {
      const { tools: chosen, matched, confidence } = await selector.select(goal, { maxTools: reserved + count });
      return { ids: chosen.map(({ tool_id }) => tool_id), matched, confidence };
    };
    return { name, pick };
  };
  return [
    keywords(tools),
    using(DEFAULT_STRATEGY, {}),
    history && using(`${DEFAULT_STRATEGY}+history`, { history }),
    embedder && using("semantic", { embedder }),
    embedder && history && using("semantic+history", { embedder, history }),
  ].filter((strategy) => strategy !== undefined);
}

/** What a plain search box does: the rare words of the goal, as they are written, in names and descriptions. */
function keywords(tools: readonly Tool[]): Strategy {
  const index = new Map<string, Postings>();
  for (const [i, { tool_id, description }] of tools.entries()) {
    for (const word of allWords(`${tool_id} ${description}`)) postingsOf(index, word).add(i, 1);
  }
  const pick = async (goal: string, count: number) => {
    const scores = new Float32Array(tools.length);
    for (const postings of [...new Set(allWords(goal))].flatMap((word) => index.get(word) ?? [])) {
      const idf = postings.idf(tools.length);
      for (const i of postings.tools) scores[i] = (scores[i] as number) + idf;
    }
    const ids = bestPositions(scores, count).map((i) => (tools[i] as Tool).tool_id);
    return { ids, matched: ids.length > 0, confidence: highest(scores) };
  };
  return { name: "keywords", pick };
}

/** One goal is selected for at several limits in a row, and need be embedded only for the first. */
function cachingLastGoal(embedder: Embedder): Embedder {
  let last: { key: string; vectors: ReturnType<Embedder> } | undefined;
  const caching: Embedder = (texts, context) => {
    if (context.purpose !== "goal") return embedder(texts, context);
    const key = JSON.stringify(texts);
    if (last?.key !== key) last = { key, vectors: embedder(texts, context) };
    return last.vectors;
  };
  return Object.assign(caching, { batchSize: embedder.batchSize, minSimilarity: embedder.minSimilarity });
}
