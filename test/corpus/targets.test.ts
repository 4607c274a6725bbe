import { expect, test } from "vitest";
import { TARGETS } from "../../src/core/targets/index.js";
import { bundlesAtEveryLevel, corpusManifests } from "../targets/corpus.js";
import { failedRoundTrips, sampleCalls } from "../targets/round-trip.js";
import { brokenRules } from "../targets/rules.js";

const built = await corpusManifests();
const tools = built.flatMap(({ manifest }) => manifest.tools);
const calls = new Map(tools.map((tool) => [tool, sampleCalls(tool.input_schema)]));

test("calls are sampled for nearly every tool", () => {
  expect(tools.length).toBeGreaterThan(5000);
  expect(tools.filter((tool) => calls.get(tool).length === 0).length).toBeLessThan(0.01 * tools.length);
});

test.each(TARGETS)("every %s bundle obeys the provider's rules, and sampled calls come back whole", (target) => {
  for (const { file, manifest } of built) {
    for (const bundle of bundlesAtEveryLevel(manifest, target)) {
      const faults = [...brokenRules(bundle), ...failedRoundTrips(manifest, bundle, (tool) => calls.get(tool))];
      expect.soft(faults, `${file} at ${bundle.level}`).toEqual([]);
    }
  }
});
