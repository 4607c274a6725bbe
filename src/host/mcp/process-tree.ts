import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

interface Running {
  pid: number;
  parent: number;
  group: number;
}

const GRACE_MS = 1000;
const POLL_MS = 25;

/** Waits for its input to end. A line before that means that the group has been dealt with. */
const WATCHDOG = 'read done || { sleep 1; kill -TERM "-$0" && sleep 1 && kill -KILL "-$0"; }';

/**
 * Sees that a process group ends even if this process is killed, and so can run no code. Returns what calls that off.
 * Windows does it unasked: Node puts its children in a job that ends with it.
 */
export function endWithThisProcess(group: number): () => void {
  if (process.platform === "win32") return () => {};
  const env = { PATH: process.env.PATH };
  const watchdog = spawn("/bin/sh", ["-c", WATCHDOG, String(group)], {
    detached: true,
    env,
    stdio: ["pipe", "ignore", "ignore"],
  });
  watchdog.on("error", () => {}).stdin.on("error", () => {});
  return () => watchdog.stdin.end("\n");
}

/**
 * Ends a process that leads its own group, and all that it started, also in other groups. Its input is closed first,
 * since a container behind `docker run` only stops when it is asked.
 */
export async function endProcessTree(child: ChildProcessWithoutNullStreams): Promise<void> {
  const leader = child.pid as number;
  const askToExit = () => child.stdin.end();
  if (process.platform === "win32") {
    const isRunning = () => child.exitCode === null && child.signalCode === null;
    askToExit();
    for (let waited = 0; waited < GRACE_MS && isRunning(); waited += POLL_MS) await sleep(POLL_MS);
    // The id of a process that has ended may be another's by now.
    if (isRunning()) spawnSync("taskkill", ["/pid", String(leader), "/t", "/f"], { windowsHide: true });
    return;
  }
  const groups = new Set([leader]);
  const signalAll = (signal: NodeJS.Signals) => () => {
    for (const group of groups) signalGroup(group, signal);
  };
  // Looking comes before asking: once a parent has gone, nothing shows whose its children were.
  for (const step of [askToExit, signalAll("SIGTERM"), signalAll("SIGKILL")]) {
    if (!anyRunning(groups)) return;
    step();
    for (let waited = 0; waited < GRACE_MS && anyRunning(groups); waited += POLL_MS) await sleep(POLL_MS);
  }
}

/** Also adds the groups that their members have started. */
function anyRunning(groups: Set<number>): boolean {
  const table = processTable();
  if (!table) return [...groups].some((group) => signalGroup(group, 0));
  const members = new Set(table.filter(({ group }) => groups.has(group)));
  for (const member of members) {
    groups.add(member.group);
    for (const other of table) if (other.parent === member.pid) members.add(other);
  }
  return members.size > 0;
}

function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch {
    return false;
  }
}

/** Without the processes that have ended and only wait for their parent to notice. Slim images have no `ps`. */
function processTable(): Running[] | undefined {
  const rows = existsSync("/proc/self/stat")
    ? readdirSync("/proc").filter(Number).map(procRow)
    : spawnSync("ps", ["-A", "-o", "pid=,state=,ppid=,pgid="], { encoding: "utf8" }).stdout?.split("\n");
  return rows?.flatMap((row) => {
    const [pid, state = "Z", parent, group] = row.trim().split(/\s+/);
    return state.startsWith("Z") ? [] : { pid: Number(pid), parent: Number(parent), group: Number(group) };
  });
}

function procRow(pid: string): string {
  try {
    return readFileSync(`/proc/${pid}/stat`, "utf8").replace(/\(.*\)/s, "");
  } catch {
    return "";
  }
}
