export { builtManifestIn } from "./built-manifest.js";
export { CATALOG_SCHEMA_PATH } from "./catalog/index.js";
export { parseEither } from "./data/index.js";
export { readHeader } from "./read.js";
export { portablePath, SourceFile, Workspace } from "./workspace/index.js";
