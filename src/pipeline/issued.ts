import { join } from "node:path";
import { type DiffReport, isSameVersion } from "../core/diff/index.js";
import type { Bump, Manifest } from "../core/model/index.js";
import { bumpVersion, compareVersions, highestVersion, isVersion } from "../core/model/index.js";
import { MANIFEST_FILE } from "../host/store/index.js";
import { builtManifestIn } from "../sources/index.js";
import type { History } from "./history.js";

/** The versions that git has seen archived and the output folder lacks, as after a revert. Each is read on demand. */
export async function missingVersions({ out, versions }: History, scope: "ancestors" | "all") {
  const { everCommitted } = await import("../host/files/git-log.js");
  const missing = new Map<string, () => Manifest | undefined>();
  for (const { path, read } of everCommitted(join(out, "versions"), scope)) {
    const [version = "", name] = path.split("/").slice(-2);
    if (name !== MANIFEST_FILE || !isVersion(version) || versions.includes(version) || missing.has(version)) continue;
    missing.set(version, () => builtManifestIn({ text: read() }));
  }
  return missing;
}

/**
 * Raises a new version's number past those that were issued and have left the folder. Callers may have the newest of
 * them, so the changes since that one count too. Under `versioning: release`, other branches' numbers are skipped.
 */
export async function unusedVersion(
  wanted: string,
  next: Manifest,
  history: History,
  compare: (old: Manifest) => DiffReport,
): Promise<string> {
  const withdrawn = await missingVersions(history, "ancestors");
  const newest = [...withdrawn.keys()].sort(compareVersions).at(-1);
  let version = wanted;
  if (newest !== undefined && newest === highestVersion(newest, history.versions.at(-1))) {
    const old = withdrawn.get(newest)?.();
    const isSame = old && isSameVersion(old, next) && compareVersions(newest, wanted) >= 0;
    const bump = isSame ? "none" : atLeastPatch(old ? compare(old).bump : "major");
    version = highestVersion(wanted, bumpVersion(newest, bump));
  }
  const elsewhere = history.isReleaseOnly ? await missingVersions(history, "all") : withdrawn;
  const step = version.endsWith(".0.0") ? "major" : version.endsWith(".0") ? "minor" : "patch";
  while (holdsOther(elsewhere, version, next)) version = bumpVersion(version, step);
  return version;
}

export function holdsOther(issued: Map<string, () => Manifest | undefined>, version: string, next: Manifest): boolean {
  const manifest = issued.get(version)?.();
  return issued.has(version) && !(manifest && isSameVersion(manifest, next));
}

export const atLeastPatch = (bump: Bump): Bump => (bump === "none" ? "patch" : bump);
