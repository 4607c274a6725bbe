import { join } from "node:path";
import { type DiffReport, diffManifests } from "../core/diff/index.js";
import type { Diagnostic, Manifest } from "../core/model/index.js";
import { bumpVersion, compareVersions, diagnostic, hasErrors, highestVersion } from "../core/model/index.js";
import { archivePath, MANIFEST_FILE } from "../host/store/index.js";
import type { Counters } from "../host/tokenizer/index.js";
import type { History } from "./history.js";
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
}

/** Why a build has the version that it has. */
export type VersionReason =
  /** There was nothing to compare with. */
  | "first"
  | "unchanged"
  | "changed"
  /** The catalog's own `version` is above what the changes call for. */
  | "floor";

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
  const { options, compilation, history, counters } = build;
  options.onProgress?.("Comparing with the last build");
  const { baseline, diagnostics } = await loadBaseline(build);
  const { latest } = history;
  if (latest && latest.name !== linked.name && !options.force) diagnostics.push(otherCatalog(latest, linked, history));
  if (!latest && options.baseline === undefined && isCi() && !options.check) diagnostics.push(noBaseline(history));
  if (hasErrors(compilation.applyRules([...diagnostics, ...history.diagnostics]))) return { diagnostics };

  const count = counters.o200k_base;
  const counted = withStoredCounts(linked, count, (value) => counters.json(value).o200k_base);
  const accepted = compilation.settings.acceptedChanges;
  const compare = (old: Manifest) => diffManifests(old, counted, { count, accepted });
  const amend = options.amend ? await amendable(history) : undefined;
  const { to, reason, amended, diff, base } = nextVersion(counted, history, { baseline, amend, compare });
  const change = { from: base?.version, to, reason, amended, diff: diff && { ...diff, to } };
  return { numbered: { manifest: { ...counted, version: to }, change, base, compare }, diagnostics };
}

interface NumberingOptions extends Pick<Numbered, "compare"> {
  /** Instead of the last build. */
  baseline?: Manifest;
  /** Redo this version, which must be the last build and the newest archive. */
  amend?: string;
}

/** `next.version` is the catalog's: the first version, and a floor afterwards. */
export function nextVersion(next: Manifest, history: History, options: NumberingOptions): Numbering {
  const { baseline, compare } = options;
  const floor = next.version;
  const amended = history.latest?.digest === next.digest ? undefined : options.amend;
  const base = baseline ?? (amended === undefined ? history.latest : history.before(amended));
  if (!base) return { to: highestVersion(floor, amended), reason: "first", amended };

  const taken = history.versions.filter((version) => version !== amended);
  const holdsOther = (version: string) => taken.includes(version) && history.archived(version)?.digest !== next.digest;
  const diff = base.digest === next.digest ? undefined : compare(base);
  const bump = diff?.bump ?? "none";
  const least = highestVersion(bumpVersion(base.version, bump), floor);
  const reason = least !== bumpVersion(base.version, bump) ? "floor" : diff ? "changed" : "unchanged";
  if (reason === "unchanged" && !holdsOther(base.version)) return { to: base.version, reason, base, amended };

  const newest = taken.at(-1);
  // It was archived by a build that was cut short, or by an earlier one against the same baseline.
  if (newest && compareVersions(newest, least) >= 0 && !holdsOther(newest)) {
    return { to: newest, reason, base, diff, amended };
  }
  const aboveAll = bumpVersion(highestVersion(base.version, newest), bump === "none" ? "patch" : bump);
  return { to: highestVersion(aboveAll, floor), reason, base, diff, amended };
}

/** What `--baseline` names, an archived version or any INPUT, and its errors. */
async function loadBaseline({ project, options, history }: Build) {
  const { baseline: name } = options;
  if (name === undefined || history.versions.includes(name))
    return { baseline: history.archived(name), diagnostics: [] };
  const { manifest, isManifest, diagnostics } = await project.compile(await project.manifestInput(name), {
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
