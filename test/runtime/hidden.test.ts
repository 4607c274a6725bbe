import { describe, expect, test } from "vitest";
import { Registry } from "../../src/core/index.js";
import { LEVELS, PROMPT_MODES } from "../../src/core/model/outputs.js";
import { TARGETS } from "../../src/core/targets/index.js";
import { manifestOf } from "../support/manifest.js";
import { object, SECRET, shop, text } from "./shop.js";

const HIDDEN = ["zebra_ledger", "zebra_old", "zebra_needy", "zebra_wipe"];
const NAMES = [...HIDDEN, "zebra", "zebra_wip", "zebra_admin", "zebra_staff", "tool:zebra_wipe", "wipe all orders"];
const reworked = Object.fromEntries(HIDDEN.map((id) => [id, { input_schema: object({ zebra: text }, ["zebra"]) }]));
const older = shop("0.9.0", reworked, [{ tool_id: "zebra_gone", internal: true }]);

/** Everything that the registry says when it is asked about the hidden tools in each way. */
async function everyAnswer(registry) {
  const pages = ["", "orders", "sales", "refunds", ...registry.toolIds, ...NAMES].map((topic) => registry.help(topic));
  const filters = [{}, { tools: HIDDEN }, { profile: "staff" }, { groups: ["zebra_staff"] }, { maxTokens: 210 }];
  const selection = await registry.select("wipe and export the orders of a customer, and refund them", {
    maxTools: 20,
  });
  const further = await registry.suggest("wipe orders", { current: ["search_orders"], trace: ["refund_order"] });
  const asked = await registry.suggest("orders", { requested: HIDDEN });
  const kept = await registry.refine(selection, { keep: HIDDEN });
  // These two quote the names that they were given, which tells the caller nothing.
  const unquoted = ({ tools, notes }) => JSON.stringify([tools, notes]).replace(/(requested|is named) \\"\w+/g, "");
  return {
    pages,
    listings: filters.flatMap((filter) =>
      [{}, { lastVersion: "0.9.0" }].map((last) => registry.fetchManifest({ ...filter, ...last })),
    ),
    diffs: [registry.diffSummary(older), registry.diffSummary("1.0.0", "0.9.0"), registry.diffSummary("5")],
    prompts: PROMPT_MODES.map((mode) => registry.prompt({ mode })),
    bundles: TARGETS.flatMap((target) => LEVELS.map((level) => registry.bundle({ target, level, tools: ["*"] }))),
    selections: [
      selection,
      further,
      unquoted(asked),
      unquoted(kept),
      (await registry.select("wipe", { profile: "staff" })).tools,
    ],
    found: await registry.handle({ name: "find_tools", arguments: { goal: "wipe all orders" } }),
    capabilities: [registry.byCapability(), registry.byCapability({ actions: "wipe" })],
    refusals: ["zebro_wipe", "zebro_ledger", "other"].map((name) => registry.resolveCall({ target: "mcp", name })),
    manifests: [registry.manifest(), registry.manifest("0.9.0")],
  };
}

describe.each([
  ["a profile", { profile: "support" }],
  ["a filter", { filter: { categories: ["orders", "billing"] } }],
])("under %s", (_, bounds) => {
  const history = [{ goal: "wipe orders", tools: ["search_orders", ...HIDDEN] }];
  const registry = Registry.from(shop(), { ...bounds, previous: [older], history });

  test("no answer names a hidden tool", async () => {
    for (const [way, answer] of Object.entries(await everyAnswer(registry))) {
      expect(JSON.stringify(answer), way).not.toMatch(SECRET);
    }
  });

  test.each(HIDDEN)("a call to %s is refused like one to a tool that never was", (name) => {
    const refusal = (name) => JSON.stringify(registry.resolveCall({ target: "anthropic", name })).replace(name, "");
    expect(refusal(name)).toBe(refusal("never_was"));
    expect(refusal(name)).toContain("unknown-tool");
  });

  test("a change to hidden tools is no change", () => {
    expect(registry.fetchManifest({ lastVersion: "0.9.0" }).status).toBe("unchanged");
    expect(registry.diffSummary(older).bump).toBe("none");
  });

  test("a topic loses only the passages that name one", () => {
    expect(registry.help("refunds").content).toBe("Find the order first. \nRefund it once.");
  });

  test("a tool made at run time cannot bring one into view", () => {
    const add = (fields) => registry.with({ tools: [{ tool_id: "mine", category: "orders", ...fields }] });
    expect(() => add({ dependencies: ["zebra_wipe"] })).toThrow("which is no tool");
    expect(JSON.stringify(add({ related: HIDDEN }).help("mine"))).not.toMatch(SECRET);
  });

  test("the manifest for another process is valid, and its profiles still work", () => {
    const remote = Registry.from(registry.manifest(), { profile: "staff" });
    expect(remote.toolIds).toEqual(["check_balance"]);
    expect(registry.fetchManifest({ lastVersion: remote.digest }).status).toBe("unchanged");
  });
});

test("without bounds, the same questions do find the tool that only they hid", async () => {
  const answers = await everyAnswer(Registry.from(shop(), { previous: [older] }));
  for (const [way, answer] of Object.entries(answers)) {
    expect(JSON.stringify(answer), way).toContain("zebra_wipe");
    expect(JSON.stringify(answer), way).not.toMatch(/zebra_(ledger|old|needy|gone)/);
  }
});

test("a tool that was offered and is now hidden is reported as gone, and its past is withheld", () => {
  const [first, second] = [shop("1.0.0"), shop("1.1.0", { billing: { description: "Send an invoice." } })];
  const registry = Registry.from(shop("2.0.0", { billing: { internal: true } }), { previous: [first, second] });
  expect(registry.fetchManifest({ lastVersion: "1.0.0" }).removed).toEqual(["billing"]);
  expect(registry.diffSummary("1.0.0").summary).toContain("billing: The tool was removed.");
  expect(registry.diffSummary("1.0.0", "1.1.0").bump).toBe("none");
  expect(JSON.stringify(registry.manifest("1.0.0"))).not.toContain("invoice");
});

test.each([
  ["You can search for it.", "You can search for it."],
  ["Be brief. Use `search` first.", "Be brief."],
  ["Be brief. Then search(query).", "Be brief."],
  ["先调用get_key再继续。请简短。", "请简短。"],
  ["1. Look.\n2. Call get_key.\n3. Leave.", "1. Look.\n3. Leave."],
  ["Use get_key_id.", "Use get_key_id."],
])("in a topic, %j becomes %j", (content, shown) => {
  const tools = ["search", "get_key"].map((tool_id) => ({ tool_id, internal: true }));
  expect(Registry.from(manifestOf(tools, { topics: { tips: { content } } })).help("tips").content).toBe(shown);
});
