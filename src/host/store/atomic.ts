import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { ToolregError } from "../../core/model/index.js";

/** Writes the whole file or nothing. A link keeps pointing at it, and a device or a pipe is simply written to. */
export function writeAtomically(
  target: string,
  content: string | Uint8Array,
  { overwrite = true, mode = 0o666 } = {},
): void {
  const present = statSync(target, { throwIfNoEntry: false });
  const name = relative(process.cwd(), target) || ".";
  if (present?.isDirectory()) throw new ToolregError(`${name} is a folder.`, "Name a file.");
  if (present && !present.isFile()) {
    writeFileSync(target, content);
    return;
  }
  if (present && !overwrite) throw new ToolregError(`${name} exists already.`, "Add --force to replace it.");
  const path = present ? realpathSync(target) : target;
  mkdirSync(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.${basename(path)}.${process.pid}.tmp`);
  try {
    writePieces(draft, [content], { mode, isDurable: true });
    rename(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

const RENAME_PAUSES_MS = [10, 20, 40, 80, 160, 320, 640];

/** On Windows a virus scanner or an indexer holds a new file for a moment, and a rename fails until it lets go. */
export function rename(from: string, to: string): void {
  for (const pause of RENAME_PAUSES_MS) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!["EPERM", "EACCES", "EBUSY"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  renameSync(from, to);
}

/** With `isDurable` it returns once the bytes are on the disk, so that a power cut cannot leave a renamed file empty. */
export function writePieces(
  path: string,
  pieces: Iterable<string | Uint8Array>,
  { mode = 0o666, isDurable = false } = {},
): void {
  const descriptor = openSync(path, "w", mode);
  try {
    for (const piece of pieces) writeFileSync(descriptor, piece);
    if (isDurable) fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** How toolreg writes every JSON file. */
export function jsonBytes(value: unknown): Buffer {
  return Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
}
