export {
  type Archive,
  describeTools,
  type Report,
  type ReportTool,
  shareableDiff,
  summariseUsage,
  type ToolForm,
  type ToolUsage,
  type Usage,
} from "./data/index.js";
