import type { Change, FailOn } from "../core/diff/index.js";
import {
  type AcceptedChange,
  type Diagnostic,
  didYouMean,
  isRecord,
  looseName,
  ToolregError,
} from "../core/model/index.js";
import type { CommonOptions, SourceLines } from "../pipeline/index.js";
import type { DataEdit } from "../sources/index.js";
import { diff } from "./diff.js";
import { editCatalog } from "./edit-catalog.js";

export interface AcceptOptions extends CommonOptions {
  /** Why the changes are intended. Needed unless the call only prunes. */
  reason?: string;
  /** Accept the changes with these fingerprints, instead of all that fail. */
  only?: string[];
  /** Remove the waivers that match no change. */
  prune?: boolean;
  /** The gate whose failures are accepted. Default: `breaking`. */
  failOn?: FailOn;
  exact?: boolean;
}

export interface AcceptResult {
  /** Both sides could be read. */
  ok: boolean;
  diagnostics: Diagnostic[];
  accepted: Change[];
  pruned: AcceptedChange[];
  /** The absolute path of the catalog, if it was changed. */
  path?: string;
}

export async function accept(
  old: string | undefined,
  catalog: string | undefined,
  options: AcceptOptions,
): Promise<AcceptResult & SourceLines> {
  const { only, prune, failOn = "breaking" } = options;
  const reason = options.reason?.trim();
  if (old === undefined) {
    throw new ToolregError("Name the old side that the gate compares with.", "Run `toolreg accept git:origin/main`.");
  }
  if (!reason && (!prune || only)) {
    throw new ToolregError("A waiver needs a reason.", 'Add --reason "why this change is intended".');
  }
  const { report, failing, diagnostics, sourceLine, catalogPath } = await diff(old, catalog, { ...options, failOn });
  if (!report) return { ok: false, diagnostics, sourceLine, accepted: [], pruned: [] };
  if (catalogPath === undefined) throw notACatalog();

  const accepted = !reason ? [] : only ? chosen(report.changes, only) : failing;
  const pruned = prune ? report.unused_waivers : [];
  const outcome = { ok: true, diagnostics, sourceLine, accepted, pruned };
  if (accepted.length + pruned.length === 0) return outcome;
  const waivers = accepted.map(({ fingerprint }) => ({ fingerprint, reason: reason ?? "" }));
  await editCatalog(catalogPath, (documents) => waiverEdits(documents, waivers, pruned));
  return { ...outcome, path: catalogPath };
}

function notACatalog(): ToolregError {
  return new ToolregError(
    "Waivers are kept in a catalog file, and the new side is none.",
    "Run `toolreg init`, and list the tools' files under `sources`.",
  );
}

function chosen(changes: readonly Change[], fingerprints: readonly string[]): Change[] {
  const byFingerprint = new Map(changes.map((change) => [change.fingerprint, change]));
  return [...new Set(fingerprints)].flatMap((fingerprint) => {
    const change = byFingerprint.get(fingerprint);
    if (change) return change.waived === "accepted" ? [] : change;
    const fix = didYouMean(fingerprint, byFingerprint.keys()) ?? "Copy it from `toolreg diff` with the same old side.";
    throw new ToolregError(`No change has the fingerprint ${fingerprint}.`, fix);
  });
}

/** The key may have another spelling, hold a lone waiver, or stand in several documents of one file. */
function waiverEdits(documents: unknown[], added: Required<AcceptedChange>[], spent: AcceptedChange[]): DataEdit[] {
  const [first] = documents;
  if (!isRecord(first) || "openapi" in first || "swagger" in first) throw notACatalog();
  const sections = documents.flatMap((root, document) =>
    Object.entries(isRecord(root) ? root : {})
      .filter(([key]) => looseName(key) === "acceptedchanges")
      .map(([key, written]) => ({ document, key, written })),
  );
  const [home = { document: 0, key: "accepted_changes", written: null }] = sections;
  const isSpent = (entry: unknown) =>
    spent.some(({ fingerprint }) => fingerprint === String(isRecord(entry) ? entry.fingerprint : entry));
  const toLists = sections
    .filter(({ written }) => written !== null && !Array.isArray(written))
    .map(({ document, key, written }) => ({ document, path: [key], value: [written] }) as DataEdit);
  const additions = added.map((append): DataEdit => ({ document: home.document, path: [home.key], append }));
  const removals = sections.flatMap(({ document, key, written }) =>
    [written]
      .flat()
      .flatMap((entry, index): DataEdit[] => (isSpent(entry) ? [{ document, path: [key, index], remove: true }] : [])),
  );
  return [...toLists, ...additions, ...removals.reverse()];
}
