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
export function writeAtomically(target: string, content: string | Uint8Array, { overwrite = true } = {}): void {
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
    writeDurably(draft, content);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Returns once the bytes are on the disk, so that a power cut cannot leave a renamed file empty. */
export function writeDurably(path: string, content: string | Uint8Array): void {
  const descriptor = openSync(path, "w");
  try {
    writeFileSync(descriptor, content);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** How toolreg writes every JSON file. */
export function jsonBytes(value: unknown): Buffer {
  return Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
}
