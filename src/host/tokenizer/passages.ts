import { seamAfter } from "./runs.js";

const SHORTEST_PASSAGE = 4096;
/** Past that length, about one line in so many ends a passage. */
const LINES = 64;

/**
 * Cuts a text at seams, so that the passages' tokens add up. Where it cuts depends on the lines nearby and not on their
 * offsets, so an edit changes only the passages around it.
 */
export function* passagesIn(text: string): Generator<string> {
  for (let start = 0, end = 0; start < text.length; start = end) {
    let lineEnd = text.indexOf("\n", start + SHORTEST_PASSAGE);
    for (let hash = 1, lastLength = 0; lineEnd >= 0 && hash % LINES !== 0; ) {
      const next = text.indexOf("\n", lineEnd + 1);
      hash = 31 * lastLength + next - lineEnd;
      [lastLength, lineEnd] = [next - lineEnd, next];
    }
    end = seamAfter(text, lineEnd < 0 ? text.length : lineEnd);
    yield text.slice(start, end);
  }
}
