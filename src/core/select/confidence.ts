/** Below this confidence, a goal is declined. It is low, since a missing tool costs more than a needless one. */
export const LEAST_CONFIDENCE = 0.1;

/** What speaks for and against some tool serving a query. None of it is relative to the other tools' scores. */
export interface Evidence {
  /** The best score by words, where 1 is about one word that only this tool has. */
  strength: number;
  /** The share of the query's topic words that no tool has. */
  unknownShare: number;
  /** Whether the query has topic words, and none of the best tools has any of them whole. */
  isOffTopic: boolean;
  /** Whether it gives a value of a kind that the tools take, such as a path or an id. */
  givesValue: boolean;
  /** How far the best cosine is above the embedder's `minSimilarity`, if there is an embedder. */
  similarity?: number;
}

/** What the catalog itself says about how much to expect. */
export interface Coverage {
  /** How often a word about these tools is one that their texts lack. It is high for a small or terse catalog. */
  novelty: number;
  /** The share of tools with written goals. A served request matches those better than it matches descriptions. */
  withGoals: number;
}

/** Two logistic regressions. docs/benchmarks.md says what they were fitted to. */
const BY_WORDS = { bias: -0.4, similarity: 0, strength: 2.4, unknown: -10, offTopic: -1.3, value: 2.2, goals: -1.5 };
const BY_MEANING = {
  bias: -0.7,
  similarity: 14,
  strength: 0.8,
  unknown: -7.8,
  offTopic: -0.3,
  value: 1.6,
  goals: -3.1,
};
const NOVELTY = { weight: 3.5, excuse: 5 };

export function confidenceOf(evidence: Evidence, { novelty, withGoals }: Coverage): number {
  const { strength, unknownShare, isOffTopic, givesValue, similarity } = evidence;
  const weights = similarity === undefined ? BY_WORDS : BY_MEANING;
  const logOdds =
    weights.bias +
    weights.similarity * (similarity ?? 0) +
    weights.strength * Math.log(0.3 + strength) +
    // An unknown word says little where the catalog lacks most words.
    weights.unknown * unknownShare * Math.exp(-NOVELTY.excuse * novelty) +
    weights.offTopic * Number(isOffTopic) +
    weights.value * Number(givesValue) +
    weights.goals * withGoals +
    NOVELTY.weight * novelty;
  return 1 / (1 + Math.exp(-logOdds));
}
