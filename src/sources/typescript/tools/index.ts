export { applyToolDoc, idInDoc } from "./doc-fields.js";
export {
  addProblems,
  declarationOf,
  type Field,
  newDraft,
  type ToolDraft,
  unfollowedTools,
  unnamedTool,
} from "./draft.js";
export { markersIn, readMarked, strayMarker } from "./marked.js";
export type { TypeReaders } from "./parameters.js";
