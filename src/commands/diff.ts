import type { Change, DiffReport } from "../core/diff/index.js";
import { diffManifests, type FailOn, failingChanges } from "../core/diff/index.js";
import type { Manifest } from "../core/model/index.js";
import { type Diagnostic, type Place, sealManifest, ToolregError } from "../core/model/index.js";
import { loadCounter } from "../host/tokenizer/index.js";
import { type CommonOptions, History, nextVersion, Project, type SourceLines } from "../pipeline/index.js";
import { changeLocator, lastBuild, readSide } from "./diff-sides.js";

/** A tool that was not read from the old side could break unseen. */
const MAY_HIDE_TOOLS: string[] = ["unmatched-pattern", "skipped-entry"];

export interface DiffOptions extends CommonOptions {
  /** Pure set inclusion: do not assume that callers send only declared parameters. */
  exact?: boolean;
  /** The least change that fails the gate. Without it, none does. */
  failOn?: FailOn;
}

export interface DiffResult {
  /** Both sides could be read, and no change fails the gate. */
  ok: boolean;
  /** There unless a side has errors. */
  report?: DiffReport;
  /** The changes that fail the gate. */
  failing: Change[];
  /** The errors of both sides, and warnings that some tools may not have been read. Lint rules are not run. */
  diagnostics: Diagnostic[];
}

/** A result, and the way back to the files that it came from. */
export interface PlacedDiff extends DiffResult, SourceLines {
  locate(change: Change): Place;
}

export async function diff(
  old: string | undefined,
  next: string | undefined,
  options: DiffOptions,
): Promise<PlacedDiff> {
  const { exact, failOn } = options;
  if (failOn !== undefined && old === undefined) {
    throw new ToolregError(
      "A gate needs to be told what to compare with: against the last build, any rebuilt branch would pass.",
      `Name the old side, as in \`toolreg diff git:origin/main --fail-on ${failOn}\`.`,
    );
  }
  const project = new Project(options);
  const after = await readSide(next, project);
  const before = await readSide(old ?? lastBuild((await project.settings()).out, project.cwd), project);

  const diagnostics = [...before.diagnostics, ...after.diagnostics].filter(
    ({ severity, code }) => severity === "error" || MAY_HIDE_TOOLS.includes(code),
  );
  const sourceLine = (place: Place) => before.sourceLine(place) ?? after.sourceLine(place);
  if (!before.manifest || !after.manifest)
    return { ok: false, failing: [], diagnostics, sourceLine, locate: () => ({}) };

  // The last build against the catalog shows what the next build will report, down to its number.
  const isPreview = old === undefined && next === undefined && before.isManifest;
  const ignoresName = !isPreview && (before.isNameless || after.isNameless);
  const oldManifest = ignoresName ? renamed(before.manifest, after.manifest.name) : before.manifest;
  const isCounted = [oldManifest, after.manifest].every(({ tools }) => tools.every((tool) => tool.tokens));
  const found = diffManifests(oldManifest, after.manifest, {
    exact,
    count: isCounted ? undefined : await loadCounter(),
    accepted: (after.isManifest ? await project.settings() : after.settings).acceptedChanges,
  });
  const [from, to] = withoutSharedFolder(before.label, after.label);
  const report = {
    ...found,
    from,
    to: isPreview
      ? nextVersion(after.manifest, new History(after.settings.out, project.cwd), { compare: () => found }).to
      : to,
    // A manifest holds no waivers, and those borrowed from today's catalog need not be about this pair.
    unused_waivers: after.isManifest ? [] : found.unused_waivers,
  };
  const failing = failOn === undefined ? [] : failingChanges(report, failOn);
  return { ok: failing.length === 0, report, failing, diagnostics, sourceLine, locate: changeLocator(after) };
}

/** Reports get posted, so they say no more of a path than tells the two sides apart. */
function withoutSharedFolder(old: string, next: string): [string, string] {
  let end = 0;
  for (let at = 0; at + 1 < Math.min(old.length, next.length) && old[at] === next[at]; at++) {
    if (old[at] === "/" || old[at] === "\\") end = at + 1;
  }
  return old.startsWith("git:") ? [old, next] : [old.slice(end), next.slice(end)];
}

function renamed(manifest: Manifest, name: string): Manifest {
  return sealManifest({ ...manifest, name }, manifest.tools, manifest.version);
}
