import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { Manifest } from "../../core/model/index.js";
import { compareVersions, isRecord, isVersion, manifestProblem, ToolregError } from "../../core/model/index.js";
import { decodeText, disk } from "../files/index.js";

export const MANIFEST_FILE = "gpt_tools_manifest.json";

/** Where a manifest that toolreg did not write is kept. */
export const FOREIGN_VERSION = "0.0.0";

export type StoredManifest =
  { kind: "built"; manifest: Manifest } | { kind: "foreign"; bytes: Buffer } | { kind: "corrupt"; problem: string };

/** From the output folder, with forward slashes. */
export function archivePath(version: string): string {
  return `versions/${version}/${MANIFEST_FILE}`;
}

/** The versions that toolreg has archived in `out`, oldest first. */
export function archivedVersions(out: string): string[] {
  const folder = join(out, "versions");
  const isOwn = (name: string) => name !== FOREIGN_VERSION || readStored(out, archivePath(name))?.kind === "built";
  return (disk.stat(folder)?.isDirectory ? disk.list(folder) : [])
    .filter((name) => isVersion(name) && disk.stat(join(out, archivePath(name))) && isOwn(name))
    .sort(compareVersions);
}

/** What is at `path` in the output folder; nothing if there is no such file. With `isSound`, no digest is checked. */
export function readStored(out: string, path: string, isSound = false): StoredManifest | undefined {
  if (!disk.stat(join(out, path))) return undefined;
  const bytes = readFileSync(join(out, path));
  const decoded = decodeText(bytes);
  if ("problem" in decoded) return { kind: "corrupt", problem: `it ${decoded.problem}` };
  if (/^<{7} /m.test(decoded.text)) return { kind: "corrupt", problem: "it has merge-conflict markers" };
  let value: unknown;
  try {
    value = JSON.parse(decoded.text);
  } catch {
    return { kind: "corrupt", problem: decoded.text.trim() === "" ? "it is empty" : "it is not valid JSON" };
  }
  if (typeof value !== "object" || value === null) return { kind: "corrupt", problem: "it holds no tools" };
  if (!hasOurMarks(value)) return { kind: "foreign", bytes };
  const problem = isSound ? undefined : manifestProblem(value);
  return problem === undefined ? { kind: "built", manifest: value as Manifest } : { kind: "corrupt", problem };
}

function hasOurMarks(value: object): boolean {
  return isRecord(value) && (value.format_version !== undefined || String(value.digest).startsWith("sha256:"));
}

/** Nothing when there is no such version. Throws when it is damaged. */
export function readArchived(out: string, version: string): Manifest | undefined {
  if (!isVersion(version)) return undefined;
  const path = archivePath(version);
  const stored = readStored(out, path);
  if (stored?.kind !== "corrupt") return stored?.kind === "built" ? stored.manifest : undefined;
  const name = relative(process.cwd(), join(out, path));
  throw new ToolregError(`${name} cannot be used: ${stored.problem}.`, "Restore it from version control.");
}
