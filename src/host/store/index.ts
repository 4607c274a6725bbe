export { jsonBytes, writeAtomically } from "./atomic.js";
export { type Content, jsonContent, textContent, utf8Bytes } from "./content.js";
export { fileNames } from "./file-names.js";
export { appendHistory, type RecordedHistory, readHistory } from "./history.js";
export { IGNORE_FILE, ignoreFileBytes } from "./ledger.js";
export { appendBytes, appendLines, rawLines, readLines } from "./lines.js";
export { withOutputFolder } from "./lock.js";
export {
  applyUpdate,
  type OutputFiles,
  planUpdate,
  readOutput,
  type Update,
} from "./output.js";
export { PatchedFile } from "./patched-file.js";
export { PrivateFile } from "./private-file.js";
export { stampOf } from "./stamp.js";
export {
  archivedVersions,
  archivePath,
  FOREIGN_VERSION,
  MANIFEST_FILE,
  readArchived,
  readStored,
  type StoredManifest,
} from "./versions.js";
