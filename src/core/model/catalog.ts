import type { Declaration } from "./declaration.js";
import type { Place } from "./diagnostic.js";
import type { Path } from "./json.js";
import type { AcceptedChange, ManifestHeader } from "./manifest.js";
import type { Budgets, Level } from "./outputs.js";
import type { ApiConfig, Route, ServerConfig } from "./server.js";

export interface Source extends Partial<ApiConfig> {
  path: string;
  prefix?: string;
  category?: string;
  exclude?: string[];
  /** Parameters that the host supplies, in every tool of the source. */
  injected?: string[];
  /** For an OpenAPI document: make each tool's output schema of its successful responses. */
  output_schema?: boolean;
}

export interface BuildSection {
  out?: string;
  targets?: string[];
  levels?: Level[];
  help_tools?: { prefix?: string };
  defer_loading?: boolean;
  input_examples?: boolean;
  model?: string;
  price?: number;
  versioning?: unknown;
  module_roots?: string[];
  budgets?: Budgets;
}

/** Whether each build that changes something is a version, or only `build --release`. */
export type Versioning = "every-build" | "release";

/** By kind of change. */
export type GatePolicy = Record<string, "fail" | "pass">;

export type RuleSetting = "off" | "note" | "warn" | "warning" | "error" | false;

/** Everything in a catalog but its tools, in the spellings of schemas/catalog.schema.json. */
export interface CatalogHeader extends Partial<Omit<ManifestHeader, "build">> {
  format_version?: number;
  version?: string;
  sources?: Source[];
  servers?: Record<string, ServerConfig>;
  /** For an MCP client's configuration: the key that holds its servers, and how it refers to each variable. */
  client?: { section: string; references: Record<string, string> };
  $defs?: Record<string, unknown>;
  build?: BuildSection;
  rules?: Record<string, RuleSetting>;
  accepted_changes?: AcceptedChange[];
  /** As it was written. It may be anything, since the name was free before it was toolreg's. */
  gate?: unknown;
}

/** The only key of the file that `enrich` writes. */
export const MODEL_GOALS_KEY = "model_written_goals";

/** All that was read for one compilation. */
export interface Catalog {
  header: CatalogHeader & { name: string };
  /** The catalog's own entries. One with the id of an imported tool adds to it. */
  own: Declaration[];
  /** What its sources declare. */
  imported: Declaration[];
  modelGoals?: Declaration[];
  /** By tool id, for the tools that a gateway can call. */
  routes?: ReadonlyMap<string, Route>;
  /** Where a path into the header was written. */
  locate(path: Path): Place;
}
