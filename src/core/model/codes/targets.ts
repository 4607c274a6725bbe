export const TARGET_CODES = {
  "renamed-for-target": "warning",
  "moved-to-description": "warning",
  "untyped-for-target": "warning",
  "references-cut": "warning",
  "sent-non-strict": "warning",
  "strict-allowance": "warning",
  "too-many-for-target": "warning",
  "long-for-target": "warning",
  "output-schema-left-out": "note",
} as const;
