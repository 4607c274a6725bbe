import { closeSync, fstatSync, mkdirSync, openSync, readFileSync, readSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

const LINE_FEED = 0x0a;

/**
 * Adds lines with one write in append mode, which the system does not interleave with another process's. If a crash
 * left the last line torn, the new ones start after it.
 */
export function appendLines(path: string, lines: readonly string[]): void {
  appendBytes(path, [Buffer.from(`${lines.join("\n")}\n`)]);
}

/** The same for pieces that are whole lines, with one write for each. */
export function appendBytes(path: string, pieces: Iterable<Buffer>): void {
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(path, "a+");
  try {
    const { size } = fstatSync(file);
    const last = Buffer.of(LINE_FEED);
    if (size > 0) readSync(file, last, 0, 1, size - 1);
    let isTorn = last[0] !== LINE_FEED;
    for (const piece of pieces) {
      writeFileSync(file, isTorn ? Buffer.concat([Buffer.of(LINE_FEED), piece]) : piece);
      isTorn = false;
    }
  } finally {
    closeSync(file);
  }
}

/** The lines that are not blank, trimmed. A file that does not exist yet has none. */
export function* readLines(path: string): Generator<string> {
  for (const bytes of rawLines(path)) {
    for (const line of bytes.toString().split("\r")) if (line.trim() !== "") yield line.trim();
  }
}

/** Undecoded, since a log may be longer than a string can be. */
export function* rawLines(path: string): Generator<Buffer> {
  const bytes = readIfThere(path);
  for (let start = 0; start < bytes.length; ) {
    const found = bytes.indexOf(LINE_FEED, start);
    const end = found < 0 ? bytes.length : found;
    yield bytes.subarray(start, end);
    start = end + 1;
  }
}

function readIfThere(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return Buffer.alloc(0);
    throw error;
  }
}
