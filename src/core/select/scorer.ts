import type { Manifest, Tool } from "../model/index.js";
import { listWords } from "../model/index.js";
import { type Coverage, confidenceOf } from "./confidence.js";
import { HistoryIndex } from "./history-index.js";
import { LexicalIndex } from "./lexical-index.js";
import type { Query } from "./query.js";
import { addTo, bestPositions, highest, multiplyBy, type Scores, scaleTo } from "./scores.js";
import type { Similarities } from "./semantic-index.js";
import type { Vocabulary } from "./vocabulary.js";
import { isUnspaced } from "./words.js";

/** The embedder's part of a fused score. */
const SEMANTIC_SHARE = 0.6;
/** How many of the best places the history may reassign. */
const REORDERED = 32;
/** The part of a reassigned score that stays the history's own, so that it can find a tool that no word finds. */
const LEARNED_SHARE = 0.15;
/** What the score by description adds to that by history, when tools with a history are compared. */
const DESCRIBED_WEIGHT = 0.3;
/** Enough for one success with this very goal to put a tool first. */
const PRECEDENT_GAIN = 2;
const NOTABLE_PRECEDENT = 0.1;
/** How many of the best tools are looked at for evidence that the goal is served. */
const EXAMINED = 5;

/** How well each tool fits one query. */
export interface QueryScores {
  query: Query;
  /** Relative to the best match by description, which is 1. */
  scores: Scores;
  /** The best score before scaling, to compare the steps of one goal. 0 when nothing fits. */
  strength: number;
  /** How much of a tool's name is in the query, from 0 to 1. */
  nameShare(tool: number): number;
  reason(tool: number): string;
  /** From 0 to 1: whether any tool serves the query. */
  confidence(): number;
}

/** Combines the lexical, semantic and history scores into one for each tool. */
export class Scorer {
  readonly history: HistoryIndex;
  readonly #lexical: LexicalIndex;
  readonly #coverage: Coverage;

