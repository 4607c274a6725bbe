import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Registry } from "../../src/core/index.js";
import { SINGLE_TOKENS, tokenCeiling } from "../../src/core/runtime/token-ceiling.js";
import { loadCounter } from "../../src/host/tokenizer/count.js";
import { withStoredCounts } from "../../src/pipeline/stored-counts.js";
import { manifestOf } from "../support/manifest.js";
import { listedIds, object, shop, text } from "./shop.js";

const count = await loadCounter();
const tokensOf = (reply) => count(JSON.stringify(reply));

describe("fetchManifest", () => {
  const registry = Registry.from(withStoredCounts(shop(), count), { profile: "support" });

  test("groups the tools by use, core tools first", () => {
    const listing = registry.fetchManifest();
    expect(listing).toMatchObject({ status: "full", version: "1.0.0", digest: shop().digest });
    expect(listing.groups.map(({ name }) => name)).toEqual(["orders", "billing"]);
    expect(listing.groups[0].tools[0]).toMatchObject({ tool_id: "search_orders", required: ["query"], core: true });
  });

  test("filters, bringing dependencies along", () => {
    expect(listedIds(registry.fetchManifest({ tools: "refund_*" }))).toEqual(expect.arrayContaining(["check_balance"]));
    expect(listedIds(registry.fetchManifest({ context: { gate: 2 } }))).not.toContain("billing");
    expect(listedIds(registry.fetchManifest({ context: { gate: "3" } }))).toContain("billing");
  });

  test("says how many tools need one that was excluded", () => {
    const listing = registry.fetchManifest({ exclude: ["check_balance"] });
    expect([listing.blocked, listedIds(listing).includes("refund_order")]).toEqual([1, false]);
    expect(registry.fetchManifest().blocked).toBeUndefined();
  });

  test("refuses a misspelt filter", () => {
    expect(() => registry.fetchManifest({ readonly: true })).toThrow('Did you mean "read');
    expect(() => Registry.from(shop(), { filter: { group: ["sales"] } })).toThrow('Did you mean "groups"?');
    expect(() => Registry.from(shop(), { profile: "suport" })).toThrow('no profile named "suport"');
  });
});

describe("the token budget", () => {
  const descriptions = ["Fetch the weather for a city.", "查询火车票的余票和价格。", "🚀 Ship «x9f_3k» → now!"];
  const tools = Array.from({ length: 300 }, (_, i) => ({
    tool_id: `tool_${i}`,
    description: descriptions[i % 3],
    category: `kind_${i % 7}`,
    dependencies: i % 10 === 0 ? [`tool_${i + 5}`] : [],
    core: i === 299 || undefined,
  }));
  const bare = manifestOf(tools, { profiles: { tight: { max_tokens: 300 } } });
  const counted = Registry.from(withStoredCounts(bare, count));

  test.each([60, 100, 199, 200, 500, 1000, 5000])("of %i bounds the whole reply, counts stored or not", (maxTokens) => {
    for (const registry of [counted, Registry.from(bare)]) {
      const listing = registry.fetchManifest({ maxTokens });
      const ids = listedIds(listing);
      expect(tokensOf(listing)).toBeLessThanOrEqual(maxTokens);
      expect(ids.length + listing.left_out.count).toBe(300);
      const needed = tools.filter(({ tool_id }) => ids.includes(tool_id)).flatMap((tool) => tool.dependencies);
      expect(ids).toEqual(expect.arrayContaining(needed));
    }
  });

  test("is 1,000 by default and mostly used, or else the profile's", () => {
    const listing = counted.fetchManifest();
    expect(tokensOf(listing)).toBeGreaterThan(750);
    expect(tokensOf(listing)).toBeLessThanOrEqual(1000);
    expect(listedIds(listing)[0]).toBe("tool_299");
    expect(Object.keys(listing.left_out.groups)).toHaveLength(7);
    expect(tokensOf(counted.fetchManifest({ profile: "tight" }))).toBeLessThanOrEqual(300);
  });

  test("says when nothing fits", () => {
    expect(counted.fetchManifest({ maxTokens: 5 })).toEqual({ success: false, error: "maxTokens is too small." });
  });

  test("rests on a bound that the tokenizer never exceeds", () => {
    for (const piece of SINGLE_TOKENS) expect([piece, count(piece)]).toEqual([piece, 1]);
    const json = fc.json({ stringUnit: "grapheme" });
    const isBound = (value) => count(value) <= tokenCeiling(value);
    fc.assert(fc.property(fc.oneof(json, fc.string(), fc.string({ unit: "binary" })), isBound), {
      seed: 1,
      numRuns: 500,
    });
  });

  test("also bounds a prompt", () => {
    expect(count(counted.prompt({ mode: "full", maxTokens: 400, count }))).toBeLessThanOrEqual(400);
    expect(count(counted.prompt({ mode: "full", maxTokens: 400 }))).toBeLessThanOrEqual(400);
    expect(count(counted.prompt({ profile: "tight", count }))).toBeLessThanOrEqual(300);
    expect(() => counted.prompt({ maxTokens: 2 })).toThrow("shortest prompt");
  });
});

