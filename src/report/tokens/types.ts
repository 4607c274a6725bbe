import type { Encoding, Level, Price } from "../../core/model/index.js";
import type { ExactCounts } from "../../host/tokenizer/index.js";

/** `reports/tokens.json`. Every number is an exact count, except those under an `estimate`. */
export interface TokenReport {
  manifest_version: string;
  manifest_digest: string;
  model: string;
  /** The encoding of each count that does not name its own. */
  encoding: Encoding;
  /** The price of each model that an estimate names, where one is known. */
  prices: Record<string, Price>;
  requests_per_conversation: number;
  /** The minified name, description and schema of every tool as written, and the conventions. */
  authored: { tokens: number; estimate: Estimate };
  levels: LevelTokens[];
  bundles: BundleTokens[];
  artifacts: ArtifactTokens[];
  /** Heaviest first. */
  groups: GroupTokens[];
  /** Heaviest first. */
  tools: ToolTokens[];
}

/** What a provider is likely to bill for the tools of a request, before any discount for caching. */
export interface Estimate {
  model: string;
  billed_tokens: number;
  /** Absent where the model has no price. */
  usd_per_request?: number;
  usd_per_conversation?: number;
}

export interface LevelTokens {
  level: Level;
  before: number;
  /** Includes the text that was moved to the instructions. */
  after: number;
  estimate: Estimate;
  passes: { pass: string; saved: number }[];
  /** How many passages of prose a model no longer sees. `dropped` may hold only the first of them. */
  dropped_count: number;
  dropped: { tool: string; path?: string; text: string }[];
  fallbacks: { tool: string; reason: string }[];
}

/** Counts a bundle as it is sent: its minified `tools`, and its `instructions`. */
export interface BundleTokens extends ExactCounts {
  target: string;
  level: Level;
  /** Absent for `mcp`, whose client decides what a provider gets. */
  estimate?: Estimate;
}

export interface ArtifactTokens extends ExactCounts {
  path: string;
}

/** As authored, and at each level of the report. Shared instructions belong to no one tool. */
export type Weights = { authored: number } & Partial<Record<Level, number>>;

export type ToolTokens = { tool_id: string; group?: string } & Weights;

/** `group` is null for the tools that are in none. */
export type GroupTokens = { group: string | null; tools: number } & Weights;
