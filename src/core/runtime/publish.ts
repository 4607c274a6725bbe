import {
  type Group,
  groupOf,
  jsonEqual,
  type Manifest,
  mapValues,
  memoize,
  type Profile,
  sealManifest,
  sealTool,
  type Tool,
  withoutUndefined,
} from "../model/index.js";
import { withoutStaleCounts } from "./entry.js";
import type { Scope } from "./scope.js";

/** A valid manifest of what is in scope, to hand to another process. With nothing hidden, it is the built one. */
export function manifestForHosts(scope: Scope): Manifest {
  if (scope.hidden.size === 0) return scope.manifest;
  // A profile's globs may name hidden tools, so it is written out as the list of its members.
  const profiles = mapValues(scope.manifest.profiles, ({ max_tokens }, profile): Profile => {
    const tools = scope.narrowedBy({ profile }).tools.map((tool) => tool.tool_id);
    return withoutUndefined({ tools, max_tokens });
  });
  const tools = scope.tools.map((tool) => scrubbed(scope, tool));
  const manifest = sealManifest({ ...headerOf(scope), profiles }, tools, scope.manifest.version);
  return withoutStaleCounts(manifest, scope.manifest);
}

/** The same without what only concerns hosts. Two of these differ only where a model could tell. */
export const manifestForModels = memoize((scope: Scope): Manifest => {
  const tools = scope.tools.map((tool) => scrubbed(scope, tool, { binding: undefined, metadata: undefined }));
  return sealManifest({ ...headerOf(scope), profiles: {} }, tools, scope.manifest.version);
});

function scrubbed(scope: Scope, tool: Tool, edits: Partial<Tool> = {}): Tool {
  const links = { dependencies: scope.dependenciesOf(tool), related: scope.pagesAmong(tool.related) };
  const edited = withoutUndefined({ ...scope.maskedTool(tool), ...links, ...edits });
  return jsonEqual(edited, tool) ? tool : sealTool(edited);
}

function headerOf(scope: Scope): Manifest {
  const { maskedManifest: manifest, tools, topics } = scope;
  const usedGroups = new Set(tools.map((tool) => groupOf(manifest, tool)));
  const usedCategories = new Set(tools.map((tool) => tool.category));
  const groups = Object.entries(manifest.groups).flatMap(([id, group]): [string, Group][] => {
    const { name, sort_order, system_prompt_inactive } = group;
    const categories = group.categories?.filter((category) => usedCategories.has(category));
    if (usedGroups.has(id)) return [[id, withoutUndefined({ ...group, categories })]];
    // Its inactive prompt is written for just this case.
    return system_prompt_inactive ? [[id, withoutUndefined({ name, sort_order, system_prompt_inactive })]] : [];
  });
  return {
    ...manifest,
    groups: Object.fromEntries(groups),
    categories: Object.fromEntries(Object.entries(manifest.categories).filter(([id]) => usedCategories.has(id))),
    topics: mapValues(Object.fromEntries(topics), (topic) =>
      withoutUndefined({ ...topic, related: scope.pagesAmong(topic.related) }),
    ),
  };
}
