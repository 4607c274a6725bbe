import { lstatSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { ToolregError } from "../../core/model/index.js";
import { disk } from "../files/index.js";
import { writePieces } from "./atomic.js";
import { type Content, fileHolds } from "./content.js";
import { IGNORE_FILE, LEDGER_FILE, ledgerBytes, otherWriter, pathsInLedger } from "./ledger.js";
import { removeEmptyFolders } from "./lock.js";
import { UndoableChanges } from "./undo.js";
import { MANIFEST_FILE } from "./versions.js";

/** By path from the output folder, with forward slashes. A file that is known to be `current` stays as it is. */
export type OutputFiles = Map<string, Content | "current">;

export interface UpdateOptions {
  /** Remove what earlier builds wrote and this one does not. Archives are never stale. */
  removeStale: boolean;
  /** Archives that are there already and stay. */
  archives: string[];
  /** An archive that `--amend` takes back. */
  withdrawn?: string;
  /** `all` replaces any file that is in the way. `built` says that toolreg has built here, should the ledger be gone. */
  claim: "all" | "built" | "listed";
}

/** What it takes to bring the output folder up to date. */
export interface Update {
  write: Map<string, Content>;
  remove: string[];
  /** Folders that a killed build may have left empty. */
  prune: string[];
  /** Where something that toolreg did not write stands in the way. */
  obstacles: string[];
  /** A ledger that lists both what goes and what comes, for as long as both may be there. */
  interimLedger: Buffer;
  /** The paths that would change, without a ledger that would only name another release of toolreg. */
  stale: string[];
  /** The release that built the folder, if it is not this one. */
  otherWriter?: string;
}

const isArchive = (path: string) => path.startsWith("versions/");

/** These cannot be made again from the catalog. */
const isPrecious = (path: string) => path === MANIFEST_FILE || isArchive(path);

const isFile = (out: string, path: string) => disk.stat(join(out, path))?.isDirectory === false;

export function readOutput(out: string, path: string): Buffer | undefined {
  return isFile(out, path) ? readFileSync(join(out, path)) : undefined;
}

/** Changes nothing. */
export function planUpdate(out: string, files: OutputFiles, options: UpdateOptions): Update {
  const { removeStale, archives, withdrawn, claim } = options;
  const ledger = readOutput(out, LEDGER_FILE);
  const listed = pathsInLedger(ledger?.toString() ?? "");
  const isUnlisted = claim === "built" && listed.size === 0;
  const isOurs = (path: string) => isPrecious(path) || listed.has(path) || (isUnlisted && path !== IGNORE_FILE);

  const write: Update["write"] = new Map();
  const obstacles = new Set<string>();
  for (const [path, content] of files) {
    if (content === "current") continue;
    const present = isFile(out, path);
    if (present && fileHolds(join(out, path), content)) continue;
    write.set(path, content);
    const obstacle = obstacleTo(out, path) ?? (present && claim !== "all" && !isOurs(path) ? path : undefined);
    if (obstacle !== undefined) obstacles.add(obstacle);
  }

  const isThere = (path: string) => isFile(out, path) && !obstacleTo(out, path);
  const left = [...new Set([...listed, ...archives])].filter((path) => !files.has(path) && isThere(path));
  const isStale = (path: string) => path === withdrawn || (removeStale && !isArchive(path));
  const finalLedger = ledgerBytes([...files.keys(), ...left.filter((path) => !isStale(path))]);
  if (!ledger || !fileHolds(join(out, LEDGER_FILE), [finalLedger])) write.set(LEDGER_FILE, [finalLedger]);
  const interimLedger = ledgerBytes([...files.keys(), ...left]);
  const remove = left.filter(isStale);
  const listsSame = ledger !== undefined && !ledger.includes("<<<<<<<") && ledgerBytes(listed).equals(finalLedger);
  const stale = [...write.keys(), ...remove].filter((path) => path !== LEDGER_FILE || !listsSame);
  const gone = [...listed].filter((path) => !files.has(path) && !isThere(path) && !obstacleTo(out, path));
  return {
    write,
    prune: [...new Set(gone.map(posix.dirname))],
    remove,
    obstacles: [...obstacles],
    interimLedger,
    stale,
    otherWriter: ledger && otherWriter(String(ledger)),
  };
}

/** A folder where the file should be, or on the way to it a file, or a link that could lead out of the folder. */
function obstacleTo(out: string, path: string): string | undefined {
  const steps = path.split("/");
  for (let depth = 1; depth <= steps.length; depth++) {
    const part = steps.slice(0, depth).join("/");
    const stats = lstatSync(join(out, part), { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isDirectory() === (depth === steps.length)) return part;
  }
  return undefined;
}

/**
 * Everything is written in `staging` first, so a full disk changes nothing. Then files are renamed into place: archives
 * first, so that none is ever lost, and the manifest last, so that whoever sees it new finds the rest new too. If a step
 * fails, those before it are undone.
 */
export function applyUpdate(out: string, staging: string, { write, remove, prune, interimLedger }: Update): void {
  if (write.size + remove.length === 0) return;
  const rank = (path: string) => (isArchive(path) ? 0 : path === MANIFEST_FILE ? 2 : path === LEDGER_FILE ? 3 : 1);
  const ordered = [...write].sort(([a], [b]) => rank(a) - rank(b));
  const interim = write.has(LEDGER_FILE) ? [[LEDGER_FILE, [interimLedger]] as const] : [];
  const moves = [...interim, ...ordered].map(([path, content], index) => {
    const staged = join(staging, String(index));
    writePieces(staged, content, { isDurable: isPrecious(path) });
    return { staged, path: join(out, path) };
  });

  const finalLedger = write.has(LEDGER_FILE) ? moves.pop() : undefined;
  const changes = new UndoableChanges(out, staging);
  try {
    for (const { staged, path } of moves) changes.put(staged, path);
    for (const path of remove) changes.remove(join(out, path));
    for (const folder of prune) removeEmptyFolders(join(out, folder), out);
    if (finalLedger) changes.put(finalLedger.staged, finalLedger.path);
  } catch (error) {
    if (changes.undo()) throw error;
    const message = `The build failed (${(error as Error).message}), and the output folder could not be put back.`;
    throw new ToolregError(message, "Each file in it is whole. Remove the cause and build again.");
  }
}
