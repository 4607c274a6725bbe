import { type CompressedTool, compressTools } from "../compress/index.js";
import type { Diagnostic, Level, Manifest, Tool } from "../model/index.js";
import { compactCopy, type JsonObject, withoutUndefined } from "../model/index.js";
import { adaptSchema } from "./adapt/index.js";
import { adaptTool, asDeferred } from "./adapt-tool.js";
import { renamedKeys } from "./keys.js";
import { isBuiltIn, targetNamed } from "./providers/index.js";
import { allowanceTracker, sizeObstacle, strictObstacle } from "./strict.js";
import type { AdaptedTool, StrictMode, Target } from "./target.js";
import { BundleWarnings } from "./warnings.js";

export interface Bundle {
  target: string;
  level: Level;
  manifest_version: string;
  manifest_digest: string;
  /** For the system prompt. */
  instructions: string;
  /** Exactly the value that the provider's request takes. It shares objects with the manifest: copy before changing. */
  tools: JsonObject[];
  /** By wire name, for a host that cannot call `resolveCall`. Absent when nothing was renamed. */
  renamed?: Record<string, Renaming>;
}

export interface Renaming {
  tool_id: string;
  /** From wire key to parameter name. */
  parameters?: Record<string, string>;
}

export interface BundleSettings {
  target: string;
  level: Level;
  available?: readonly Target[];
  /** Whether a tool that is not core is deferred. By default the catalog's `build.defer_loading` decides. */
  defers?(tool: Tool): boolean;
  /** False leaves repeated descriptions in their tools. */
  share?: boolean;
  /** The runtime's own tools. They come first, as written, and never use up the allowance of strict tools. */
  ownTools?: Manifest;
}

/** `tools` is a subset of the manifest's. */
export function makeBundle(
  manifest: Manifest,
  tools: readonly Tool[],
  settings: BundleSettings,
): { bundle: Bundle; diagnostics: Diagnostic[]; adapted: AdaptedTool[] } {
  const { target: targetName, level, available, share, ownTools } = settings;
  const { defers = () => manifest.build?.defer_loading === true } = settings;
  const target = targetNamed(targetName, available);
  const warnings = new BundleWarnings(targetName);
  const compression = compressTools(manifest, tools, level, share);
  const adapted = [
    ...(ownTools?.tools.map((tool) => adaptTool(ownTools, target, { ...tool, tool }, false, warnings)) ?? []),
    ...adaptTools(manifest, target, compression.tools, warnings).map((one) =>
      target.searchTool && !one.tool.core && defers(one.tool) ? asDeferred(manifest, target, one) : one,
    ),
  ];
  const search = adapted.some((tool) => tool.deferred) ? [{ ...target.searchTool } as JsonObject] : [];
  const items = [...itemsOf(target, adapted), ...search];
  warnings.checkCount(target, adapted.length);
  warnings.checkDescriptions(target, adapted);
  const bundle = assemble(manifest, settings, compression.instructions, items, renamings(target, adapted));
  return { bundle, diagnostics: warnings.diagnostics, adapted };
}

export function adaptTools(
  manifest: Manifest,
  target: Target,
  tools: readonly CompressedTool[],
  warnings: BundleWarnings,
) {
  const strict = target.strict && chooseStrict(target.strict, tools, warnings);
  return tools.map((one) => adaptTool(manifest, target, one, strict?.has(one.tool) ?? false, warnings));
}

export function itemsOf(target: Target, adapted: readonly AdaptedTool[]): JsonObject[] {
  const given = isBuiltIn(target) ? adapted : adapted.map(withOwnSchemas);
  const entries = given.map((tool) => withoutUndefined(target.entry(tool)));
  return (target.wrap?.(entries, given) ?? entries) as JsonObject[];
}

/** A plug-in may change what it is given, and the manifest, other bundles and the cache share these objects. */
function withOwnSchemas(tool: AdaptedTool): AdaptedTool {
  const { schema, outputSchema, examples } = tool;
  return { ...tool, ...compactCopy({ schema, outputSchema, examples }) };
}

export function assemble<Tools>(
  manifest: Manifest,
  { target, level }: BundleSettings,
  notes: string,
  tools: Tools,
  renamed: readonly [string, Renaming][],
): Omit<Bundle, "tools"> & { tools: Tools } {
  return {
    target,
    level,
    manifest_version: manifest.version,
    manifest_digest: manifest.digest,
    instructions: [manifest.conventions.join("\n"), notes].filter(Boolean).join("\n\n"),
    tools,
    ...(renamed.length > 0 && { renamed: Object.fromEntries(renamed) }),
  };
}

/** Where a request has room for only some strict tools, the core ones come first. */
function chooseStrict(mode: StrictMode, tools: readonly CompressedTool[], warnings: BundleWarnings): Set<Tool> {
  const chosen = new Set<Tool>();
  const crowdedOut: Tool[] = [];
  const fits = mode.perRequest && allowanceTracker(mode.perRequest);
  for (const { tool, input_schema } of tools.toSorted((a, b) => Number(!a.tool.core) - Number(!b.tool.core))) {
    const obstacle = strictObstacle(mode, tool.input_schema) ?? sizeObstacle(mode, input_schema);
    if (obstacle) warnings.nonStrict(tool, obstacle);
    else if (fits && !fits(adaptSchema(mode.dialect, input_schema).schema)) crowdedOut.push(tool);
    else chosen.add(tool);
  }
  if (mode.perRequest && crowdedOut.length > 0) warnings.overAllowance(crowdedOut, mode.perRequest);
  return chosen;
}

export function renamings(target: Target, adapted: readonly AdaptedTool[]): [wireName: string, Renaming][] {
  const renamed: [string, Renaming][] = [];
  for (const { tool, name } of adapted) {
    const keys = target.keys ? [...renamedKeys(target.keys, tool.input_schema)] : [];
    if (name === tool.tool_id && keys.length === 0) continue;
    const parameters = Object.fromEntries(keys.map(([key, wireKey]) => [wireKey, key]));
    renamed.push([name, { tool_id: tool.tool_id, ...(keys.length > 0 && { parameters }) }]);
  }
  return renamed;
}
