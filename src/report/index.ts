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
export { escapeCommands, escapeMarkdown, escapeTerminal, markdownCode } from "./escape.js";
export { helpText } from "./help-text.js";
export { type Archive, describeTools, type Report, shareableDiff, summariseUsage } from "./html/index.js";
export { evaluationText, percent, selectionText } from "./selection.js";
export type { Paint } from "./terminal.js";
export {
  DEFAULT_REQUESTS,
  type TokenFix,
  type TokenReport,
  type ToolCost,
  tokenFixes,
  tokenReport,
  tokensMarkdown,
  tokensText,
  toolCost,
  toolCostText,
} from "./tokens/index.js";
