import { statSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { disk } from "./file-tree.js";

// Asking is slower to notice than being told, but it works with editors that replace a file, and on any mount.
const POLL_MS = 150;
/** Long enough for an editor to finish saving. */
const STILL_MS = 50;
/** A file's time may lag the clock by this much. */
const CLOCK_TICK_MS = 10;

/**
 * Takes note of files and folders as they are now, and returns a wait for them to change and then lie still. A file
 * that has changed or gone `since` it was read ends the wait at once.
 */
export function untilChanged(paths: string[], since: number, signal?: AbortSignal): () => Promise<void> {
  const look = () => paths.map(stateOf).join("\n");
  // In this order, a change is either before the second line or after the first.
  const seen = look();
  const isMissed = paths.some((path) => isRecent(changedAt(path), since));
  const first = isMissed ? "" : seen;
  return async () => {
    for (let previous = first; !signal?.aborted; ) {
      await sleep(previous === first ? POLL_MS : STILL_MS);
      const current = look();
      if (current !== first && current === previous) return;
      previous = current;
    }
  };
}

/** A mount whose clock runs ahead would otherwise look changed for ever. */
const isRecent = (time: number, since: number) => time > since - CLOCK_TICK_MS && time <= Date.now() + 1;

/** Only its folder knows when a file was deleted. */
function changedAt(path: string): number {
  const found = disk.stat(path);
  if (found?.isDirectory || !(found ?? disk.stat(dirname(path)))) return 0;
  return statSync(found ? path : dirname(path), { throwIfNoEntry: false })?.ctimeMs ?? 0;
}

/** A folder counts by its names, so that an editor's hidden swap file is no change. */
function stateOf(path: string): string {
  try {
    const stats = statSync(path);
    if (!stats.isDirectory()) return `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
    return disk
      .list(path)
      .filter((name) => !name.startsWith("."))
      .join("/");
  } catch {
    return "gone";
  }
}
