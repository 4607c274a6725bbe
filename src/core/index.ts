export type { Binding, Filter, Group, Level, Manifest, PromptMode, Tool } from "./model/index.js";
export { type Diagnostic, ToolregError } from "./model/index.js";
export type {
  Bundle,
  DiffSummary,
  FoundTools,
  HelpReply,
  HelpToolCall,
  HelpToolReply,
  Listing,
  ToolEntry,
  WireTool,
} from "./runtime/index.js";
export {
  type Additions,
  type BundleOptions,
  type CustomTool,
  type FetchManifestOptions,
  InvalidToolsError,
  type PromptOptions,
  Registry,
  type RegistryOptions,
} from "./runtime/index.js";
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
export type { CallError, ModelCall, ResolvedCall, TargetName } from "./targets/index.js";
export { type AdaptedTool, defineTarget, type Target, type TargetDefinition } from "./targets/index.js";
