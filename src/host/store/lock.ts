import { mkdirSync, mkdtempSync, readdirSync, readFileSync, readlinkSync, rmdirSync, rmSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sha256Hex } from "../../core/model/index.js";

// A build stages its files in a folder that is named after its process. The same folder is its lock: a build goes on
// only when no other living process has one. So a lock needs no releasing after a crash, and none is ever stolen.

const PREFIX = ".toolreg-work-";

/** Whether a process on another machine lives cannot be asked, so its folder is trusted for this long. */
const TRUSTED_MS = 120_000;

/** Runs `work` with the output folder to itself, and an empty folder inside it to stage files in. */
export async function withOutputFolder<T>(
  out: string,
  work: (staging: string) => Promise<T>,
  onWait?: () => void,
): Promise<T> {
  let firstMade: string | undefined;
  const prefix = `${PREFIX}${machine()}-${process.pid}-${birthOf(process.pid) ?? 0}-`;
  for (;;) {
    firstMade = mkdirSync(out, { recursive: true }) ?? firstMade;
    const staging = mkdtempSync(join(out, prefix));
    try {
      if (!hasRival(out, basename(staging))) return await work(staging);
    } finally {
      rmSync(staging, { recursive: true, force: true });
      if (firstMade !== undefined) removeEmptyFolders(out, dirname(firstMade));
    }
    onWait?.();
    // At random, so that two builds that saw each other do not meet again.
    await sleep(20 + Math.random() * 150);
  }
}

/** Removes `folder` and its parents below `limit`, as far as they are empty. */
export function removeEmptyFolders(folder: string, limit: string): void {
  for (let empty = folder; empty.length > limit.length; empty = dirname(empty)) {
    try {
      rmdirSync(empty);
    } catch (error) {
      // It holds something, unless it is gone already.
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") return;
    }
  }
}

/** Also clears away what dead builds left. */
function hasRival(out: string, own: string): boolean {
  const others = readdirSync(out).filter((name) => name.startsWith(PREFIX) && name !== own);
  const dead = others.filter((name) => !isInUse(join(out, name)));
  for (const name of dead) rmSync(join(out, name), { recursive: true, force: true });
  return dead.length < others.length;
}

function isInUse(folder: string): boolean {
  const [owner, pid, birth] = basename(folder).slice(PREFIX.length).split("-");
  if (owner === machine() && birth !== "0") return birthOf(Number(pid)) === birth;
  const age = Date.now() - (statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  return Math.abs(age) < TRUSTED_MS && (owner !== machine() || isRunning(Number(pid)));
}

/** Within one of these, a process id means one process. Containers on a host each count as their own. */
function machine(): string {
  return sha256Hex(`${hostname()} ${attempt(() => readlinkSync("/proc/self/ns/pid"))}`).slice(0, 8);
}

/** When a running process started, which tells it from a later one with its id. Only Linux says. */
function birthOf(pid: number): string | undefined {
  const status = attempt(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  const fields = status?.slice(status.lastIndexOf(")") + 2).split(" ");
  const isZombie = fields?.[0] === "Z";
  return isZombie ? undefined : fields?.[19];
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function attempt(read: () => string): string | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
