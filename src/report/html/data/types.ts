import type { DiffReport } from "../../../core/diff/index.js";
import type { Level, SchemaObject } from "../../../core/model/index.js";
import type { TokenFix, TokenReport } from "../../tokens/index.js";

/** Everything that the page shows. It has no binding, no metadata and no goal of a history. */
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
}

export interface ReportTool {
  tool_id: string;
  summary: string;
  /** Display names. */
  group?: string;
  category?: string;
  tags: string[];
  traits: ("core" | "read-only" | "experimental" | "deprecated" | "internal" | "disabled" | "blocked")[];
  dependencies: string[];
  /** A tool that no model is offered has only `authored`, and no count. */
  forms: { authored: ToolForm } & Partial<Record<Level, ToolForm>>;
}

export interface ToolForm {
  description: string;
  input_schema: SchemaObject;
  tokens?: number;
}

export interface Archive {
  /** Oldest first, ending with the report's own. `tokens` counts the offered tools in normal form, in o200k_base. */
  versions: { version: string; tools: number; tokens: number }[];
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
