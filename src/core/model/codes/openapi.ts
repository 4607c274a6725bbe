export const OPENAPI_CODES = {
  "invalid-openapi": "error",
  "repaired-openapi": "warning",
  "renamed-argument": "note",
  "omitted-parameter": "note",
  "omitted-webhooks": "note",
  "redacted-credential": "warning",
} as const;
