import type { AcceptedChange, Bump, CountTokens, Manifest, Tool } from "../model/index.js";
import { compareText, withoutUndefined } from "../model/index.js";
import { Availability, availabilityChanges, toolAdded, toolRemoved } from "./availability.js";
import { catalogChanges } from "./catalog-changes.js";
import { type Change, type ChangeDraft, type DiffReport, isBreak, SEVERITIES } from "./change.js";
import { cacheChange, tokenChange } from "./cost.js";
import { fingerprintOf } from "./fingerprint.js";
import { likelyRenames, type Traits } from "./renames.js";
import { toolChanges } from "./tool-changes.js";

export { type Change, type ChangeKind, type ChangeSeverity, type DiffReport, isBreak, type WordRun } from "./change.js";
export { tokenChange } from "./cost.js";
export { foldRepeats } from "./fold.js";
export { FAIL_ON, type FailOn, failingChanges } from "./gate.js";
export { propertyPath } from "./property-path.js";
export { summariseDiff } from "./summary.js";
export { clip, code } from "./wording.js";

export interface DiffManifestsOptions {
  /** Pure set inclusion: do not assume that callers send only declared parameters. */
  exact?: boolean;
  /** An o200k_base counter, for tools without stored counts. Without one, those are estimated. */
  count?: CountTokens;
  accepted?: readonly AcceptedChange[];
}

/** Everything that differs between two manifests, what it breaks and what it costs. */
export function diffManifests(old: Manifest, next: Manifest, options: DiffManifestsOptions = {}): DiffReport {
  const { exact = false, count, accepted = [] } = options;
  const [before, after] = [new Availability(old), new Availability(next)];
  const found =
    old.digest === next.digest
      ? []
      : [
          ...catalogChanges(old, next).map((draft) => toChange(draft)),
          ...allToolChanges(old, next, before, after, exact),
        ];

  const waivers = new Map(accepted.map((waiver) => [waiver.fingerprint, waiver]));
  const changes = found.sort(worstFirst).map((change): Change => {
    const waiver = waivers.get(change.fingerprint);
    return waiver ? withoutUndefined({ ...change, waived: "accepted", reason: waiver.reason }) : change;
  });
  const fingerprints = new Set(changes.map((change) => change.fingerprint));
  return {
    from: old.version,
    to: next.version,
    bump: old.digest === next.digest ? "none" : bumpFor(changes),
    changes,
    tokens: tokenChange(before.tools, after.tools, count),
    cache: cacheChange({ ...old, tools: before.tools }, { ...next, tools: after.tools }),
    unused_waivers: accepted.filter(({ fingerprint }) => !fingerprints.has(fingerprint)),
  };
}

function allToolChanges(
  old: Manifest,
  next: Manifest,
  before: Availability,
  after: Availability,
  exact: boolean,
): Change[] {
  const oldIds = new Set(old.tools.map((tool) => tool.tool_id));
  const nextById = new Map(next.tools.map((tool) => [tool.tool_id, tool]));
  const added = next.tools.filter((tool) => !oldIds.has(tool.tool_id));
  const renames = likelyRenames(
    before.tools.filter((tool) => !nextById.has(tool.tool_id)),
    added.filter((tool) => after.has(tool)),
    traitsOf,
    old.tools.filter((tool) => nextById.has(tool.tool_id)),
  );

  const draftsFor = (tool: Tool): ChangeDraft[] => {
    const kept = nextById.get(tool.tool_id);
    if (kept === undefined) {
      const successor = renames.get(tool);
      return [toolRemoved(tool, successor), ...(successor ? toolChanges(tool, successor, exact) : [])];
    }
    const drafts = availabilityChanges(tool, kept, before, after);
    if (tool.digest === kept.digest) return drafts;
    const all = [...drafts, ...toolChanges(tool, kept, exact)];
    return all.length > 0 ? all : [OTHER_CHANGE];
  };
  const changesTo = (tool: Tool) => {
    const changes = new Map<string, Change>();
    for (const draft of draftsFor(tool)) {
      // A break is reported under the old name, which callers use, and the rest under the new one.
      const { tool_id } = isBreak(draft) ? tool : (renames.get(tool) ?? tool);
      const change = toChange(before.isCallable(tool) ? draft : asPatch(draft), tool_id, tool);
      if (!changes.has(change.fingerprint)) changes.set(change.fingerprint, change);
    }
    return [...changes.values()];
  };
  const successors = new Set(renames.values());
  return [
    ...old.tools.flatMap(changesTo),
    ...added.filter((tool) => !successors.has(tool)).map((tool) => toChange(toolAdded(tool, after), tool.tool_id)),
  ];
}

function traitsOf({ tool_id, description, input_schema }: Tool): Traits {
  const parts = Object.keys(input_schema.properties ?? {});
  return { name: tool_id, text: description, parts, body: JSON.stringify(input_schema) };
}

const OTHER_CHANGE: ChangeDraft = {
  kind: "tool-changed",
  path: "/",
  message: "The tool's definition changed in a way that affects no call.",
  severity: "patch",
};

/** No call to a tool that was switched off worked, so none can break. */
function asPatch(draft: ChangeDraft): ChangeDraft {
  if (!isBreak(draft)) return draft;
  const message = `${draft.message} It was disabled, so no call is affected.`;
  return { ...draft, message, severity: "patch", witness: undefined, witness_kind: undefined };
}

function toChange(draft: ChangeDraft, tool?: string, old?: Tool): Change {
  const { kind, path, message, severity, witness, witness_kind, words, caution } = draft;
  const waived = isBreak(draft) && old?.stability === "experimental" ? "experimental" : undefined;
  const fingerprint = fingerprintOf(draft, tool, old);
  const change = { tool, kind, path, message, severity, witness, witness_kind, words, caution, fingerprint };
  return withoutUndefined({ ...change, waived });
}

function worstFirst(a: Change, b: Change): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || compareText(a.tool ?? "", b.tool ?? "");
}

function bumpFor(changes: readonly Change[]): Bump {
  if (changes.some(isBreak)) return "major";
  return changes.some(({ severity }) => severity === "minor") ? "minor" : "patch";
}