describe("since an older version", () => {
  const stricter = { input_schema: object({ order_id: text, reason: text }, ["order_id", "reason"]) };
  const added = { tool_id: "track_parcel", description: "Track a parcel.", category: "orders" };
  const next = shop("2.0.0", { billing: null, refund_order: stricter }, [added]);
  const registry = Registry.from(next, { profile: "support", previous: [shop()] });

  test.each(["2.0.0", next.digest])("%s is unchanged", (lastVersion) => {
    const reply = { success: true, status: "unchanged", version: "2.0.0", digest: next.digest };
    expect(registry.fetchManifest({ lastVersion })).toEqual(reply);
  });

  test.each(["1.0.0", "v1", shop().digest])("%s gets only the changes", (lastVersion) => {
    expect(registry.fetchManifest({ lastVersion })).toMatchObject({
      status: "changes",
      removed: ["billing"],
      changed: [{ tool_id: "refund_order", required: ["order_id", "reason"] }],
      added: [{ tool_id: "track_parcel" }],
    });
  });

  test("under a tight budget, new tools come before reworded ones", () => {
    const build = (version, description, more = []) => {
      const tools = Array.from({ length: 40 }, (_, i) => ({ tool_id: `tool_${i}`, description }));
      return withStoredCounts(manifestOf([...tools, ...more], { version }), count);
    };
    const reworded = Registry.from(build("1.1.0", "New words.", [added]), { previous: [build("1.0.0", "Old words.")] });
    const listing = reworded.fetchManifest({ lastVersion: "1.0.0", maxTokens: 300 });
    expect(listing.added).toMatchObject([{ tool_id: "track_parcel" }]);
    expect(listing.changed.length + listing.left_out.groups.changed).toBe(40);
    expect(tokensOf(listing)).toBeLessThanOrEqual(300);
  });

  test("changes outside the caller's filter are none", () => {
    expect(registry.fetchManifest({ lastVersion: "1.0.0", read_only: true }).status).toBe("unchanged");
  });

  test("a version that is unknown, or stands for two builds, gets the full list", () => {
    const flagged = { status: "full", unknown_version: true };
    expect(registry.fetchManifest({ lastVersion: "0.9.0" })).toMatchObject(flagged);
    const amended = Registry.from(next, { previous: [shop("2.0.0")] });
    expect(amended.fetchManifest({ lastVersion: "2.0.0" })).toMatchObject(flagged);
  });

  test("the re-brief says what to do differently", () => {
    const brief = registry.diffSummary(shop());
    expect(brief).toMatchObject({ success: true, from: "1.0.0", to: "2.0.0", bump: "major" });
    for (const word of ["billing", "reason", "track_parcel"]) expect(brief.summary).toContain(word);
    expect(registry.diffSummary("1.0.0")).toEqual(brief);
    expect(registry.diffSummary("7.0.0")).toEqual({
      success: false,
      error: expect.stringContaining("2.0.0 and 1.0.0"),
    });
  });
});
