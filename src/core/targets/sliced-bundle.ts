import { compressInSlices } from "../compress/index.js";
import type { Diagnostic, JsonObject, Manifest, Tool } from "../model/index.js";
import { cachedForEach, mapSlices, Slice } from "../model/index.js";
import { adaptTools, assemble, type Bundle, type BundleSettings, itemsOf, makeBundle, renamings } from "./bundle.js";
import { isBuiltIn, targetNamed } from "./providers/index.js";
import type { Target } from "./target.js";
import { BundleWarnings } from "./warnings.js";

/** A bundle whose `tools` are the items of all its slices. */
export type SlicedBundle = Omit<Bundle, "tools"> & { tools: Slice<JsonObject[]>[] };

/** `makeBundle` for a build, which makes a slice of tools only if the cache lacks something about it. */
export function makeSlicedBundle(
  manifest: Manifest,
  tools: readonly Tool[],
  settings: Pick<BundleSettings, "target" | "level" | "available">,
): { bundle: SlicedBundle; diagnostics: Diagnostic[] } {
  const target = targetNamed(settings.target, settings.available);
  if (!sendsEachAlone(manifest, target)) {
    const { bundle, diagnostics } = makeBundle(manifest, tools, settings);
    return { bundle: inOneSlice(bundle), diagnostics };
  }
  const { slices, instructions } = compressInSlices(manifest, tools, settings.level);
  const parts = mapSlices(slices, target.name, (some) => {
    const warnings = new BundleWarnings(target.name);
    const adapted = adaptTools(manifest, target, some, warnings);
    warnings.checkDescriptions(target, adapted);
    const remarks = { renamed: renamings(target, adapted), diagnostics: warnings.diagnostics };
    return { items: itemsOf(target, adapted), remarks };
  });
  const items = mapSlices(parts, "items", (part) => part.items);
  const remarks = cachedForEach(parts, "remarks", (part) => part.remarks);
  const warnings = new BundleWarnings(target.name);
  warnings.checkCount(target, tools.length);
  const renamed = remarks.flatMap((some) => some.renamed);
  return {
    bundle: assemble(manifest, settings, instructions, items, renamed),
    diagnostics: [warnings, ...remarks].flatMap(({ diagnostics }) => diagnostics),
  };
}

export function inOneSlice(bundle: Bundle): SlicedBundle {
  return { ...bundle, tools: bundle.tools.length > 0 ? [Slice.given(bundle.tools)] : [] };
}

/** Whether each tool is one item, which no other tool bears on. Of a plug-in's target, that cannot be known. */
function sendsEachAlone(manifest: Manifest, target: Target): boolean {
  if (!isBuiltIn(target) || target.strict?.perRequest) return false;
  // A target that can defer wraps only its deferred tools.
  return target.searchTool ? !manifest.build?.defer_loading : !target.wrap;
}
