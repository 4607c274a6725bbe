export type { Binding, Filter, Group, Level, Manifest, PromptMode, Tool } from "./model/index.js";
export { type Diagnostic, ToolregError } from "./model/index.js";
export type {
  Bundle,
  CheckedCall,
  DiffSummary,
  DispatchError,
  DispatchOptions,
  DispatchResult,
  FoundTools,
  HandlerContext,
  HelpReply,
  HelpToolCall,
  HelpToolReply,
  Listing,
  OfferedTool,
  ToolCall,
  ToolEntry,
  ToolHandler,
  Toolset,
  ToolsetMode,
  ToolsetOptions,
  ToolsetState,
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
export type { CallError, CallOptions, ModelCall, Repair, ResolvedCall, TargetName } from "./targets/index.js";
export { type AdaptedTool, defineTarget, type Target, type TargetDefinition } from "./targets/index.js";
