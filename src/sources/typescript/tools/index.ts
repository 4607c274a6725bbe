export { applyToolDoc, idInDoc } from "./doc-fields.js";
export {
  addProblems,
  declarationOf,
  type Field,
  type Finding,
  newFinding,
  unfollowedTools,
  unnamedTool,
} from "./finding.js";
export { markersIn, readMarked, strayMarker } from "./marked.js";
export type { TypeReaders } from "./parameters.js";
