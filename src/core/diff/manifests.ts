import type { AcceptedChange, Bump, CountTokens, GatePolicy, Manifest, SchemaObject, Tool } from "../model/index.js";
import { canonicalJson, compareText, getOwn, groupBy, memoize, sha256Hex, withoutUndefined } from "../model/index.js";
import { Availability, availabilityChanges, toolAdded, toolRemoved } from "./availability.js";
import { catalogChanges } from "./catalog-changes.js";
import { type Change, type ChangeDraft, type DiffReport, isBreak, SEVERITIES } from "./change.js";
import { cacheChange, tokenChange } from "./cost.js";
import { fingerprintOf, legacyFingerprints } from "./fingerprint.js";
import { concernsCalls, withInputRulesOnly, withUnreadInputsOnly } from "./inputs-only.js";
import { nullableEnumChanges } from "./nullable-enums.js";
import { likelyRenames, type Traits } from "./renames.js";
import { gainedInstructions, suspiciousInTool } from "./suspicious-text.js";
import { toolChanges } from "./tool-changes.js";
import { coverageOf, unreadChanges } from "./unread.js";

export interface DiffManifestsOptions {
  /** Pure set inclusion: do not assume that callers send only declared parameters. */
  exact?: boolean;
  /** Compare only which calls the tools accept. */
  inputsOnly?: boolean;
  /** An o200k_base counter, for tools without stored counts. Without one, those are estimated. */
  count?: CountTokens;
  accepted?: readonly AcceptedChange[];
  gate?: GatePolicy;
  /** Each side's input schemas as they were written, by tool, where both are at hand. */
  authored?: Record<"old" | "next", ReadonlyMap<string, SchemaObject>>;
  /** @internal A new tool's schema with its keys in the author's order, which some of 0.1's fingerprints depend on. */
  unsortedSchema?(toolId: string, field: "input_schema" | "output_schema"): SchemaObject | undefined;
}

/** A draft, the id that it is reported under, and the tool as it was. */
interface Located {
  draft: ChangeDraft;
  tool?: string;
  old?: Tool;
}

/** Everything that differs between two manifests, what it breaks and what it costs. */
export function diffManifests(old: Manifest, next: Manifest, options: DiffManifestsOptions = {}): DiffReport {
  const { inputsOnly, count, accepted = [], gate } = options;
  const [before, after] = [sideOf(old, inputsOnly), sideOf(next, inputsOnly)];
  const catalogDrafts = [
    ...(old.digest === next.digest ? [] : catalogChanges(old, next)),
    ...unreadChanges(before.unread.get(undefined), after.unread.get(undefined)),
  ];
  const found = [...catalogDrafts.map((draft): Located => ({ draft })), ...allToolChanges(before, after, options)];

  const waivers = new Map(accepted.map((waiver) => [waiver.fingerprint, waiver]));
  const used = new Set<AcceptedChange>();
  const changes = new Map<string, Change>();
  for (const located of inputsOnly ? found.filter(({ draft }) => concernsCalls(draft)) : found) {
    const matching = waivers.size === 0 ? [] : waiversFor(located, waivers, options);
    for (const waiver of matching) used.add(waiver);
    const change = toChange(located, matching[0], gate);
    const key = `${change.tool} ${change.fingerprint}`;
    if (!changes.has(key)) changes.set(key, change);
  }
  const [offered, nowOffered] = [before.availability.tools, after.availability.tools];
  return {
    from: old.version,
    to: next.version,
    bump: changes.size === 0 && (inputsOnly || old.digest === next.digest) ? "none" : bumpFor([...changes.values()]),
    changes: [...changes.values()].sort(worstFirst),
    tokens: tokenChange(offered, nowOffered, count),
    cache: cacheChange({ ...old, tools: offered }, { ...next, tools: nowOffered }),
    coverage: coverageOf(after.manifest),
    unused_waivers: accepted.filter(({ fingerprint }) => !used.has(waivers.get(fingerprint) as AcceptedChange)),
  };
}

type Side = ReturnType<typeof sideOf>;

function sideOf(whole: Manifest, inputsOnly = false) {
  const manifest = inputsOnly ? withUnreadInputsOnly(whole) : whole;
  return {
    manifest,
    byId: new Map(manifest.tools.map((tool) => [tool.tool_id, tool])),
    availability: new Availability(manifest),
    unread: groupBy(manifest.unread ?? [], ({ tool }) => tool),
  };
}

