import type { CountJson, CountTokens, Manifest } from "../core/model/index.js";
import { plainDefinition } from "../core/model/index.js";
import { entryOf } from "../core/runtime/index.js";

/** Stores the counts with which the runtime keeps to token budgets. `count` must be o200k_base. No digest changes. */
export function withStoredCounts(
  manifest: Manifest,
  count: CountTokens,
  countJson: CountJson = (value) => count(JSON.stringify(value)),
): Manifest {
  const tools = manifest.tools.map((tool) => {
    const definition = countJson(plainDefinition(tool));
    return { ...tool, tokens: { definition, listing: count(JSON.stringify(entryOf(manifest, tool))) } };
  });
  return { ...manifest, tools };
}
