import * as builtIn from "./built-in.js";
import type { SourceKind } from "./kind.js";

export { defineSource, type SourceContext, type SourceKind, type SourceResult } from "./kind.js";

export const SOURCE_KINDS: readonly SourceKind[] = Object.values(builtIn);

/** Matches every file that one of the formats reads as text, and those with further endings. */
export function globOf(kinds: readonly SourceKind[], further: readonly string[] = []): string {
  return `**/*{${[...kinds.flatMap(({ endings = [] }) => endings), ...further].join(",")}}`;
}
