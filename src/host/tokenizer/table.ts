import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Encoding } from "../../core/model/index.js";

export interface Table {
  /** Cuts text into the pieces within which bytes merge. */
  pattern: string;
  /** Every token in base64, in order of rank, each followed by a space. */
  tokens: Uint8Array;
}

const TOKENS_START = '"bpe_ranks":"! 0 ';

/**
 * js-tiktoken has each table as a module that holds one JSON object, with the tokens last. To import it would turn
 * megabytes into a string, only for them to become bytes again. Its version is pinned for the sake of this layout.
 */
export function readTable(encoding: Encoding): Table {
  const bytes = readFileSync(createRequire(import.meta.url).resolve(`js-tiktoken/ranks/${encoding}`));
  const [start, end] = [bytes.indexOf(TOKENS_START) + TOKENS_START.length, bytes.lastIndexOf('"')];
  const { pat_str } = JSON.parse(`${bytes.toString("utf8", bytes.indexOf("{"), start)}"}`);
  bytes.write(" ", end);
  return { pattern: pat_str, tokens: new Uint8Array(bytes.buffer, bytes.byteOffset + start, end + 1 - start) };
}
