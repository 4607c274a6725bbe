import { diffManifests, summariseDiff } from "../diff/index.js";
import type { Bump, Manifest } from "../model/index.js";
import { cachedByPair, helpPrefix, listWords } from "../model/index.js";
import type { Failure } from "./listing.js";
import { manifestForModels } from "./publish.js";
import type { Scope } from "./scope.js";
import type { Versions } from "./versions.js";

export type DiffSummary = { success: true; from: string; to: string; bump: Bump; summary: string } | Failure;

/** Comparing schemas is the slowest thing that a caller can ask for, and a server is asked for the same pair often. */
const summarise = cachedByPair((before: Manifest, after: Manifest) => {
  const report = diffManifests(before, after);
  return { bump: report.bump, summary: summariseDiff(report) };
});

export function summariseChanges(versions: Versions, from: Manifest, to: Manifest): DiffSummary {
  // A model that had a tool which is hidden now must learn that it is gone. No other comparison names that tool.
  const before = to === versions.current.manifest ? versions.offered(from) : versions.stillVisible(from);
  const changes = summarise(manifestForModels(before), manifestForModels(versions.stillVisible(to)));
  return { success: true, from: from.version, to: to.version, ...changes };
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
