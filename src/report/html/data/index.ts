export { shareableDiff } from "./shareable-diff.js";
export { describeTools } from "./tools.js";
export type { Archive, Report, ReportTool, ToolForm, ToolUsage, Usage } from "./types.js";
export { LARGEST_PAIRED_EVENT, leastFailureRate, summariseUsage } from "./usage.js";
