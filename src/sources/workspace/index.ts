export { type DataDocument, dataDocument, type Span } from "./document.js";
export { DATA_ENDINGS, hasEnding, PYTHON_ENDINGS, SCRIPT_ENDINGS } from "./endings.js";
export { type Observation, ObservedWorkspace, stillHold } from "./observed.js";
export { firstGiven, Part } from "./part.js";
export { SourceFile } from "./source-file.js";
export { portablePath, Workspace } from "./workspace.js";
