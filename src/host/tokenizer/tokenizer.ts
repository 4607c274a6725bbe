import { longPieceCounter } from "./long-piece.js";
import { tokenEnds } from "./merge.js";
import type { Table } from "./table.js";
import { indexVocabulary, NO_RANK } from "./vocabulary.js";

const ASCII_MEMBERS: Record<string, string> = { L: "A-Za-z", Lu: "A-Z", Ll: "a-z", N: "0-9" };

const MOST_PIECES_KEPT = 100_000;
const LONGEST_SHORT_PIECE = 200;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Counts the tokens of UTF-8 text. */
export type Tokenizer = (bytes: Uint8Array) => number;

export function tokenizerOf({ pattern, tokens }: Table): Tokenizer {
  const rankOf = indexVocabulary(tokens);
  const pieces = new RegExp(pattern, "gu");
  // Several times quicker to compile and to run.
  const asciiPieces = new RegExp(
    pattern
      .replace(/\\p\{(\w+)\}(?=[+{])/g, "[$&]")
      .replace(/\\p\{(\w+)\}/g, (_, category: string) => ASCII_MEMBERS[category] ?? ""),
    "g",
  );

  const merged = new Map<string, number>();
  const countLong = longPieceCounter(rankOf);
  const countMerging = (piece: string, bytes: Uint8Array) => {
    if (piece.length > LONGEST_SHORT_PIECE) return countLong(bytes);
    const tokens = merged.get(piece) ?? tokenEnds(bytes, rankOf).length;
    if (merged.size >= MOST_PIECES_KEPT) merged.clear();
    merged.set(piece, tokens);
    return tokens;
  };

  return (bytes) => {
    if (isPlainWord(bytes) && rankOf(bytes, 0, bytes.length) !== NO_RANK) return 1;
    const text = decoder.decode(bytes);
    const isAscii = text.length === bytes.length;
    let total = 0;
    let start = 0;
    for (const piece of text.match(isAscii ? asciiPieces : pieces) ?? []) {
      const end = start + (isAscii ? piece.length : encoder.encode(piece).length);
      total += rankOf(bytes, start, end) === NO_RANK ? countMerging(piece, bytes.subarray(start, end)) : 1;
      start = end;
    }
    return total;
  };
}

/** Lower-case letters, with or without a space before them, are one piece in both encodings. */
function isPlainWord(bytes: Uint8Array): boolean {
  let at = bytes[0] === 0x20 ? 1 : 0;
  while ((bytes[at] ?? 0) >= 0x61 && (bytes[at] ?? 0) <= 0x7a) at++;
  return at === bytes.length;
}
