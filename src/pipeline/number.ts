import { join } from "node:path";
import { type DiffManifestsOptions, type DiffReport, diffManifests, isSameVersion } from "../core/diff/index.js";
import type { Diagnostic, Manifest } from "../core/model/index.js";
import {
  bumpVersion,
  compareVersions,
  diagnostic,
  FIRST_VERSION,
  hasErrors,
  highestVersion,
  isPreRelease,
  parseVersion,
  preRelease,
  releaseOf,
  ToolregError,
  withCache,
} from "../core/model/index.js";
import type { PrefetchingCache } from "../host/cache/index.js";
import { archivePath, MANIFEST_FILE } from "../host/store/index.js";
import type { Counters } from "../host/tokenizer/index.js";
import type { History } from "./history.js";
import { atLeastPatch, holdsOther, missingVersions, unusedVersion } from "./issued.js";
import type { Compilation } from "./link.js";
import type { BuildOptions } from "./options.js";
import type { Project } from "./project.js";
import { withStoredCounts } from "./stored-counts.js";

/** What the phases after linking work with. */
export interface Build {
  project: Project;
  options: BuildOptions;
  compilation: Compilation;
  history: History;
  counters: Counters;
  cache: PrefetchingCache;
}

/** Why a build has the version that it has. */
export type VersionReason =
  /** There was nothing to compare with. */
  | "first"
  | "unchanged"
  | "changed"
  /** The catalog's own `version` is above what the changes call for. */
  | "floor"
  /** `--release` named it. */
  | "requested";

export interface VersionChange {
  from?: string;
  to: string;
  reason: VersionReason;
  /** The version that this one took the place of. */
  amended?: string;
  /** Against `from`, if anything changed. */
  diff?: DiffReport;
}

interface Numbering extends Omit<VersionChange, "from"> {
  /** What it was compared with. */
  base?: Manifest;
}

export interface Numbered {
  /** With its version and its stored counts. */
  manifest: Manifest;
  change: VersionChange;
  base?: Manifest;
  compare(old: Manifest): DiffReport;
}

/** Compares a manifest with the last build or the baseline, and gives it its version. With an error, it gets none. */
export async function number(
  linked: Manifest,
  build: Build,
): Promise<{ numbered?: Numbered; diagnostics: Diagnostic[] }> {
  const { options, compilation, history, counters, cache } = build;
  options.onProgress?.("Comparing with the last build");
  const { baseline, diagnostics } = await loadBaseline(build);
  const isFinal = Boolean(options.release) || !(history.isReleaseOnly || isPreRelease(linked.version));
  const last = history.built ?? (isFinal ? history.latest : undefined);
  if (last && last.name !== linked.name && !options.force) diagnostics.push(otherCatalog(last, linked, history));
  const expectsBaseline = isCi() && !options.check && !history.isReleaseOnly;
  if (!history.latest && options.baseline === undefined && expectsBaseline) diagnostics.push(noBaseline(history));
  if (hasErrors(compilation.applyRules([...diagnostics, ...history.diagnostics]))) return { diagnostics };

  const count = counters.o200k_base;
  const counted = withCache(cache, () => withStoredCounts(linked, count, (value) => counters.json(value).o200k_base));
  const { acceptedChanges: accepted, gate } = compilation.settings;
  const compare = (old: Manifest) => diffVersions(old, counted, { count, accepted, gate });
  const amend = options.amend && isFinal ? await amendable(history) : undefined;
  const computed = await nextVersion(counted, history, { baseline, amend, compare, isFinal });
  const { to, reason, amended, diff, base } =
    typeof options.release === "string" ? await asRequested(options.release, computed, counted, build) : computed;
  const change = { from: base?.version, to, reason, amended, diff: diff && { ...diff, to } };
  return { numbered: { manifest: { ...counted, version: to }, change, base, compare }, diagnostics };
}

interface NumberingOptions extends Pick<Numbered, "compare"> {
  /** Instead of the last build. */
  baseline?: Manifest;
  /** Redo this version, which must be the last build and the newest archive. */
  amend?: string;
  /** Otherwise what would be a new version is a pre-release of it. */
  isFinal: boolean;
}

/** Unread code counts only if `old` has a record of it, as in `isSameVersion`. */
export function diffVersions(old: Manifest, next: Manifest, options: DiffManifestsOptions): DiffReport {
  return diffManifests({ ...old, unread: old.unread ?? next.unread }, next, options);
}

export async function nextVersion(next: Manifest, history: History, options: NumberingOptions): Promise<Numbering> {
  const numbering = fromOutputFolder(next, history, options);
  const { to, base, diff } = numbering;
  if (history.versions.includes(to) || (to === base?.version && !diff)) return numbering;
  if (!options.isFinal) return { ...numbering, to: preRelease(to, next.digest) };
  return { ...numbering, to: await unusedVersion(to, next, history, options.compare) };
}

