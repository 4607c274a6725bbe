// The compiler as a library. Everything here is kept from release to release.

export type {
  AcceptOptions,
  AcceptResult,
  AccuracyOptions,
  AccuracyResult,
  CatalogOptions,
  CompileOptions,
  DiffOptions,
  DiffResult,
  EvaluateOptions,
  Evaluation,
  GatewaySetup,
  GenerateOptions,
  GenerateResult,
  HttpOptions,
  ImportOptions,
  ImportResult,
  InitOptions,
  LoadResult,
  LoginOptions,
  Prompt,
  PromptOptions,
  PromptResult,
  ReportOptions,
  ReportResult,
  RunningServer,
  SelectorInputOptions,
  SelectResult,
  SelectToolsOptions,
  ServeOptions,
  ServeResult,
  ShowResult,
  SyncedServer,
  SyncOptions,
  SyncResult,
  TokensOptions,
  TokensResult,
  ToolChoice,
  ToolsOptions,
  ValidateOptions,
  ValidateResult,
  WatchOptions,
  WatchRound,
} from "./commands/index.js";
export {
  type Change,
  type ChangeKind,
  type ChangeSeverity,
  type Coverage,
  type DiffManifestsOptions,
  type DiffReport,
  diffManifests,
  type FailOn,
} from "./core/diff/index.js";
export type { Filter, Level, Manifest, PromptMode, Tool } from "./core/model/index.js";
export { type Diagnostic, type Severity, ToolregError } from "./core/model/index.js";
export { defineRule, type Rule, type RuleContext, type SchemaSite } from "./core/rules/index.js";
export type { HistoryEvent } from "./core/select/index.js";
export {
  type AdaptedTool,
  defineTarget,
  type Target,
  type TargetDefinition,
  type TargetName,
} from "./core/targets/index.js";
export type { McpServer } from "./host/mcp/index.js";
export { appendHistory, type RecordedHistory, readHistory } from "./host/store/index.js";
export * from "./library.js";
export type {
  BuildOptions,
  BuildResult,
  BundleChoice,
  CommonOptions,
  Plugin,
  SourceLines,
  TokenSummary,
  VersionChange,
  VersionReason,
} from "./pipeline/index.js";
export { diffMarkdown, type Report, type TokenReport } from "./report/index.js";
export {
  type DataDocument,
  defineSource,
  type SourceContext,
  type SourceFile,
  type SourceKind,
  type SourceResult,
} from "./sources/index.js";
