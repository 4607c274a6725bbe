export { type EvalResults, summariseAccuracy } from "./accuracy.js";
export { shareableDiff } from "./shareable-diff.js";
export { describeTools } from "./tools.js";
export type {
  Accuracy,
  AccuracyRow,
  Archive,
  Report,
  ReportTool,
  ToolForm,
  ToolUsage,
  Usage,
  WrongCall,
} from "./types.js";
export { LARGEST_PAIRED_EVENT, leastFailureRate, summariseUsage } from "./usage.js";
