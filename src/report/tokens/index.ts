export { dollars, modelNotes, percentSaved } from "./figures.js";
export { type TokenFix, tokenFixes } from "./fixes.js";
export { tokensMarkdown } from "./markdown.js";
export { DEFAULT_REQUESTS, tokenReport } from "./report.js";
export { tokensText } from "./terminal.js";
export { type ToolCost, toolCost, toolCostText } from "./tool-cost.js";
export type { BundleTokens, Estimate, LevelTokens, TokenReport } from "./types.js";
