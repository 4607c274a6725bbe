import { summaryOf } from "../core/compress/index.js";
import type { CountJson, CountTokens, Manifest, Tool } from "../core/model/index.js";
import { cachedForEach, jsonDigest, plainDefinition, Slice } from "../core/model/index.js";
import { entryOf } from "../core/runtime/index.js";

/** Stores the counts with which the runtime keeps to token budgets. `count` must be o200k_base. No digest changes. */
export function withStoredCounts(
  manifest: Manifest,
  count: CountTokens,
  countJson: CountJson = (value) => count(JSON.stringify(value)),
): Manifest {
  // Summaries are settled once for a list of tools, so they are asked of the list that the later phases get.
  const counted = { ...manifest, tools: manifest.tools.map((tool) => ({ ...tool })) };
  const slices = Slice.of(counted.tools, (some) => [
    some.map((tool) => [tool.digest, jsonDigest(tool.input_schema), summaryOf(counted, tool)]),
  ]);
  const countsOf = (tool: Tool) => ({
    definition: countJson(plainDefinition(tool)),
    listing: count(JSON.stringify(entryOf(counted, tool))),
  });
  const counts = cachedForEach(slices, "stored counts", (some) => some.map(countsOf)).flat();
  for (const [at, tool] of counted.tools.entries()) tool.tokens = counts[at];
  return counted;
}
