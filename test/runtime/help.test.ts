import { describe, expect, test } from "vitest";
import { Registry } from "../../src/core/index.js";
import { project } from "../support/cli.js";
import { manifestOf } from "../support/manifest.js";
import { shop } from "./shop.js";

const registry = Registry.from(shop(), { profile: "support" });

describe("help", () => {
  test("gives the index by category", () => {
    expect(registry.help()).toEqual({
      success: true,
      kind: "index",
      name: "shop",
      version: "1.0.0",
      categories: [
        { topic: "orders", name: "Order desk", tools: ["refund_order", "search_orders"] },
        { topic: "category:billing", tools: ["billing", "check_balance"] },
      ],
      groups: ["sales"],
      topics: [{ topic: "refunds", summary: "How refunds work" }],
    });
  });

  test("gives a tool's full docs", () => {
    expect(registry.help("search_orders")).toMatchObject({
      usage: "When the order's number is not known.",
      parameters: { properties: { limit: { maximum: 50 } }, required: ["query"] },
      sample_call: { query: "lamp" },
      returns: { type: "json", example: "Two orders" },
      related: ["refund_order", "refunds"],
    });
  });

  test("makes up a sample call that is valid, and looks through an internal dependency", () => {
    const page = registry.help("refund_order");
    expect(page).toMatchObject({ dependencies: ["check_balance"], topics: ["refunds"] });
    expect(registry.resolveCall({ target: "mcp", name: "refund_order", arguments: page.sample_call }).ok).toBe(true);
    expect(JSON.stringify(page)).not.toContain("shop.refunds");
  });

  test("lists a category or a group, by id or display name", () => {
    expect(registry.help("Order Desk").tools.map((tool) => tool.tool_id)).toEqual(["refund_order", "search_orders"]);
    expect(registry.help("sales")).toMatchObject({ kind: "group", instructions: "Be polite.", tools: { length: 4 } });
  });

  test("keeps a tool and a category of one name reachable", () => {
    expect(registry.help("billing")).toMatchObject({ kind: "tool", see_also: ["category:billing"] });
    expect(registry.help("category:billing")).toMatchObject({ kind: "category", see_also: ["billing"] });
  });

  test.each([
    ["refnud_order", "refund_order"],
    ["account balance", "check_balance"],
  ])("matches %s", (asked, first) => {
    const { success, matches } = registry.help(asked);
    expect([success, matches[0].topic]).toEqual([true, first]);
  });

  test.each(["qqqq", "teleport_order", "__proto__", "constructor", "?!", "x".repeat(100_000)])(
    "has suggestions that all lead somewhere for unknown topic %#",
    (asked) => {
      const { success, suggestions } = registry.help(asked);
      expect(success).toBe(false);
      expect(suggestions.length).toBeGreaterThan(0);
      for (const topic of suggestions) expect(registry.help(topic).success).toBe(true);
    },
  );

  test("suggests the most similar name first", () => {
    expect(registry.help("chk_balanceamt").suggestions[0]).toBe("check_balance");
  });

  test("takes names that objects already have", () => {
    const odd = Registry.from(manifestOf([{ tool_id: "__proto__", category: "constructor" }]));
    expect([odd.help("__proto__").kind, odd.help("constructor").kind]).toEqual(["tool", "category"]);
  });

  test("counts the rest of a very long index", () => {
    const tools = Array.from({ length: 1500 }, (_, i) => ({ tool_id: `t${i}`, category: `c${i % 2}` }));
    expect(Registry.from(manifestOf(tools)).help().categories[0]).toMatchObject({ tools: { length: 500 }, more: 250 });
  });

  test("hands out copies", () => {
    registry.help("search_orders").parameters.required.push("limit");
    registry.bundle({ target: "anthropic", level: "none" }).tools.at(-1).input_schema.required.push("limit");
    expect(registry.resolveCall({ target: "mcp", name: "search_orders", arguments: { query: "a" } }).ok).toBe(true);
  });
});

describe("toolreg show", () => {
  const show = (...args) => project({ "dist-manifests/gpt_tools_manifest.json": shop() }).run("show", ...args);

  test("prints as JSON just what the model gets", () => {
    expect(show("refund_order", "--profile", "support", "--format", "json").json).toEqual(
      registry.help("refund_order"),
    );
  });

  test("lays out a page for a person", () => {
    const { status, stdout } = show("search", "orders");
    expect(status).toBe(0);
    expect(stdout).toContain("- limit (integer, maximum 50)");
    expect(stdout).toContain('Sample call: {"query":"lamp"}');
  });

  test("exits with 1 for a topic that the filter hides", () => {
    const stderr = expect.stringContaining("Suggestions: ");
    expect(show("zebra_wipe", "--read-only")).toMatchObject({ status: 1, stdout: "", stderr });
  });

  test("keeps control characters from the terminal", () => {
    const folder = project({ "tools.json": [{ name: "a", description: "Clears \x1b[2J.", inputSchema: {} }] });
    expect(folder.run("show", "a", "--from", "tools.json").stdout).toContain("Clears \\u001b[2J.");
  });
});

test.each(["show", "prompt", "select order"])("`%s` refuses an edited manifest, as the runtime does", (command) => {
  const folder = project({ "dist-manifests/gpt_tools_manifest.json": { ...shop(), preamble: "Edited." } });
  expect(folder.run(...command.split(" "))).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("its digest is wrong"),
  });
});
