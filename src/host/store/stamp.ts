import { type BigIntStats, statSync } from "node:fs";
import { join } from "node:path";
import { disk } from "../files/index.js";

/** Changes whenever the file is written or replaced, even by a tool that sets its modification time. */
export function stampFrom({ ino, size, mtimeNs, ctimeNs }: BigIntStats): string {
  return [ino, size, mtimeNs, ctimeNs].join();
}

export function stampOf(out: string, path: string): string | undefined {
  const file = join(out, path);
  return disk.stat(file)?.isDirectory === false ? stampFrom(statSync(file, { bigint: true })) : undefined;
}
