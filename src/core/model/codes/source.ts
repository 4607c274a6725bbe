export const SOURCE_CODES = {
  "dynamic-name": "warning",
  "mounted-server": "warning",
  "dynamic-schema": "error",
  "dynamic-value": "warning",
  "inexpressible-refinement": "warning",
  "untyped-parameter": "warning",
  "invalid-doc-tag": "warning",
} as const;
