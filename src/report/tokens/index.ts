export { dollars, modelNotes, percentSaved } from "./figures.js";
export { type TokenFix, tokenFixes } from "./fixes.js";
export { tokensMarkdown } from "./markdown.js";
export { DEFAULT_REQUESTS, tokenReport } from "./report.js";
export { tokensText } from "./terminal.js";
export {
  costBreakdown,
  type ParameterCost,
  type ToolCost,
  toolCost,
  toolCostText,
} from "./tool-cost.js";
export type { ToolEdit } from "./tool-edits.js";
export type {
  ArtifactTokens,
  BundleTokens,
  Estimate,
  GroupTokens,
  LevelTokens,
  TokenReport,
  ToolTokens,
  Weights,
} from "./types.js";
