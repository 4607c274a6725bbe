import { expect, test } from "vitest";
import { median } from "../../bench/support.mjs";
import { estimateErrors } from "../../bench/token-estimate.mjs";

const errors = await estimateErrors();
const medianOf = (trial) => median(trial.map(({ whole }) => whole));

test.each([
  ["openai", 0.03],
  ["anthropic", 0.1],
  ["gemini", 0.2],
])("on requests held out of the fit, the median error for %s is at most %d", (provider, most) => {
  const { heldOut, larger, shipped } = errors[provider];
  expect(heldOut.length).toBeGreaterThan(30);
  expect(medianOf(heldOut)).toBeLessThanOrEqual(most);
  expect(medianOf(larger)).toBeLessThanOrEqual(2 * most);
  // The held-out score stands for the shipped constants only if those are about as good as a fresh fit.
  expect(medianOf(shipped)).toBeLessThanOrEqual(1.25 * medianOf(heldOut));
});