  constructor(manifest: Manifest, tools: readonly Tool[], vocabulary: Vocabulary) {
    this.#lexical = new LexicalIndex(manifest, tools, vocabulary);
    const withGoals = tools.filter(({ goals }) => goals?.length).length / (tools.length || 1);
    this.#coverage = { novelty: this.#lexical.index.novelty(), withGoals };
    this.history = new HistoryIndex(tools, this.#lexical.index);
  }

  /** `prior` multiplies each tool's score, and is 0 for a tool outside the pool. */
  score(query: Query, prior: Scores, similar?: Similarities): QueryScores {
    const { history } = this;
    const blend = (lexical: Scores, kind: "described" | "used") =>
      scaleTo(similar ? fuse(lexical, similar[kind], prior, similar.least) : lexical, 1);
    const words = multiplyBy(this.#lexical.score(query), prior);
    const recalled = history.isEmpty ? undefined : multiplyBy(history.score(query), prior);
    const experience = recalled && addTo(recalled.slice(), words, DESCRIBED_WEIGHT);
    const shared = highest(words) || (experience ? highest(experience) : 0);

    const scores = blend(words, "described");
    const precedents = experience && history.precedents(query);
    if (experience) reassign(scores, blend(experience, "used"), history.experienced);
    if (precedents) follow(scores, precedents, prior);

    const reason = (tool: number) => {
      const matches = this.#lexical.index.explain(query, tool);
      const [precedent, cosine] = [precedents?.[tool] ?? 0, similar?.described[tool] ?? 0];
      const isRecalled = (recalled?.[tool] ?? 0) > 0 && precedent <= NOTABLE_PRECEDENT;
      const reasons = [
        matches.length > 0 && `matches ${listWords(matches.slice(0, 4))}`,
        similar && (cosine >= similar.least || matches.length === 0) && `similarity ${cosine.toFixed(2)}`,
        precedent < -NOTABLE_PRECEDENT && "failed for a similar goal",
        precedent > NOTABLE_PRECEDENT && "succeeded for a similar goal",
        matches.length === 0 && isRecalled && "shares words with goals that it served",
      ];
      return reasons.filter(Boolean).join("; ") || "faintly like the goal";
    };
    // With an embedder, a step that shares no word with any tool still has some strength.
    const strength = similar ? Math.sqrt((1 + shared) * highest(similar.described)) : shared;
    const confidence = () => {
      const byWords = Math.max(shared, recalled ? highest(recalled) : 0);
      const best = bestPositions(scores, EXAMINED);
      const precedent = Math.max(0, ...best.map((tool) => precedents?.[tool] ?? 0));
      const similarity = similar && Math.max(...best.map((tool) => similar.used[tool] as number)) - similar.least;
      const evidence = {
        ...this.#wordEvidence(query, best),
        strength: byWords / Math.log(1 + scores.length),
        similarity,
      };
      return best.length === 0 ? 0 : Math.max(Math.min(1, precedent), confidenceOf(evidence, this.#coverage));
    };
    return { query, scores, strength, reason, confidence, nameShare: (tool) => this.#lexical.nameShare(query, tool) };
  }

  #wordEvidence({ topics, kinds }: Query, best: readonly number[]) {
    const { index } = this.#lexical;
    // Most pairs of characters in Chinese text straddle two words, so no catalog has them.
    const unknown = topics.filter((word) => !index.knows(word) && !this.history.knows(word) && !isUnspaced(word));
    return {
      unknownShare: unknown.length / (topics.length + 1),
      isOffTopic: topics.length > 0 && !best.some((tool) => topics.some((word) => index.holds(word, tool))),
      givesValue: kinds.some((kind) => kind !== "date" && kind !== "time" && index.knows(kind)),
    };
  }
}

/** Models differ in the cosine of unrelated texts, so only the part above the mean counts. */
function fuse(words: Scores, cosines: Scores, prior: Scores, leastCosine: number): Scores {
  const best = highest(words);
  if (best === 0 && !cosines.some((cosine, i) => cosine >= leastCosine && prior[i] !== 0)) return words;
  const mean = cosines.length > 1 ? cosines.reduce((sum, cosine) => sum + cosine, 0) / cosines.length : 0;
  const above = cosines.map((cosine, i) => Math.max(0, cosine - mean) * (prior[i] as number));
  // One shared word is weak evidence even when it is the best there is. About three rare ones earn the full share.
  const trust = (1.6 * best) / (best + 2 * Math.log(1 + words.length));
  return addTo(scaleTo(above, SEMANTIC_SHARE), words, ((1 - SEMANTIC_SHARE) * trust) / (best || 1));
}

/**
 * A tool with a history has more words for a goal to meet, so adding them in would bury every tool without one.
 * Instead the tools with a history keep the scores that their descriptions earned, and the history decides which of
 * them gets which. The other tools stay where they were.
 */
function reassign(scores: Scores, learned: Scores, experienced: Scores): void {
  const earned = multiplyBy(scores.slice(), experienced);
  const places = bestPositions(earned, REORDERED);
  const left = places.length < REORDERED ? 0 : (earned[places.at(-1) as number] as number);
  for (const tool of places) scores[tool] = left * (1 - LEARNED_SHARE);
  for (const [place, tool] of bestPositions(multiplyBy(learned, experienced), REORDERED).entries()) {
    const score = earned[places[place] ?? -1] ?? 0;
    scores[tool] = (1 - LEARNED_SHARE) * score + LEARNED_SHARE * (learned[tool] as number);
  }
}

/** What happened for nearly this goal outweighs any description. */
function follow(scores: Scores, precedents: Scores, prior: Scores): void {
  for (let i = 0; i < scores.length; i++) {
    const precedent = precedents[i] as number;
    if (precedent < 0) scores[i] = (scores[i] as number) * (1 + precedent);
    if (precedent > 0) scores[i] = (scores[i] as number) + PRECEDENT_GAIN * precedent * (prior[i] as number);
  }
}
