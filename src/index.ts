// The compiler as a library. Everything here is kept from release to release.

export type {
  DiffOptions,
  DiffResult,
  EvaluateOptions,
  Evaluation,
  ImportOptions,
  ImportResult,
  InitOptions,
  McpServer,
  Prompt,
  PromptOptions,
  PromptResult,
  ReportOptions,
  ReportResult,
  TokensOptions,
  TokensResult,
  ValidateOptions,
  ValidateResult,
  WatchOptions,
  WatchRound,
} from "./commands/index.js";
export type { FailOn } from "./core/diff/index.js";
export {
  type Change,
  type ChangeKind,
  type ChangeSeverity,
  type DiffManifestsOptions,
  type DiffReport,
  diffManifests,
} from "./core/diff/index.js";
export type { Filter, Level, Manifest, PromptMode, TargetName, Tool } from "./core/model/index.js";
export { type Diagnostic, type Severity, ToolregError } from "./core/model/index.js";
export type { HistoryEvent } from "./core/select/index.js";
export { appendHistory, type RecordedHistory, readHistory } from "./host/store/index.js";
export * from "./library.js";
export type { BuildOptions, BuildResult, LoadResult, VersionChange } from "./pipeline/index.js";
export type { Report, TokenReport } from "./report/index.js";
export { diffMarkdown } from "./report/index.js";
