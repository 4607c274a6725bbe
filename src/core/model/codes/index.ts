import type { Severity } from "../diagnostic.js";
import { CATALOG_CODES } from "./catalog.js";
import { OPENAPI_CODES } from "./openapi.js";
import { SCHEMA_CODES } from "./schema.js";
import { SELECTION_CODES } from "./selection.js";
import { SOURCE_CODES } from "./source.js";
import { TARGET_CODES } from "./targets.js";

/** Every diagnostic code, with its usual severity. Codes are public: one is never renamed or given a new meaning. */
export const CODES = {
  ...CATALOG_CODES,
  ...SCHEMA_CODES,
  ...SOURCE_CODES,
  ...OPENAPI_CODES,
  ...TARGET_CODES,
  ...SELECTION_CODES,
} satisfies Record<string, Severity>;

export type Code = keyof typeof CODES;
