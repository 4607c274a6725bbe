import { type Json, type JsonObject, valueAt } from "./json.js";
import type { Level } from "./outputs.js";
import type { SchemaObject } from "./schema.js";
import type { UnreadCode } from "./unread.js";

/** The format that this release writes, and the newest that it reads. */
export const FORMAT_VERSION = 1;

export type Stability = "experimental" | "stable" | "deprecated";
export type ContextValue = string | number | boolean;

/** What an author can say about a tool. A field at its default is left out, so that equal tools hash alike. */
export interface ToolDefinition {
  tool_id: string;
  title?: string;
  /** Empty when the author gave none. */
  description: string;
  /** Only an authored summary is stored; the others are derived where they are used. */
  summary?: string;
  usage?: string;
  limitations?: string;
  input_schema: SchemaObject;
  output_schema?: SchemaObject;
  input_format?: string;
  output_type?: string;
  category?: string;
  /** Overrides the category's group. Use `groupOf` for the group that applies. */
  group?: string;
  tags?: string[];
  dependencies: string[];
  related?: string[];
  goals?: string[];
  when?: Record<string, ContextValue[]>;
  core?: boolean;
  internal?: boolean;
  enabled?: boolean;
  stability?: Stability;
  /** The tool is never compressed further than this. */
  level?: Level;
  example_call?: ExampleCall;
  /** MCP annotations, such as `readOnlyHint`. */
  annotations?: JsonObject;
  metadata?: JsonObject;
  binding?: Binding;
}

export interface Tool extends ToolDefinition {
  digest: string;
  /** Counted by the build, so that the runtime needs no tokenizer. Not part of any digest. */
  tokens?: StoredCounts;
}

/** o200k_base counts. */
export interface StoredCounts {
  /** The minified name, description and input schema. */
  definition: number;
  /** The tool's entry in a `fetchManifest` reply. */
  listing: number;
}

export interface ExampleCall {
  input: JsonObject;
  expected_output?: Json;
}

/** How the host runs a tool. Never shown to a model. */
export interface Binding {
  /** A dotted module name, or a source file's path relative to the catalog. */
  module?: string;
  class?: string;
  function?: string;
  /** The name before a source's `prefix` was added. */
  name?: string;
  /** Added to every call. The input schema no longer has these parameters. */
  fixed_arguments?: JsonObject;
  /** The rest describes an HTTP operation. */
  [field: string]: Json | undefined;
}

export interface Group {
  name?: string;
  description?: string;
  sort_order?: number;
  categories?: string[];
  system_prompt_active?: string;
  system_prompt_inactive?: string;
}

export interface Category {
  name?: string;
  description?: string;
}

export interface Topic {
  summary?: string;
  content: string;
  related?: string[];
}

/** The same in profiles, flags, the library and HTTP. Its keys are those of a profile. */
export interface Filter {
  tools?: string[];
  groups?: string[];
  categories?: string[];
  tags?: string[];
  metadata?: JsonObject;
  exclude?: string[];
  context?: Record<string, ContextValue>;
  read_only?: boolean;
  /** The same, as JavaScript would spell it. */
  readOnly?: boolean;
}

export interface Profile extends Filter {
  description?: string;
  max_tokens?: number;
}

/** Everything in a manifest that its digest covers, apart from the tools. */
export interface ManifestHeader {
  name: string;
  preamble?: string;
  invocation_guide?: string;
  conventions: string[];
  groups: Record<string, Group>;
  categories: Record<string, Category>;
  topics: Record<string, Topic>;
  profiles: Record<string, Profile>;
  /** The build settings that the runtime needs to make the same bundles. */
  build?: { help_tools?: { prefix: string }; defer_loading?: boolean; input_examples?: boolean };
}

export interface Manifest extends ManifestHeader {
  format_version: number;
  version: string;
  digest: string;
  /** Sorted by id. */
  tools: Tool[];
  /** What the readers could not evaluate, if anything. Not part of the digest. */
  unread?: UnreadCode[];
}

/** A waiver for one intended break. */
export interface AcceptedChange {
  fingerprint: string;
  reason?: string;
}

/** The id of the group that a tool belongs to. Without one it is listed under "Custom Tools". */
export function groupOf({ groups }: Pick<ManifestHeader, "groups">, tool: ToolDefinition): string | undefined {
  if (tool.group !== undefined) return Object.hasOwn(groups, tool.group) ? tool.group : undefined;
  const { category } = tool;
  return category === undefined
    ? undefined
    : Object.keys(groups).find((id) => groups[id]?.categories?.includes(category));
}

/** In MCP Apps, a tool can be for the app's own buttons, and a host must not show such a tool to the model. */
export function isForAppsOnly({ metadata }: Pick<ToolDefinition, "metadata">): boolean {
  const visibility = metadata && valueAt(metadata, ["_meta", "ui", "visibility"]);
  return Array.isArray(visibility) && !visibility.includes("model");
}

export function isInternal(tool: ToolDefinition): boolean {
  return tool.internal ?? isForAppsOnly(tool);
}

export function isReadOnly(tool: ToolDefinition): boolean {
  return tool.annotations?.readOnlyHint === true;
}

/** What a tool's cost is counted on, as minified JSON, wherever no level or target is meant. */
export function plainDefinition({ tool_id: name, description, input_schema }: ToolDefinition): object {
  return { name, description, input_schema };
}

/** What goes before the names of the runtime's own tools. */
export function helpPrefix({ build }: Pick<ManifestHeader, "build">): string {
  return build?.help_tools?.prefix ?? "";
}

/** The runtime's own tools, without their prefix. */
export const HELP_TOOL_NAMES = ["help", "fetchToolManifest", "tool_diff_summary", "find_tools"] as const;
