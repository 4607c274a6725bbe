import type { Change, Coverage, DiffReport } from "../core/diff/index.js";
import { diffManifests, type FailOn, failingChanges } from "../core/diff/index.js";
import type { Manifest } from "../core/model/index.js";
import { type Diagnostic, type Place, sealManifest, ToolregError, withoutUndefined } from "../core/model/index.js";
import type { McpServer } from "../host/mcp/index.js";
import { loadCounter } from "../host/tokenizer/index.js";
import {
  type CommonOptions,
  diffVersions,
  History,
  nextVersion,
  Project,
  type SourceLines,
} from "../pipeline/index.js";
import { changeLocator, lastVersion, readSide, type Side } from "./diff-sides.js";
import { serverSide } from "./live-server.js";

const NOT_READ: string[] = ["missing-snapshot", "unread-schema"];

/** A tool that was not read from the old side could break unseen. */
const MAY_HIDE_TOOLS = [...NOT_READ, "unmatched-pattern", "skipped-entry", "skipped-operation", "skipped-server"];

export interface DiffOptions extends CommonOptions {
  /** Pure set inclusion: do not assume that callers send only declared parameters. */
  exact?: boolean;
  /** The least change that fails the gate. Without it, none does. */
  failOn?: FailOn;
  /** Fail if any part of the new side could not be read. */
  failOnUnread?: boolean;
  /** Compare only which calls the tools accept: no wording, output schemas or generator noise. */
  inputsOnly?: boolean;
}

export interface DiffResult {
  /** Both sides could be read, and nothing fails the gate. */
  ok: boolean;
  /** There unless a side has errors. */
  report?: DiffReport;
  /** The changes that fail the gate. */
  failing: Change[];
  /** Both sides' errors, the new one's warnings, and the old one's that tools may be missing. No lint rule is run. */
  diagnostics: Diagnostic[];
}

/** A result, and the way back to the files that it came from. */
export interface PlacedDiff extends DiffResult, SourceLines {
  locate(change: Change): Place;
  /** The absolute path of the new side, if that is a YAML or JSON file in the working tree that is no manifest. */
  catalogPath?: string;
}

export async function diff(
  old: string | undefined,
  next: string | McpServer | undefined,
  options: DiffOptions,
): Promise<PlacedDiff> {
  const { failOn } = options;
  if (failOn !== undefined && old === undefined) {
    throw new ToolregError(
      "A gate needs to be told what to compare with: against the last build, any rebuilt branch would pass.",
      `Name the old side, as in \`toolreg diff git:origin/main --fail-on ${failOn}\`.`,
    );
  }
  const project = new Project(options);
  const given = typeof next === "object" ? undefined : await readSide(next, project);
  const before = await readSide(old ?? lastVersion(await project.settings(), project.cwd), project.fromSnapshots);
  const after = given ?? (await serverSide(next as McpServer, before, project));
  // The last build against the catalog shows what the next build will report, down to its number.
  const isPreview = old === undefined && next === undefined && before.isManifest;
  const [first = ""] = after.inputs.files;
  const isCatalog = !after.isManifest && !String(next).startsWith("git:") && /\.(ya?ml|jsonc?)$/i.test(first);
  return {
    ...(await compareSides(before, after, project, options, isPreview)),
    catalogPath: isCatalog ? first : undefined,
  };
}

export async function compareSides(
  before: Side,
  after: Side,
  project: Project,
  options: DiffOptions,
  isPreview = false,
): Promise<PlacedDiff> {
  const { exact, inputsOnly, failOn, failOnUnread } = options;
  const isWarning = (found: Diagnostic) =>
    found.severity === "warning" && after.applyRules([found]).some(({ severity }) => severity !== "note");
  const isShown = ({ severity, code }: Diagnostic) => severity === "error" || MAY_HIDE_TOOLS.includes(code);
  const diagnostics = [
    ...before.diagnostics.filter(isShown),
    ...after.diagnostics.filter((found) => isShown(found) || isWarning(found)),
  ];
  const sourceLine = (place: Place) => before.sourceLine(place) ?? after.sourceLine(place);
  if (!before.manifest || !after.manifest)
    return { ok: false, failing: [], diagnostics, sourceLine, locate: () => ({}) };

  const ignoresName = !isPreview && (before.isNameless || after.isNameless);
  const oldManifest = ignoresName ? renamed(before.manifest, after.manifest.name) : before.manifest;
  const isCounted = [oldManifest, after.manifest].every(({ tools }) => tools.every((tool) => tool.tokens));
  const count = isCounted ? undefined : await loadCounter();
  const { acceptedChanges: accepted, gate } = after.isManifest ? await project.settings() : after.settings;
  const authored =
    before.isManifest || after.isManifest ? undefined : { old: before.authoredSchemas, next: after.authoredSchemas };
  // A list has no code that unread code could differ from, so that is only stated as a gap in coverage.
  const gapsOnly = inputsOnly && (before.isList || after.isList) ? [...before.unread, ...after.unread] : undefined;
  const found = diffManifests(
    { ...oldManifest, unread: gapsOnly ?? before.unread },
    { ...after.manifest, unread: gapsOnly ?? after.unread },
    { exact, inputsOnly, count, accepted, gate, authored, unsortedSchema: after.unsortedSchema },
  );
  const [from, to] = withoutSharedFolder(before.label, after.label);
  const isAsBuilt = !exact && !inputsOnly && !after.manifest.unread;
  const report = {
    ...found,
    from,
    to: isPreview ? await nextNumber(after, after.manifest, project.cwd, isAsBuilt ? found : undefined) : to,
    coverage: { ...found.coverage, partial: [...found.coverage.partial, ...skippedParts(after)] },
    // A manifest holds no waivers, and those borrowed from today's catalog need not be about this pair.
    unused_waivers: after.isManifest || inputsOnly ? [] : found.unused_waivers,
  };
  const failing = failOn === undefined ? [] : failingChanges(report, failOn, gate);
  const ok = failing.length === 0 && !(failOnUnread && report.coverage.partial.length > 0);
  const locate = changeLocator(before, after, report.changes, project.cwd);
  return { ok, report, failing, diagnostics, sourceLine, locate };
}

/** What was passed over has no digest, so it can only be stated. */
function skippedParts({ diagnostics, manifest }: Side): Coverage["partial"] {
  const ids = new Set(manifest?.tools.map(({ tool_id }) => tool_id));
  return diagnostics
    .filter(({ code }) => NOT_READ.includes(code))
    .map(({ tool = "", file, line, message }) => {
      const reason = message.replaceAll("`", "'").replace(/\.$/, "");
      return withoutUndefined({ tool: ids.has(tool) ? tool : undefined, file, line, reason });
    });
}

/** `known` is the comparison with the last version, if it has been made as a build makes it. */
async function nextNumber({ settings }: Side, manifest: Manifest, cwd: string, known?: DiffReport): Promise<string> {
  const history = new History(settings.out, cwd, settings.versioning);
  const compare = (old: Manifest) => (old === history.latest && known) || diffVersions(old, manifest, {});
  return (await nextVersion(manifest, history, { compare, isFinal: !history.isReleaseOnly })).to;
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
