import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { jsonPieces } from "./json-pieces.js";

/** A file's bytes, in pieces. A large build's files would not fit in memory, so they may be made anew for each reader. */
export type Content = Iterable<Buffer>;

const scratch = Buffer.allocUnsafeSlow(2 ** 20);

/** `Buffer.from` goes over the text twice, the first time to learn its size. */
export function utf8Bytes(text: string): Buffer {
  return 3 * text.length > scratch.length ? Buffer.from(text) : Buffer.from(scratch.subarray(0, scratch.write(text)));
}

/** The same bytes as `jsonBytes`, for plain data. */
export function jsonContent(value: unknown): Content {
  return {
    *[Symbol.iterator]() {
      for (const piece of jsonPieces(value)) yield utf8Bytes(typeof piece === "string" ? piece : piece.make());
    },
  };
}

export function textContent(text: string): Content {
  return {
    *[Symbol.iterator]() {
      yield Buffer.from(text);
    },
  };
}

/** Reads only as far as the first difference. A checkout on Windows may have turned line feeds into CRLF, which is none. */
export function fileHolds(path: string, content: Content): boolean {
  const file = openSync(path, "r");
  try {
    for (const piece of content) {
      const present = Buffer.allocUnsafe(piece.length);
      const length = readSync(file, present);
      if (length === piece.length && present.equals(piece)) continue;
      const hasCrLf = present.subarray(0, length).includes("\r") || piece.includes("\r");
      return hasCrLf && withLineFeeds([readFileSync(path)]) === withLineFeeds(content);
    }
    return readSync(file, Buffer.alloc(1)) === 0;
  } finally {
    closeSync(file);
  }
}

const withLineFeeds = (content: Content) =>
  Buffer.concat([...content])
    .toString("latin1")
    .replaceAll("\r\n", "\n");
