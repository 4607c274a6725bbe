export { builtManifestIn } from "./built-manifest.js";
export { CATALOG_SCHEMA_PATH } from "./catalog/index.js";
export type { DataEdit, DataEdits } from "./data/index.js";
export {
  defineSource,
  globOf,
  SOURCE_KINDS,
  type SourceContext,
  type SourceKind,
  type SourceResult,
} from "./kinds/index.js";
export type { OpenedInput } from "./opened-input.js";
export { describeServer, enabledServers, shownLine, snapshotPaths, variableName } from "./servers/index.js";
export {
  DATA_ENDINGS,
  type DataDocument,
  hasEnding,
  portablePath,
  SourceFile,
  type Span,
  Workspace,
} from "./workspace/index.js";
