import { tokenEnds } from "./merge.js";
import type { RankOf } from "./vocabulary.js";

/** In bytes. No token has more than 128, so a window holds more tokens than are given back. */
const WINDOW = 1024;
/** A window's last tokens may be cut short by its end, so they are left to the next window. */
const TOKENS_GIVEN_BACK = 4;
const MOST_WINDOWS = 10_000;

/**
 * Counts a very long word a window at a time, and remembers the windows: each bundle and prompt holds the word again,
 * with another character before it. The count is exact, as a list of tokens is a text's encoding whenever each
 * neighbouring pair is the encoding of its own bytes. If a pair at a window's edge is not, the word is merged whole.
 */
export function longPieceCounter(rankOf: RankOf): (bytes: Uint8Array) => number {
  const known = new Map<string, number[]>();
  const endsIn = (bytes: Uint8Array) => {
    const key = Buffer.from(bytes).toString("latin1");
    const ends = known.get(key) ?? tokenEnds(bytes, rankOf);
    if (known.size >= MOST_WINDOWS) known.clear();
    known.set(key, ends);
    return ends;
  };

  return (bytes) => {
    const { length } = bytes;
    let total = 0;
    for (let start = 0, lastToken = 0; start < length; ) {
      // Measured from the word's end, windows are the same whatever stands before it.
      const end = length - Math.max(0, Math.floor((length - start) / WINDOW) - 1) * WINDOW;
      const ends = endsIn(bytes.subarray(start, end));
      if (start > 0) {
        const pair = endsIn(bytes.subarray(lastToken, start + (ends[0] as number)));
        if (pair.length !== 2 || pair[0] !== start - lastToken) return endsIn(bytes).length;
      }
      const kept = end === length ? ends.length : ends.length - TOKENS_GIVEN_BACK;
      total += kept;
      lastToken = start + (ends[kept - 2] ?? 0);
      start += ends[kept - 1] as number;
    }
    return total;
  };
}
