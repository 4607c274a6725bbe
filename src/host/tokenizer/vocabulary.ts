const BASE64 = new TextEncoder().encode("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/");
const PADDING = 0x3d;
const SPACE = 0x20;

const SLOT_BITS = 19;
const SLOT_MASK = 2 ** SLOT_BITS - 1;

export const NO_RANK = -1;

/** The rank of the token that `bytes` spell from `start` up to `end`, or `NO_RANK`. */
export type RankOf = (bytes: Uint8Array, start: number, end: number) => number;

/**
 * Indexes a table's `tokens`. Decoding 200,000 strings into a Map would cost more than a small build does. So they are
 * hashed where they lie, four characters at a time, and a look-up encodes its own bytes to match.
 */
export function indexVocabulary(text: Uint8Array): RankOf {
  const table = new DataView(text.buffer, text.byteOffset, text.byteLength);
  // Open addressing. A slot holds a rank plus one; `starts` says where that rank's token begins.
  const slots = new Int32Array(SLOT_MASK + 1);
  const starts = new Int32Array(Math.floor(text.length / 5) + 1);
  for (let at = 0, rank = 0; at < text.length; at++, rank++) {
    starts[rank] = at;
    let hash = 0;
    for (; text[at] !== SPACE; at += 4) hash = mix(hash, table.getInt32(at));
    let slot = hash >>> (32 - SLOT_BITS);
    while (slots[slot] !== 0) slot = (slot + 1) & SLOT_MASK;
    slots[slot] = rank + 1;
  }

  return (bytes, start, end) => {
    let hash = 0;
    for (let i = start; i < end; i += 3) hash = mix(hash, base64Group(bytes, i, end));
    for (let slot = hash >>> (32 - SLOT_BITS); slots[slot] !== 0; slot = (slot + 1) & SLOT_MASK) {
      const rank = (slots[slot] as number) - 1;
      let at = starts[rank] as number;
      let i = start;
      for (; i < end && text[at] !== SPACE && table.getInt32(at) === base64Group(bytes, i, end); i += 3) at += 4;
      if (i >= end && text[at] === SPACE) return rank;
    }
    return NO_RANK;
  };
}

function mix(hash: number, group: number): number {
  return Math.imul(hash ^ (hash >>> 15) ^ group, 0x9e3779b1);
}

/** The four base64 characters for up to three bytes, as one big-endian number. */
function base64Group(bytes: Uint8Array, at: number, end: number): number {
  const left = end - at;
  const bits =
    ((bytes[at] as number) << 16) |
    (left > 1 ? (bytes[at + 1] as number) << 8 : 0) |
    (left > 2 ? (bytes[at + 2] as number) : 0);
  return (
    (digit(bits >> 18) << 24) |
    (digit(bits >> 12) << 16) |
    ((left > 1 ? digit(bits >> 6) : PADDING) << 8) |
    (left > 2 ? digit(bits) : PADDING)
  );
}

function digit(bits: number): number {
  return BASE64[bits & 63] as number;
}
