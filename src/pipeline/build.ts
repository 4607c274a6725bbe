import { join, resolve } from "node:path";
import type { DiffReport } from "../core/diff/index.js";
import { diffManifests } from "../core/diff/index.js";
import type { Level, Manifest, TargetName } from "../core/model/index.js";
import {
  compareDiagnostics,
  type Diagnostic,
  diagnostic,
  hasErrors,
  profileOf,
  ToolregError,
} from "../core/model/index.js";
import { disk } from "../host/files/index.js";
import {
  applyUpdate,
  archivePath,
  MANIFEST_FILE,
  planUpdate,
  type Update,
  withOutputFolder,
} from "../host/store/index.js";
import { loadCounters } from "../host/tokenizer/index.js";
import { makeArtifacts } from "./artifacts.js";
import { loadBaseline } from "./baseline.js";
import { type Compilation, compile } from "./compile.js";
import { History } from "./history.js";
import { numberVersion, type VersionReason } from "./numbering.js";
import { obstacleFindings, otherCatalog, staleFindings } from "./output-findings.js";
import { diffFiles, manifestFiles } from "./release.js";
import { withStoredCounts } from "./stored-counts.js";

export interface BuildOptions {
  /** What relative paths start from. Default: the working directory. */
  cwd?: string;
  /** Default: the catalog's `build.out`, or dist-manifests. */
  out?: string;
  targets?: TargetName[];
  levels?: Level[];
  /** Write only this profile's bundles and prompts. */
  profile?: string;
  /** An INPUT or an archived version to compare with, instead of the last build. */
  baseline?: string;
  /** Redo the newest version instead of adding one, unless git has it committed. */
  amend?: boolean;
  /** Replace another catalog's manifest, and files that toolreg did not write. */
  force?: boolean;
  /** Write nothing. */
  dryRun?: boolean;
  /** Write nothing, and fail if anything would have been written or removed. */
  check?: boolean;
  onProgress?: (status: string) => void;
}

export interface BuildResult {
  ok: boolean;
  diagnostics: Diagnostic[];
  /** The rest is there once the version is known. */
  manifest?: Manifest;
  version?: VersionChange;
  /** What the tools cost at each level, as authored and compressed. */
  tokens?: { encoding: string; levels: { level: Level; before: number; after: number }[] };
  /** `folder` is absolute and the rest are relative to it. After a dry run or a check, what would have changed. */
  output?: { folder: string; written: string[]; removed: string[] };
}

export interface VersionChange {
  from?: string;
  to: string;
  reason: VersionReason;
  /** The version that this one took the place of. */
  amended?: string;
  /** Against `from`, if anything changed. */
  diff?: DiffReport;
}

/** Compiles an INPUT and brings the output folder up to date. With an error, the folder stays as it was. */
export async function build(input?: string, options: BuildOptions = {}): Promise<BuildResult> {
  return buildCompiled(await compile(input, { cwd: options.cwd, onProgress: options.onProgress }), options);
}

export async function buildCompiled(compilation: Compilation, options: BuildOptions): Promise<BuildResult> {
  const { manifest, diagnostics, settings } = compilation;
  if (!manifest) return { ok: false, diagnostics };
  profileOf(manifest, options.profile);
  const out = options.out === undefined ? settings.out : resolve(options.cwd ?? "", options.out);
  if (disk.stat(out)?.isDirectory === false) {
    throw new ToolregError(`The output folder ${options.out ?? out} is a file.`, "Name a folder with --out.");
  }
  if (options.check || options.dryRun) return (await plan(compilation, manifest, out, options)).result;

  const write = async (staging: string) => {
    const { result, update } = await plan(compilation, manifest, out, options);
    options.onProgress?.("Writing");
    if (result.ok && update) applyUpdate(out, staging, update);
    return result;
  };
  return withOutputFolder(out, write, () => options.onProgress?.("Waiting for another build"));
}

/** A build, a dry run and a check all take this path, and differ only in what they do with the update. */
async function plan(
  compilation: Compilation,
  compiled: Manifest,
  out: string,
  options: BuildOptions,
): Promise<{ result: BuildResult; update?: Update }> {
  const { cwd = process.cwd(), profile, onProgress } = options;
  const { settings } = compilation;
  const history = new History(out, cwd);
  const found: Diagnostic[] = [];
  const verdict = () => {
    const later = compilation.adopt([...found, ...history.diagnostics]);
    const diagnostics = [...compilation.diagnostics, ...later].sort(compareDiagnostics);
    return { ok: !hasErrors(diagnostics), diagnostics };
  };

  onProgress?.("Comparing with the last build");
  const baseline =
    options.baseline === undefined ? undefined : await loadBaseline(options.baseline, history, cwd, found);
  const { latest } = history;
  if (latest && latest.name !== compiled.name && !options.force) found.push(otherCatalog(latest, compiled, history));
  if (!latest && options.baseline === undefined && isCi() && !options.check) found.push(noBaseline(history));
  if (!verdict().ok) return { result: verdict() };

  const counters = await loadCounters();
  const count = counters.o200k_base;
  const counted = withStoredCounts(compiled, count, (value) => counters.json(value).o200k_base);
  const compare = (old: Manifest) => diffManifests(old, counted, { count, accepted: settings.acceptedChanges });
  const amend = options.amend ? await amendable(history) : undefined;
  const numbering = numberVersion(counted, history, { baseline, amend, compare });
  const { version, reason, base, diff, amended } = numbering;
  const manifest = { ...counted, version };

  const { targets = settings.targets, levels = settings.levels } = options;
  const artifacts = await makeArtifacts(manifest, compilation, { targets, levels, profile, counters, onProgress });
  const report = await diffFiles(manifest, numbering, history, compare);
  const files = new Map([...manifestFiles(manifest, numbering, history), ...artifacts.files, ...report]);
  const update = planUpdate(out, files, {
    removeStale: !(options.targets ?? options.levels ?? profile),
    archives: history.versions.map(archivePath),
    withdrawn: amended === undefined || amended === version ? undefined : archivePath(amended),
    claim: options.force ? "all" : latest ? "built" : "listed",
  });
  for (const one of artifacts.diagnostics) found.push(one);
  for (const one of options.check ? staleFindings(update, history) : obstacleFindings(update, history)) found.push(one);

  const { encoding } = artifacts.tokens;
  const result: BuildResult = {
    ...verdict(),
    manifest,
    version: { from: base?.version, to: version, reason, amended, diff: diff && { ...diff, to: version } },
    tokens: { encoding, levels: artifacts.tokens.levels.map(({ level, before, after }) => ({ level, before, after })) },
    output: { folder: out, written: [...update.write.keys()].sort(), removed: update.remove },
  };
  return { result, update };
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
