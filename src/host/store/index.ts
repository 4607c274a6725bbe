export { jsonBytes, writeAtomically } from "./atomic.js";
export { fileNames } from "./file-names.js";
export { appendHistory, type RecordedHistory, readHistory } from "./history.js";
export { IGNORE_FILE, ignoreFileBytes } from "./ledger.js";
export { withOutputFolder } from "./lock.js";
export { applyUpdate, type OutputFiles, planUpdate, readOutput, type Update } from "./output.js";
export { PrivateFile } from "./private-file.js";
export { defaultCacheFolder, VectorCache } from "./vectors.js";
export {
  archivedVersions,
  archivePath,
  FOREIGN_VERSION,
  MANIFEST_FILE,
  readArchived,
  readStored,
  type StoredManifest,
} from "./versions.js";
