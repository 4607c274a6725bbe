export { type Diagnostic, ToolregError } from "./model/diagnostic.js";
export type { Binding, Filter, Group, Manifest, Tool } from "./model/manifest.js";
export type { Level, PromptMode, TargetName } from "./model/outputs.js";
export type { DiffSummary } from "./runtime/changes.js";
export { type Additions, type CustomTool, InvalidToolsError } from "./runtime/custom.js";
export type { ToolEntry } from "./runtime/entry.js";
export type { FoundTools, HelpToolCall, HelpToolReply } from "./runtime/handler.js";
export type { HelpReply } from "./runtime/help.js";
export type { Listing } from "./runtime/listing.js";
export {
  type BundleOptions,
  type FetchManifestOptions,
  type PromptOptions,
  Registry,
  type RegistryOptions,
} from "./runtime/registry.js";
export type { Bundle, WireTool } from "./runtime/wire-types.js";
export type {
  CapabilityQuery,
  Embedder,
  GoalAnalysis,
  HistoryEvent,
  RefineOptions,
  SelectedTool,
  Selection,
  SelectOptions,
  SuggestOptions,
  TraceEntry,
} from "./select/index.js";
export type { CallError, ModelCall, ResolvedCall } from "./targets/index.js";
