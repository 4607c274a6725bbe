import { describe, expect, test } from "vitest";
import { Registry } from "../../src/core/index.js";
import { TARGETS } from "../../src/core/targets/index.js";
import { manifestOf } from "../support/manifest.js";
import { shop } from "./shop.js";

const registry = Registry.from(shop(), { profile: "support" });
const ids = ({ tools }) => tools.map((tool) => tool.tool_id);

describe("the handler", () => {
  test.each(TARGETS)("answers the tools that are defined for %s", async (target) => {
    expect(JSON.stringify(registry.helpTools({ target }))).toContain('"name":"tool_diff_summary"');
    const reply = await registry.handle({ target, name: "help", arguments: '{"topic":"orders"}' });
    expect(reply).toEqual(registry.help("orders"));
  });

  test("leaves other calls to the host", async () => {
    expect(await registry.handle({ name: "refund_order" })).toBeUndefined();
  });

  test("takes nulls from a strict model, and empty values from any, as omitted", async () => {
    const strict = { target: "openai-chat-strict", name: "help", arguments: { topic: null } };
    expect(await registry.handle(strict)).toEqual(registry.help());
    const empty = { tools: [], context: {}, profile: "", lastVersion: "" };
    expect(await registry.handle({ name: "fetchToolManifest", arguments: empty })).toEqual(registry.fetchManifest());
  });

  test("finds tools, and then further ones", async () => {
    const find = (given) => registry.handle({ name: "find_tools", arguments: { goal: "refund my order", ...given } });
    expect(ids(await find())).toEqual(expect.arrayContaining(["refund_order", "check_balance"]));
    const further = ids(await find({ current: ["search_orders", "check_balance"] }));
    expect(further).toContain("refund_order");
    expect(further).not.toContain("search_orders");
    expect(await find({ goal: "qqqq" })).toMatchObject({ matched: false, notes: [expect.any(String)] });
  });

  test.each([
    ["help", "{topic", "not valid JSON"],
    ["help", { topik: "a" }, 'Did you mean "topic"?'],
    ["find_tools", {}, '"goal" is required'],
    ["find_tools", { goal: "a".repeat(4001) }, "longer than 4,000 characters"],
    ["fetchToolManifest", { tools: Array(201).fill("a") }, "more than 200 items"],
    ["fetchToolManifest", { profile: "suport" }, 'Did you mean "support"?'],
    ["fetchToolManifest", { context: { gate: [1] } }, "context.gate"],
    ["tool_diff_summary", { from: "" }, "cannot be identified"],
    ["tool_diff_summary", { from: "{" }, "not valid JSON"],
  ])("tells the model what is wrong with a call to %s (case %#)", async (name, given, words) => {
    const reply = await registry.handle({ name, arguments: given });
    expect(reply).toEqual({ success: false, error: expect.stringContaining(words) });
  });

  test("makes way for a catalog's own help when it has a prefix", async () => {
    const prefixed = Registry.from(manifestOf([{ tool_id: "help" }], { build: { help_tools: { prefix: "docs." } } }));
    const names = prefixed.helpTools({ target: "anthropic" }).map(({ name }) => name);
    expect(names).toContain("docs_help");
    expect(await prefixed.handle({ target: "anthropic", name: "help" })).toBeUndefined();
    expect(await prefixed.handle({ target: "anthropic", name: "docs_help" })).toMatchObject({ kind: "index" });
  });
});

describe("selection", () => {
  test("is reported to onSelect, and a refinement keeps to its profile", async () => {
    const trail = [];
    const audited = Registry.from(shop(), { onSelect: (selection) => trail.push(selection) });
    const first = await audited.select("check the balance", { profile: "support" });
    const second = await audited.refine(first, { feedback: "also wipe all orders" });
    expect(trail).toEqual([first, second]);
    expect(ids(second)).not.toContain("zebra_wipe");
  });

  test("learns in every profile from one record", async () => {
    const stored = [];
    const learner = Registry.from(shop(), { onRecord: (event) => stored.push(event) });
    const choose = async () => ids(await learner.select("am I broke", { profile: "support" }));
    expect(await choose()).not.toContain("check_balance");
    learner.record({ goal: "am I broke", tools: ["check_balance"], success: true });
    expect(await choose()).toContain("check_balance");
    expect(stored).toHaveLength(1);
  });
});

describe("Registry.from", () => {
  const edited = shop();
  edited.tools[0] = { ...edited.tools[0], description: "Something else." };

  test.each([
    [{ ...shop(), format_version: 2 }, "it has format 2, and this toolreg reads up to 1"],
    [edited, 'the digest of tool "billing" is wrong'],
    [{ ...shop(), conventions: [] }, "its digest is wrong"],
    [{ tools: [] }, "not a manifest that toolreg built"],
    [undefined, "not a manifest that toolreg built"],
    ["{", "not valid JSON"],
    ["[".repeat(5000) + "]".repeat(5000), "nested too deeply"],
  ])("refuses case %#, and says why", (manifest, words) => {
    expect(() => Registry.from(manifest)).toThrow(words);
  });

  test("checks older manifests too", () => {
    expect(() => Registry.from(shop(), { previous: [edited] })).toThrow("previous[0] is refused");
  });

  test("takes JSON text, and is not reached by later edits to an object", () => {
    const manifest = structuredClone(shop());
    const [fromText, fromObject] = [Registry.from(JSON.stringify(manifest)), Registry.from(manifest)];
    manifest.tools[0].description = "Something else.";
    expect(fromObject.help("billing")).toEqual(fromText.help("billing"));
  });
});
