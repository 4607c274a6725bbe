export const SELECTION_CODES = {
  "invalid-goal": "error",
  "unlabelled-goal": "warning",
  "unknown-goal-tool": "warning",
  "goal-in-history": "warning",
  "skipped-history": "warning",
} as const;
