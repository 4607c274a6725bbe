import { getOwn, type Json, jsonEqual } from "./json.js";
import { type Filter, groupOf, isInternal, isReadOnly, type Manifest, type Tool } from "./manifest.js";
import { matchesGlob } from "./text.js";

export interface Filtered {
  /** What a model may see, in the manifest's order. Internal tools are never among them. */
  tools: Tool[];
  /** Tools that were chosen but need one that a hard limit forbids. */
  blocked: { tool_id: string; needs: string }[];
}

/**
 * `tools`, `groups`, `categories`, `tags` and `metadata` each choose tools (none given: all), and dependencies come
 * along. `exclude`, `context`, `read_only` and `enabled: false` are hard limits. Each filter works only on what the
 * one before it let through, so a later one can never widen an earlier one.
 */
export function filterTools(
  manifest: Pick<Manifest, "tools" | "groups">,
  ...filters: (Filter | undefined)[]
): Filtered {
  const given = filters.filter((filter) => filter !== undefined);
  const blocked: Filtered["blocked"] = [];
  let pool = manifest.tools;
  // With no filter, only a disabled tool could leave anything out.
  if (given.length === 0 && pool.some(({ enabled }) => enabled === false)) given.push({});
  for (const filter of given) {
    const lacks = blockedBy(pool, (tool) => isAllowed(tool, filter));
    const chosen = pool.filter((tool) => isAllowed(tool, filter) && isChosen(manifest, tool, filter));
    for (const tool of chosen) {
      const needs = lacks.get(tool.tool_id);
      if (needs !== undefined && !isInternal(tool)) blocked.push({ tool_id: tool.tool_id, needs });
    }
    const roots = chosen.map((tool) => tool.tool_id).filter((id) => !lacks.has(id));
    const kept = withDependencies(roots, new Map(pool.map((tool) => [tool.tool_id, tool])));
    pool = pool.filter((tool) => kept.has(tool.tool_id));
  }
  return { tools: pool.filter((tool) => !isInternal(tool)), blocked };
}

/** The given ids and everything that they depend on, directly or not. */
export function withDependencies(ids: Iterable<string>, byId: ReadonlyMap<string, Tool>): Set<string> {
  const closure = new Set(ids);
  // A Set's iterator also visits what is added on the way, which makes this a queue.
  for (const id of closure) for (const dependency of byId.get(id)?.dependencies ?? []) closure.add(dependency);
  return closure;
}

/** For each tool that is forbidden or needs a forbidden one, the forbidden tool at the end of the chain. */
function blockedBy(pool: readonly Tool[], allowed: (tool: Tool) => boolean): Map<string, string> {
  const causes = new Map(pool.filter((tool) => !allowed(tool)).map((tool) => [tool.tool_id, tool.tool_id]));
  if (causes.size === 0) return causes;
  const dependents = new Map<string, string[]>(pool.map((tool) => [tool.tool_id, []]));
  for (const tool of pool) for (const dependency of tool.dependencies) dependents.get(dependency)?.push(tool.tool_id);
  for (const [id, cause] of causes) {
    for (const dependent of dependents.get(id) ?? []) if (!causes.has(dependent)) causes.set(dependent, cause);
  }
  return causes;
}

function isAllowed(tool: Tool, { exclude, context, read_only, readOnly }: Filter): boolean {
  if (tool.enabled === false || ((read_only || readOnly) && !isReadOnly(tool))) return false;
  if (exclude?.some((glob) => matchesGlob(glob, tool.tool_id))) return false;
  return Object.entries(tool.when ?? {}).every(([key, values]) => {
    const actual = getOwn(context, key);
    // Flags and query strings carry only text, so 3 and "3" are the same gate.
    return actual === undefined || values.some((value) => String(value) === String(actual));
  });
}

function isChosen(manifest: Pick<Manifest, "groups">, tool: Tool, filter: Filter): boolean {
  const { tools, groups, categories, tags, metadata } = filter;
  if (!tools && !groups && !categories && !tags && !metadata) return true;
  return Boolean(
    tools?.some((glob) => matchesGlob(glob, tool.tool_id)) ||
      groups?.some((group) => group === groupOf(manifest, tool)) ||
      categories?.some((category) => category === tool.category) ||
      tags?.some((tag) => tool.tags?.includes(tag)) ||
      (metadata && Object.entries(metadata).every(([key, wanted]) => holds(getOwn(tool.metadata, key), wanted))),
  );
}

/** A list on either side means "any of these". */
function holds(actual: Json | undefined, wanted: Json): boolean {
  if (actual === undefined) return false;
  const same = (a: Json, b: Json) =>
    typeof a === "object" || typeof b === "object" ? jsonEqual(a, b) : String(a) === String(b);
  const members = (value: Json) => (Array.isArray(value) ? value : [value]);
  return members(actual).some((a) => members(wanted).some((b) => same(a, b)));
}
