export const SCHEMA_CODES = {
  "invalid-schema": "error",
  "unresolved-ref": "error",
  "remote-ref": "error",
  "ref-loop": "error",
  "unsupported-schema": "error",
  "ignored-ref-sibling": "warning",
  "broken-definition": "warning",
} as const;
