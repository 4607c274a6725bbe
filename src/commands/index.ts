export { type DiffOptions, type DiffResult, type PlacedDiff, placedDiff } from "./diff.js";
export { type EvaluateOptions, type Evaluation, evaluate } from "./evaluate.js";
export {
  DEFAULT_TIMEOUT_SECONDS,
  type ImportOptions,
  type ImportResult,
  importCatalog,
  type McpServer,
} from "./import.js";
export { type InitOptions, init } from "./init.js";
export { type Prompt, type PromptOptions, type PromptResult, promptFor } from "./prompt.js";
export { type ReportOptions, type ReportResult, report } from "./report.js";
export { type AidOptions, loadAids } from "./selection.js";
export { type TokensOptions, type TokensResult, tokens } from "./tokens.js";
export { type ValidateOptions, type ValidateResult, verdictOn } from "./validate.js";
export type { WatchOptions, WatchRound } from "./watch.js";