function allToolChanges(before: Side, after: Side, options: DiffManifestsOptions): Located[] {
  const { exact = false, inputsOnly, authored } = options;
  const added = after.manifest.tools.filter((tool) => !before.byId.has(tool.tool_id));
  const renames = likelyRenames(
    before.availability.tools.filter((tool) => !after.byId.has(tool.tool_id)),
    added.filter((tool) => after.availability.has(tool)),
    traitsOf,
    before.manifest.tools.filter((tool) => after.byId.has(tool.tool_id)),
  );
  const compared = (tool: Tool) => (inputsOnly ? withInputRulesOnly(tool, exact) : tool);

  const draftsFor = (old: Tool): ChangeDraft[] => {
    const next = after.byId.get(old.tool_id) ?? renames.get(old);
    if (next === undefined) return [toolRemoved(old, undefined)];
    const [written, nowWritten] = [authored?.old.get(old.tool_id), authored?.next.get(next.tool_id)];
    const drafts = [
      ...(renames.has(old)
        ? [toolRemoved(old, next)]
        : availabilityChanges(old, next, before.availability, after.availability)),
      ...(old.digest === next.digest ? [] : toolChanges(compared(old), compared(next), exact)),
      ...(written && nowWritten ? nullableEnumChanges(written, nowWritten) : []),
      ...unreadChanges(before.unread.get(old.tool_id), after.unread.get(next.tool_id)),
    ];
    return drafts.length > 0 || old.digest === next.digest ? drafts : [OTHER_CHANGE];
  };
  const changesTo = (old: Tool) =>
    draftsFor(old).map((draft) => ({
      draft: before.availability.isCallable(old) ? draft : asPatch(draft),
      // A break is reported under the old name, which callers use, and the rest under the new one.
      tool: (isBreak(draft) ? old : (renames.get(old) ?? old)).tool_id,
      old,
    }));
  const arrivalOf = (tool: Tool) =>
    [toolAdded(tool, after.availability), ...gainedInstructions(() => [], suspiciousInTool(tool))].map((draft) => ({
      draft,
      tool: tool.tool_id,
    }));
  const successors = new Set(renames.values());
  return [
    ...before.manifest.tools.flatMap(changesTo),
    ...added.filter((tool) => !successors.has(tool)).flatMap(arrivalOf),
  ];
}

const bodyOf = memoize((schema: SchemaObject) => sha256Hex(canonicalJson(schema)));

function traitsOf({ tool_id, description, input_schema }: Tool): Traits {
  const parts = Object.keys(input_schema.properties ?? {});
  return { name: tool_id, text: description, parts, body: bodyOf(input_schema) };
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

/** The waiver of a change, or the stored waivers that together cover all of it. */
function waiversFor(
  { draft, tool, old }: Located,
  waivers: ReadonlyMap<string, AcceptedChange>,
  { unsortedSchema }: DiffManifestsOptions,
): AcceptedChange[] {
  // That a removed tool was renamed is a guess, which a rewording can tip.
  const readings = draft.kind === "tool-renamed" && old ? [draft, toolRemoved(old, undefined)] : [draft];
  const field = draft.kind.startsWith("output-") ? "output_schema" : "input_schema";
  const unsorted = tool && draft.detailInOrderOf && unsortedSchema?.(tool, field);
  if (unsorted) readings.push({ ...draft, detail: draft.detailInOrderOf?.(unsorted) });
  const names = readings.flatMap((each) => [[fingerprintOf(each, tool, old)], legacyFingerprints(each, tool, old)]);
  return names.flatMap((fingerprints) => {
    const matching = fingerprints.flatMap((fingerprint) => waivers.get(fingerprint) ?? []);
    return matching.length === fingerprints.length ? matching : [];
  });
}

function toChange({ draft, tool, old }: Located, waiver?: AcceptedChange, gate?: GatePolicy): Change {
  const { kind, path, message, severity, witness, witness_kind, words, caution, renamed_to, definition, place } = draft;
  const change = {
    tool,
    kind,
    path,
    message,
    severity,
    witness,
    witness_kind,
    words,
    more_values: draft.more_values,
    caution,
  };
  const setting = isBreak(draft) ? getOwn(gate, kind) : "fail";
  const exemption =
    setting === "pass" ? "gate" : !setting && old?.stability === "experimental" ? "experimental" : undefined;
  return withoutUndefined({
    ...change,
    ...{ renamed_to, definition, place },
    fingerprint: waiver?.fingerprint ?? fingerprintOf(draft, tool, old),
    waived: waiver ? "accepted" : exemption,
    reason: waiver?.reason,
  });
}

function worstFirst(a: Change, b: Change): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || compareText(a.tool ?? "", b.tool ?? "");
}

function bumpFor(changes: readonly Change[]): Bump {
  if (changes.some(isBreak)) return "major";
  return changes.some(({ severity }) => severity === "minor") ? "minor" : "patch";
}
