export {
  accuracyText,
  type CaseReport,
  type LevelScore,
  planText,
  type RequestPlan,
  setupName,
  type Tuning,
} from "./accuracy.js";
export { buildSummary } from "./build-summary.js";
export { type CatalogSettings, catalogOf } from "./catalog.js";
export { catalogYaml } from "./catalog-yaml.js";
export { diagnosticsGithub, diagnosticsSarif } from "./diagnostics-ci.js";
export { diagnosticsText, tally } from "./diagnostics-text.js";
export { diffAnnotations } from "./diff-github.js";
export { gateSentence } from "./diff-layout.js";
export { diffMarkdown } from "./diff-markdown.js";
export { acceptSummary, diffText } from "./diff-text.js";
export {
  escapeCommands,
  escapeMarkdown,
  escapeTerminal,
  githubAnnotation,
  inlineMarkdown,
  markdownCode,
} from "./escape.js";
export { helpText } from "./help-text.js";
export {
  type Accuracy,
  type AccuracyRow,
  type Archive,
  describeTools,
  type EvalResults,
  type Report,
  type ReportTool,
  shareableDiff,
  summariseAccuracy,
  summariseUsage,
  type ToolForm,
  type ToolUsage,
  type Usage,
  type WrongCall,
} from "./html/index.js";
export { evaluationText, percent, selectionText } from "./selection.js";
export type { Paint } from "./terminal.js";
export {
  type ArtifactTokens,
  type BundleTokens,
  DEFAULT_REQUESTS,
  type Estimate,
  type GroupTokens,
  type LevelTokens,
  type ParameterCost,
  type TokenFix,
  type TokenReport,
  type ToolCost,
  type ToolEdit,
  type ToolTokens,
  tokenFixes,
  tokenReport,
  tokensMarkdown,
  tokensText,
  toolCost,
  toolCostText,
  type Weights,
} from "./tokens/index.js";
