export { type DataDocument, dataDocument, type Span } from "./document.js";
export { SourceFile } from "./source-file.js";
export { portablePath, Workspace } from "./workspace.js";
