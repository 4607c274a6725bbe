import type { Filter } from "../model/index.js";

/**
 * Turns texts into vectors of one length, one for each text and in the same order. `purpose` is there for models that
 * embed queries and documents differently, and for caches: `tool` and `history` texts come again, a `goal` may not.
 */
export interface Embedder {
  (
    texts: string[],
    context: { purpose: "tool" | "history" | "goal" },
  ): Promise<readonly ArrayLike<number>[]> | readonly ArrayLike<number>[];
  /** The most texts in one call. The default is 96. */
  batchSize?: number;
  /** About the best cosine that an unrelated goal reaches. Only more counts as a match. The default is 0.2. */
  minSimilarity?: number;
}

/** One use of some tools for a goal, and one line of a history file. */
export interface HistoryEvent {
  goal: string;
  tools: string[];
  /** Absent means true, so a file of labelled goals is also a history. */
  success?: boolean;
}

export interface SelectorOptions {
  embedder?: Embedder;
  /** What was recorded earlier, oldest first. */
  history?: Iterable<HistoryEvent>;
  /** Called with each event that `record` takes, to store it. */
  onRecord?: (event: HistoryEvent) => void;
}

export interface SelectOptions extends Filter {
  /** The default is 5, or one for each step of the goal if that is more, on top of the core tools. */
  maxTools?: number;
  /** Bounds the tools' definitions: names, descriptions and input schemas. */
  maxTokens?: number;
}

/** A call that the agent made. A bare name stands for one that succeeded. */
export type TraceEntry = string | { tool_id: string; success?: boolean; output?: unknown };

export interface SuggestOptions extends SelectOptions {
  /** The tools that the model already has. */
  current?: readonly string[];
  /** The calls so far, oldest first. */
  trace?: readonly TraceEntry[];
  /** Names that the model asked for, which may be misspelt or made up. */
  requested?: string | readonly string[];
}

export interface RefineOptions extends SelectOptions {
  keep?: readonly string[];
  drop?: readonly string[];
  /** In words: what is missing, what is not needed, or that there are too many tools. */
  feedback?: string;
}

/** A tool must meet every field that is given, and any one of a field's values. */
export interface CapabilityQuery {
  /** The verb in the tool's name or description. `remove` also finds `delete`. */
  actions?: string | readonly string[];
  /** Its name, category, group and tags. */
  domains?: string | readonly string[];
  /** Its `input_format`, and the names, types and formats of its parameters. */
  accepts?: string | readonly string[];
  /** Its `output_type`, its `output_schema`, and the values of a `format` parameter. */
  outputs?: string | readonly string[];
}

/** The words of the goal, sorted by what this catalog uses them for. Only `steps` affects the ranking. */
export interface GoalAnalysis {
  actions: string[];
  domains: string[];
  outputs: string[];
  features: string[];
  constraints: string[];
  complexity: "simple" | "moderate" | "complex";
  steps: string[];
}

export interface SelectedTool {
  tool_id: string;
  /** From 0 to 1, relative to the best match. 0 for a tool that was only added for another one. */
  score: number;
  reason: string;
}

export interface Selection {
  goal: string;
  analysis: GoalAnalysis;
  /** The most useful first. */
  tools: SelectedTool[];
  /** What the definitions of `tools` cost. */
  tokens: number;
  /** From 0 to 1: whether any tool serves the goal. Unlike a tool's score, it compares across goals. */
  confidence: number;
  /** False when the confidence is so low that no tool was chosen for the goal. */
  matched: boolean;
  /** When no tool fits: the name of the help tool, through which a model can look for itself. */
  fallback?: string;
  /** Sentences about what did not go as asked, such as a step whose tool had no room. */
  notes: string[];
  /** The limits and filter that applied, which `refine` keeps to. */
  options: SelectOptions;
}
