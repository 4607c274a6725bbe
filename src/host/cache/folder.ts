import { homedir } from "node:os";
import { join } from "node:path";

export function defaultCacheFolder(): string {
  const { TOOLREG_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  return TOOLREG_CACHE || join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), ".cache"), "toolreg");
}

/** A cache that cannot be read or written only costs time. */
export function unlessDiskFails(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
  }
}
