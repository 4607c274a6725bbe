import { describe, expect, test } from "vitest";
import { Registry } from "../../src/core/index.js";
import { manifestOf } from "../support/manifest.js";
import { idsOf, office, reasonFor, takes } from "./office.js";

const registry = office();

describe("suggest", () => {
  test("offers the tool of the step that is still to do, and none that the model has", async () => {
    const goal = "Get the current weather, then draw a chart";
    const suggested = idsOf(await registry.suggest(goal, { current: ["get_weather_alerts"], trace: ["getWeather"] }));
    expect(suggested).toEqual(["draw_chart", "get_weather_forecast"]);
  });

  test.each([
    ["delete_file", "delete_file", "requested by name"],
    ["deleteFiel", "delete_file", "nearest to the name that was requested"],
    ["make_folder", "create_directory", "nearest to the name that was requested"],
  ])("puts first what %s asks for", async (requested, tool_id, reason) => {
    expect((await registry.suggest("weather", { requested })).tools[0]).toMatchObject({ tool_id, reason });
  });

  test("does not hand out a requested tool that the filter forbids", async () => {
    const selection = await registry.suggest("", { requested: "delete_file", read_only: true });
    expect(selection.tools).toEqual([]);
    expect(selection.notes).toContain('No tool on offer is named "delete_file".');
  });

  test.each([
    ["a key", { invoiceId: 7 }],
    ["the id of what the tool made", { id: 7 }],
    ["a nested key", { data: { invoices: [{ id: 7 }] } }],
    ["JSON in an MCP result", { content: [{ type: "text", text: '{"invoice_id":7}' }] }],
  ])("offers a tool that takes %s from the last output", async (_, output) => {
    const selection = await registry.suggest("", { trace: [{ tool_id: "create_invoice", output }] });
    expect(reasonFor(selection, "void_invoice")).toBe("takes invoice_id from the output of create_invoice");
  });

  test("goes by declared outputs when the trace has none", async () => {
    expect(idsOf(await registry.suggest("", { trace: ["export_ledger"] }))).toEqual(["draw_chart"]);
    const declared = office({ compose: { output_schema: takes("city") } });
    expect(idsOf(await declared.suggest("", { trace: ["compose"] }))).toEqual(["getWeather"]);
  });

  test("reads an output that refers to itself", async () => {
    const output = { city: "Oslo" };
    output.self = output;
    expect(idsOf(await registry.suggest("", { trace: [{ tool_id: "compose", output }] }))).toEqual(["getWeather"]);
  });

  test("offers a stand-in for a tool that failed", async () => {
    const selection = await registry.suggest("", { trace: [{ tool_id: "getWeather", success: false }] });
    expect(reasonFor(selection, "get_weather_forecast")).toBe("like getWeather, which failed");
  });

  test("offers related tools, and those that succeeded together", async () => {
    const learner = office();
    for (const goal of ["one", "two"]) learner.record({ goal, tools: ["create_invoice", "send_email"] });
    learner.record({ goal: "three", tools: ["create_invoice", "delete_file"], success: false });
    expect((await learner.suggest("", { current: ["create_invoice"] })).tools).toMatchObject([
      { tool_id: "lookup_rates", reason: "related to create_invoice" },
      { tool_id: "send_email", reason: "succeeded together with create_invoice 2 times" },
    ]);
  });

  test("counts only the dependencies that the model lacks", async () => {
    const needy = office({ void_invoice: { dependencies: ["lookup_rates"] } });
    expect(idsOf(await needy.suggest("void", { maxTools: 1 }))).toEqual([]);
    expect(idsOf(await needy.suggest("void", { maxTools: 1, current: ["lookup_rates"] }))).toEqual(["void_invoice"]);
  });

  test("refuses a trace entry without a tool", async () => {
    await expect(registry.suggest("", { trace: [{ name: "compose" }] })).rejects.toThrow("names no tool");
  });
});

describe("refine", () => {
  const goal = "Get the current weather and send an email";
  const refined = async (options, limits = {}) => registry.refine(await registry.select(goal, limits), options);

  test("changes nothing when asked for nothing", async () => {
    expect(await refined({})).toEqual(await registry.select(goal));
  });

  test("keeps and drops within the earlier limit, and a dropped tool stays out", async () => {
    const once = await refined({ keep: ["compose"], drop: ["getWeather"] }, { maxTools: 3 });
    expect(idsOf(once)).toEqual(["compose", "send_email", expect.stringMatching(/^get_weather_/)]);
    expect(idsOf(await registry.refine(once, { feedback: "I need the current weather" }))).not.toContain("getWeather");
  });

  test.each(["I also need a chart", "There is no tool for charts", "A chart tool is missing", "It can't draw"])(
    "adds what %j misses",
    async (feedback) => expect(idsOf(await refined({ feedback }))[0]).toBe("draw_chart"),
  );

  test.each(["No weather tools", "I don't need the weather", "The weather ones are irrelevant", "Drop weather."])(
    "takes out what %j rejects",
    async (feedback) => expect(idsOf(await refined({ feedback }))).toEqual(["send_email", "archive_email"]),
  );

  test("takes out only the tool that is named, and swaps one for another", async () => {
    const ids = idsOf(await refined({ feedback: "Use the ledger instead of get_weather_alerts" }));
    expect(ids).toEqual(expect.arrayContaining(["export_ledger", "getWeather", "get_weather_forecast"]));
    expect(ids).not.toContain("get_weather_alerts");
  });

  test("resizes", async () => {
    expect((await refined({ feedback: "Too many tools" })).tools).toHaveLength(3);
    expect((await refined({ feedback: "Too few" }, { maxTools: 2 })).tools).toHaveLength(4);
  });

  test("cannot keep what the earlier filter forbids, and says what it could not do", async () => {
    const selection = await refined(
      { keep: ["delete_file"], drop: ["getWether"], feedback: "knit" },
      { read_only: true },
    );
    expect(idsOf(selection)).not.toContain("delete_file");
    expect(selection.notes.slice(0, 3)).toEqual([
      'No tool on offer is named "delete_file".',
      'No tool on offer is named "getWether". Did you mean "getWeather"?',
      'No tool matches the feedback "knit".',
    ]);
  });
});

describe("byCapability", () => {
  test.each([
    [{ actions: "remove" }, ["delete_file"]],
    [{ actions: ["create"], domains: ["billing"] }, ["create_invoice"]],
    [{ domains: "invoices" }, ["create_invoice", "void_invoice"]],
    [{ accepts: "path" }, ["create_directory", "delete_file"]],
    [{ accepts: "table" }, ["draw_chart"]],
    [{ outputs: ["pdf", "image"] }, ["draw_chart", "export_ledger"]],
    [{ actions: "send", outputs: "image" }, []],
  ])("%j", (query, ids) => expect(idsOf(registry.byCapability(query))).toEqual(ids));

  test("knows a verb that nothing else in the catalog shows to be one", () => {
    const tools = [
      { tool_id: "pay", description: "Settle an invoice." },
      { tool_id: "currency_tool", description: "Converts currencies." },
      { tool_id: "get_pay", description: "Get a salary." },
    ];
    const doing = (actions) => idsOf(Registry.from(manifestOf(tools)).byCapability({ actions }));
    expect([doing("pay"), doing("convert")]).toEqual([["pay"], ["currency_tool"]]);
  });

  test("refuses an unknown field", () => {
    expect(() => registry.byCapability({ action: "get" })).toThrow('"action" is no capability.');
  });
});
