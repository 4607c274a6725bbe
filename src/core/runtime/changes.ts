import { diffManifests, summariseDiff } from "../diff/index.js";
import type { Bump, Manifest } from "../model/index.js";
import { helpPrefix, listWords } from "../model/index.js";
import type { Failure } from "./listing.js";
import { manifestForModels } from "./publish.js";
import type { Scope } from "./scope.js";
import type { Versions } from "./versions.js";

export type DiffSummary = { success: true; from: string; to: string; bump: Bump; summary: string } | Failure;

/** Comparing schemas is the dearest thing that a caller can ask for, and a server is asked the same again and again. */
const summaries = new WeakMap<Manifest, WeakMap<Manifest, DiffSummary>>();

export function summariseChanges(versions: Versions, from: Manifest, to: Manifest): DiffSummary {
  const key = manifestForModels(versions.offered(from));
  const known = summaries.get(key) ?? new WeakMap<Manifest, DiffSummary>();
  const summary = known.get(to) ?? compare(versions, from, to);
  summaries.set(key, known.set(to, summary));
  return { ...summary };
}

function compare(versions: Versions, from: Manifest, to: Manifest): DiffSummary {
  // A model that had a tool which is hidden now must learn that it is gone. No other comparison names that tool.
  const before = to === versions.current.manifest ? versions.offered(from) : versions.stillVisible(from);
  const report = diffManifests(manifestForModels(before), manifestForModels(versions.stillVisible(to)));
  return { success: true, from: from.version, to: to.version, bump: report.bump, summary: summariseDiff(report) };
}

export function unknownVersion({ manifests, current }: Versions): Failure {
  const known = listWords([...new Set(manifests.map(({ version }) => version))], 10);
  const advice = `Call ${helpPrefix(current.manifest)}fetchToolManifest for the current tools.`;
  return { success: false, error: `That version cannot be identified. Known: ${known}. ${advice}` };
}

/** Tells whether a tool that both scopes have looks different to a model. */
export function changedBetween(before: Scope, now: Scope): (id: string) => boolean {
  const digests = (scope: Scope) => new Map(manifestForModels(scope).tools.map((tool) => [tool.tool_id, tool.digest]));
  const [old, next] = [digests(before), digests(now)];
  return (id) => old.get(id) !== next.get(id);
}
