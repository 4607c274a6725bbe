/** The pieces that o200k_base cuts text into before it merges bytes, except that it also cuts words at capitals. */
const PIECE = /[^\r\n\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s+/gu;

/** Pieces of the runtime's own replies that are one token each. */
export const SINGLE_TOKENS: ReadonlySet<string> = new Set([
  ...['{"', '":', '":"', '","', ',"', '":{"', '":["', '"}', "}}"],
  ...["success", "true", "status", "full", "changes", "version", "digest", "sha", "groups", "name", "tools"],
  ...["added", "changed", "removed", "left", "_out", "count", "unknown", "_version", "hint", "from"],
]);

const utf8 = new TextEncoder();

/**
 * A number that the o200k_base count of `text` cannot exceed, found without the tokenizer's tables: no token is
 * shorter than a byte, and up to three digits are always one.
 */
export function tokenCeiling(text: string): number {
  let ceiling = 0;
  for (const [piece] of text.matchAll(PIECE)) {
    if (SINGLE_TOKENS.has(piece) || /^\d+$/.test(piece)) ceiling += 1;
    else ceiling += /^[ -~]*$/.test(piece) ? piece.length : utf8.encode(piece).length;
  }
  return ceiling;
}