/** The number that `--release` names, if it is free and says no less than the changes call for. */
async function asRequested(asked: string, computed: Numbering, next: Manifest, build: Build): Promise<Numbering> {
  const { history, options } = build;
  const to = parseVersion(asked);
  if (to === undefined) {
    throw new ToolregError(
      `"${asked}" is not a version such as 1.2.3.`,
      "Name an input before --release, not after it.",
    );
  }
  if (to === computed.to) return computed;
  const fix = `Release it as ${computed.to} or higher, or leave the number out.`;
  const taken = history.versions.filter((version) => version !== computed.amended);
  if (taken.includes(to) || holdsOther(await missingVersions(history, "all"), to, next)) {
    throw new ToolregError(`Version ${to} has been issued already.`, fix);
  }
  if (to !== highestVersion(to, taken.at(-1))) throw new ToolregError(`Version ${to} is below ${taken.at(-1)}.`, fix);
  if (computed.base && compareVersions(to, computed.to) < 0 && !options.force) {
    const message = `The changes since ${computed.base.version} call for ${computed.to}, which is above ${to}.`;
    throw new ToolregError(message, `${fix} To issue ${to} all the same, add --force.`);
  }
  return { ...computed, to, reason: computed.base ? "requested" : "first" };
}

/** `next.version` is the catalog's: the first version, and a floor afterwards. */
function fromOutputFolder(next: Manifest, history: History, options: NumberingOptions): Numbering {
  const { baseline, compare } = options;
  const isSame = (old: Manifest | undefined) => old !== undefined && isSameVersion(old, next);
  const amended = isSame(history.latest) ? undefined : options.amend;
  const base = baseline ?? (amended === undefined ? history.latest : history.before(amended));
  if (!base) return { to: highestVersion(releaseOf(next.version), amended), reason: "first", amended };

  // The default is no floor for a project that was released as 0.x.
  const floor = history.isReleaseOnly && next.version === FIRST_VERSION ? undefined : releaseOf(next.version);
  const taken = history.versions.filter((version) => version !== amended);
  const isTaken = (version: string) => taken.includes(version) && !isSame(history.archived(version));
  const diff = isSame(base) ? undefined : compare(base);
  const bump = diff?.bump ?? "none";
  const bumped = bumpVersion(releaseOf(base.version), bump);
  const least = highestVersion(bumped, floor);
  const reason = least !== bumped ? "floor" : diff ? "changed" : "unchanged";
  if (reason === "unchanged" && !isTaken(base.version)) return { to: bumped, reason, base, amended };

  const newest = taken.at(-1);
  // It was archived by a build that was cut short, or by an earlier one against the same baseline.
  if (newest && compareVersions(newest, least) >= 0 && !isTaken(newest)) {
    return { to: newest, reason, base, diff, amended };
  }
  const aboveAll = bumpVersion(highestVersion(releaseOf(base.version), newest), atLeastPatch(bump));
  return { to: highestVersion(aboveAll, floor), reason, base, diff, amended };
}

/** What `--baseline` names, an archived version or any INPUT, and its errors. */
async function loadBaseline({ project, options, history }: Build) {
  const { baseline: name } = options;
  if (name === undefined || history.versions.includes(name))
    return { baseline: history.archived(name), diagnostics: [] };
  const { manifest, isManifest, diagnostics } = await project.fromSnapshots.compile(await project.manifestInput(name), {
    lint: false,
  });
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (!manifest || isManifest) return { baseline: manifest, diagnostics: errors };
  // A catalog does not know which version it became, but the archive does.
  const version = history.versions.findLast((candidate) => history.archived(candidate)?.digest === manifest.digest);
  return { baseline: history.archived(version) ?? manifest, diagnostics: errors };
}

/** Others may have seen a version that is committed, so that one is never redone. */
async function amendable({ latest, versions, out }: History): Promise<string | undefined> {
  if (!latest || latest.version !== versions.at(-1)) return undefined;
  const { isCommitted } = await import("../host/files/git.js");
  return isCommitted(join(out, archivePath(latest.version))) ? undefined : latest.version;
}

function isCi(): boolean {
  return !["", "0", "false"].includes(process.env.CI?.toLowerCase() ?? "");
}

function noBaseline(history: History): Diagnostic {
  const message = `There is no earlier build at ${history.nameOf(MANIFEST_FILE)}, so numbering starts afresh.`;
  return diagnostic("no-baseline", message, { fix: "Commit the output folder, or pass --baseline." });
}

function otherCatalog(built: Manifest, next: Manifest, history: History): Diagnostic {
  const message = `The output folder holds the build of "${built.name}", and this catalog is "${next.name}".`;
  return diagnostic("foreign-output", message, {
    file: history.nameOf(MANIFEST_FILE),
    fix: "Choose another folder with --out. If the catalog was renamed, build once with --force.",
  });
}
