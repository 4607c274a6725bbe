import { CATALOG_CODES } from "./catalog.js";
import { FILE_CODES } from "./files.js";
import { OPENAPI_CODES } from "./openapi.js";
import { OUTPUT_CODES } from "./output.js";
import { SCHEMA_CODES } from "./schema.js";
import { SELECTION_CODES } from "./selection.js";
import { SERVER_CODES } from "./servers.js";
import { SOURCE_CODES } from "./source.js";
import { TARGET_CODES } from "./targets.js";

export type { CodeInfo, Severity } from "./severity.js";

/** Every code but those of lint rules, which carry their own. A code is never renamed or given a new meaning. */
export const CODES = {
  ...FILE_CODES,
  ...CATALOG_CODES,
  ...SCHEMA_CODES,
  ...SOURCE_CODES,
  ...OPENAPI_CODES,
  ...SERVER_CODES,
  ...TARGET_CODES,
  ...OUTPUT_CODES,
  ...SELECTION_CODES,
};

export type Code = keyof typeof CODES;
