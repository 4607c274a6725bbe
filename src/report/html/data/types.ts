import type { DiffReport } from "../../../core/diff/index.js";
import type { Level, SchemaObject } from "../../../core/model/index.js";
import type { LevelScore } from "../../accuracy.js";
import type { TokenFix, TokenReport, ToolCost } from "../../tokens/index.js";

/** Everything that the page shows. It has no metadata, no goal of a history, and of a binding only the server's name. */
export interface Report {
  name: string;
  version: string;
  digest: string;
  /** `manifest` where the sources were not at hand, so that each schema's normal form stands in for its original. */
  originals: "authored" | "manifest";
  tokens: TokenReport & { fixes: TokenFix[] };
  /** What each level moved out of the tools and into the system prompt. */
  instructions: Partial<Record<Level, string>>;
  /** By id. Also those that no model is offered. */
  tools: ReportTool[];
  /** Absent unless the tools came from an output folder. */
  archive?: Archive;
  /** Absent without a history. */
  usage?: Usage;
  /** Absent without the results of `eval --model`. */
  accuracy?: Accuracy;
}

export interface ReportTool {
  tool_id: string;
  summary: string;
  /** Display names. */
  group?: string;
  category?: string;
  /** Which of the catalog's `servers` it comes from. */
  server?: string;
  tags: string[];
  traits: ("core" | "read-only" | "experimental" | "deprecated" | "internal" | "disabled" | "blocked")[];
  dependencies: string[];
  /** A tool that no model is offered has only `authored`, and no count. */
  forms: { authored: ToolForm } & Partial<Record<Level, ToolForm>>;
  /** As `tokens --explain` gives it. Absent for a tool that no model is offered. */
  cost?: Pick<ToolCost, "description" | "parameters" | "edits">;
  /** With a history: the tools that share most events with this one, at most 20. */
  partners?: { tool_id: string; events: number }[];
}

export interface ToolForm {
  description: string;
  input_schema: SchemaObject;
  tokens?: number;
}

export interface Archive {
  /**
   * Oldest first, ending with the report's own. `tokens` counts the offered tools in normal form, in o200k_base.
   * `total` is what the page shows: the report's total as authored, less what has been added since.
   */
  versions: { version: string; tools: number; tokens: number; total: number }[];
  /** How many versions are older than those that were read. */
  older: number;
  /** From the version before. Absent for the first. */
  diff?: DiffReport;
}

export interface Usage {
  events: number;
  failures: number;
  /** Most used first. A failed event counts against each of its tools. */
  used: ToolUsage[];
  /** Offered tools that are in no event, heaviest first. */
  never_used: string[];
  /** Names in the history that the catalog does not have. */
  unknown: string[];
  /** The pairs that share most events. */
  together: { tools: [string, string]; events: number }[];
}

export interface ToolUsage {
  tool_id: string;
  uses: number;
  failures: number;
}

export interface Accuracy {
  model: string;
  cases: number;
  /** `unknown` where the results do not say which tools they are about. */
  measured_on: "these-tools" | "other-tools" | "unknown";
  /** The version that was measured. */
  manifest_version?: string;
  /** Names in the wrong calls that the catalog does not have. */
  unknown: string[];
  /** The first is the baseline. */
  levels: AccuracyRow[];
}

export interface AccuracyRow extends Omit<LevelScore, "lost" | "misses" | "failures"> {
  /** Right in the first row and wrong here, each with the sentences that the level dropped or shortened. */
  lost: (WrongCall & { dropped: string[] })[];
  /** Every wrong call, lost or not. */
  misses: WrongCall[];
}

export interface WrongCall {
  goal: string;
  /** The right ones. */
  tools: string[];
  reason: string;
}
