import type { DiffReport } from "../core/diff/index.js";
import type { Manifest } from "../core/model/index.js";
import { bumpVersion, compareVersions, highestVersion } from "../core/model/index.js";
import type { History } from "./history.js";

/** Why a build has the version that it has. */
export type VersionReason =
  /** There was nothing to compare with. */
  | "first"
  | "unchanged"
  | "changed"
  /** The catalog's own `version` is above what the changes call for. */
  | "floor";

export interface Numbering {
  version: string;
  reason: VersionReason;
  /** What it was compared with. */
  base?: Manifest;
  /** Against `base`, if they differ. */
  diff?: DiffReport;
  /** The version that this one takes the place of. */
  amended?: string;
}

export interface NumberingOptions {
  /** Instead of the last build. */
  baseline?: Manifest;
  /** Redo this version, which must be the last build and the newest archive. */
  amend?: string;
  compare(old: Manifest): DiffReport;
}

/** `next.version` is the catalog's: the first version, and a floor afterwards. */
export function numberVersion(next: Manifest, history: History, options: NumberingOptions): Numbering {
  const { baseline, compare } = options;
  const floor = next.version;
  const amended = history.latest?.digest === next.digest ? undefined : options.amend;
  const base = baseline ?? (amended === undefined ? history.latest : history.before(amended));
  if (!base) return { version: highestVersion(floor, amended), reason: "first", amended };

  const taken = history.versions.filter((version) => version !== amended);
  const holdsOther = (version: string) => taken.includes(version) && history.archived(version)?.digest !== next.digest;
  const diff = base.digest === next.digest ? undefined : compare(base);
  const bump = diff?.bump ?? "none";
  const least = highestVersion(bumpVersion(base.version, bump), floor);
  const reason = least !== bumpVersion(base.version, bump) ? "floor" : diff ? "changed" : "unchanged";
  if (reason === "unchanged" && !holdsOther(base.version)) return { version: base.version, reason, base, amended };

  const newest = taken.at(-1);
  // It was archived by a build that was cut short, or by an earlier one against the same baseline.
  if (newest && compareVersions(newest, least) >= 0 && !holdsOther(newest)) {
    return { version: newest, reason, base, diff, amended };
  }
  const aboveAll = bumpVersion(highestVersion(base.version, newest), bump === "none" ? "patch" : bump);
  return { version: highestVersion(aboveAll, floor), reason, base, diff, amended };
}
