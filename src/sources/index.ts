export { builtManifestIn } from "./built-manifest.js";
export { CATALOG_SCHEMA_PATH } from "./catalog/index.js";
export type { OpenedInput } from "./opened-input.js";
export { portablePath, SourceFile, Workspace } from "./workspace/index.js";
