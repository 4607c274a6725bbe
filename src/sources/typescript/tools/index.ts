export { applyToolDoc, idInDoc } from "./doc-fields.js";
export {
  addProblems,
  conditionalTools,
  declarationOf,
  type Field,
  guessedZod,
  newDraft,
  type ToolDraft,
  unfollowedTools,
  unnamedTool,
  unregisteredTool,
} from "./draft.js";
export { markersIn, readMarked, strayMarker } from "./marked.js";
export type { TypeReaders } from "./parameters.js";
