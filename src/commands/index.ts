export { type AcceptOptions, type AcceptResult, accept } from "./accept.js";
export type { AccuracyOptions, AccuracyResult, Setup } from "./accuracy/index.js";
export { build } from "./build.js";
export type { CatalogOptions } from "./declared-servers.js";
export { type DiffOptions, type DiffResult, diff, type PlacedDiff } from "./diff.js";
export type { EnrichOptions, EnrichResult } from "./enrich/index.js";
export { type EvaluateOptions, type Evaluation, evaluate } from "./evaluate.js";
export { type GenerateOptions, type GenerateResult, generate } from "./generate.js";
export { type ImportOptions, type ImportResult, importCatalog } from "./import.js";
export type { GatewaySetup } from "./import-servers.js";
export { type InitOptions, init } from "./init.js";
export type { CompileOptions, LoadResult } from "./load.js";
export { DEFAULT_LOGIN_SECONDS, type LoginOptions, login, logout } from "./login.js";
export { type Prompt, type PromptOptions, type PromptResult, prompt } from "./prompt.js";
export { type ReportOptions, type ReportResult, report } from "./report.js";
export { type SelectResult, type SelectToolsOptions, select } from "./select.js";
export type { SelectorInputOptions } from "./selector-inputs.js";
export {
  DEFAULT_HOST,
  DEFAULT_PORT,
  EXPOSURES,
  type HttpOptions,
  type RunningServer,
  type ServeOptions,
  type ServeResult,
  serve,
} from "./serve.js";
export { type ShowResult, show } from "./show.js";
export { type SyncedServer, type SyncOptions, type SyncResult, sync } from "./sync.js";
export { type TokensOptions, type TokensResult, tokens } from "./tokens.js";
export type { ToolChoice, ToolsOptions } from "./tools.js";
export { type ValidateOptions, type ValidateResult, validate } from "./validate.js";
export type { WatchOptions, WatchRound } from "./watch.js";
