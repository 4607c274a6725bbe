import { type CompressedTool, compressTools } from "../compress/index.js";
import type { Diagnostic, Level, Manifest, Tool } from "../model/index.js";
import { type JsonObject, setOwn, withoutUndefined } from "../model/index.js";
import { adaptSchema } from "./adapt/index.js";
import { adaptTool, asDeferred } from "./adapt-tool.js";
import { renamedKeys } from "./keys.js";
import { targetNamed } from "./providers/index.js";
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
  const strict = target.strict && chooseStrict(target.strict, compression.tools, warnings);
  const adapted = [
    ...(ownTools?.tools.map((tool) => adaptTool(ownTools, target, { ...tool, tool }, false, warnings)) ?? []),
    ...compression.tools.map((one) => {
      const loaded = adaptTool(manifest, target, one, strict?.has(one.tool) ?? false, warnings);
      return target.searchTool && !one.tool.core && defers(one.tool) ? asDeferred(manifest, target, loaded) : loaded;
    }),
  ];

  const entries = adapted.map((tool) => withoutUndefined(target.entry(tool)));
  const search = adapted.some((tool) => tool.deferred) ? [{ ...target.searchTool }] : [];
  warnings.checkRequest(target, adapted);
  const renamed = renamings(target, adapted);
  const bundle: Bundle = {
    target: targetName,
    level,
    manifest_version: manifest.version,
    manifest_digest: manifest.digest,
    instructions: [manifest.conventions.join("\n"), compression.instructions].filter(Boolean).join("\n\n"),
    tools: [...(target.wrap?.(entries, adapted) ?? entries), ...search] as JsonObject[],
    ...(Object.keys(renamed).length > 0 && { renamed }),
  };
  return { bundle, diagnostics: warnings.diagnostics, adapted };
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

function renamings(target: Target, adapted: readonly AdaptedTool[]): Record<string, Renaming> {
  const renamed: Record<string, Renaming> = {};
  for (const { tool, name } of adapted) {
    const keys = target.keys ? [...renamedKeys(target.keys, tool.input_schema)] : [];
    if (name === tool.tool_id && keys.length === 0) continue;
    const parameters = Object.fromEntries(keys.map(([key, wireKey]) => [wireKey, key]));
    setOwn(renamed, name, { tool_id: tool.tool_id, ...(keys.length > 0 && { parameters }) });
  }
  return renamed;
}
