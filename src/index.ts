// The compiler as a library. Everything here is kept from release to release.

export type { DiffOptions, DiffResult } from "./commands/diff.js";
export type { EvaluateOptions, Evaluation } from "./commands/evaluate.js";
export type { ImportOptions, ImportResult, McpServer } from "./commands/import.js";
export type { InitOptions } from "./commands/init.js";
export type { Prompt, PromptOptions, PromptResult } from "./commands/prompt.js";
export type { ReportOptions, ReportResult } from "./commands/report.js";
export type { TokensOptions, TokensResult } from "./commands/tokens.js";
export type { ValidateOptions, ValidateResult } from "./commands/validate.js";
export type { WatchOptions, WatchRound } from "./commands/watch.js";
export type { FailOn } from "./core/diff/gate.js";
export {
  type Change,
  type ChangeKind,
  type ChangeSeverity,
  type DiffManifestsOptions,
  type DiffReport,
  diffManifests,
} from "./core/diff/index.js";
export { type Diagnostic, type Severity, ToolregError } from "./core/model/diagnostic.js";
export type { Filter, Manifest, Tool } from "./core/model/manifest.js";
export type { Level, PromptMode, TargetName } from "./core/model/outputs.js";
export type { HistoryEvent } from "./core/select/types.js";
export { appendHistory, type RecordedHistory, readHistory } from "./host/store/history.js";
export * from "./library.js";
export type { BuildOptions, BuildResult, VersionChange } from "./pipeline/build.js";
export type { LoadResult } from "./pipeline/load.js";
export { diffMarkdown } from "./report/diff-markdown.js";
export type { Report } from "./report/html/data/types.js";
export type { TokenReport } from "./report/tokens/report.js";
