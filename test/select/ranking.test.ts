import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Registry } from "../../src/core/index.js";
import { manifestOf } from "../support/manifest.js";
import { idsOf, office, reasonFor } from "./office.js";

const registry = office();

describe("the best tool", () => {
  test.each([
    ["a camelCase name", "current weather", "getWeather", "matches weather and current"],
    ["another form of a word", "voiding invoices", "void_invoice", "matches voiding and invoices"],
    ["a misspelling", "forcast", "get_weather_forecast", "matches forcast (as forecast)"],
    ["swapped letters", "ledgre", "export_ledger", "matches ledgre (as ledger)"],
    ["a synonym", "folder", "create_directory", "matches folder (as directory)"],
    ["a misspelt synonym", "foldr", "create_directory", "matches foldr (as directory)"],
    ["a verb of the same family", "erase it", "delete_file", "matches erase (as delete)"],
    ["a word inside a name", "quality", "airqualityindex", "matches quality (in part)"],
    ["an authored goal", "I need a risk analysis", "compose", "matches risk and analysis"],
    ["an enum value", "as CSV please", "export_ledger", "matches csv"],
    ["accents and width", "ＬÉＤＧＥＲ", "export_ledger", "matches ledger"],
    ["Chinese", "明天还有余票吗", "train_tickets", "matches 余票"],
    ["a compound written otherwise", "getweather", "getWeather", "matches getweather"],
  ])("is found by %s", async (_, goal, tool_id, reason) => {
    expect((await registry.select(goal)).tools[0]).toEqual({ tool_id, score: 1, reason });
  });

  test("is not a deprecated twin", async () => {
    const twins = office({ a_fax: { description: "Fax.", stability: "deprecated" }, b_fax: { description: "Fax." } });
    expect(idsOf(await twins.select("fax"))).toEqual(["b_fax", "a_fax"]);
  });

  test("may have a name that objects inherit", async () => {
    const odd = Registry.from(manifestOf([{ tool_id: "constructor" }, { tool_id: "__proto__" }]));
    expect(idsOf(await odd.select("constructor"))).toEqual(["constructor"]);
    expect(idsOf(await odd.select("__proto__"))).toEqual(["__proto__"]);
  });
});

describe("a goal with several steps", () => {
  const goal = "Get the current weather, forecast and warnings for the city, then send it to Ana and draw a chart";

  test("gets a tool for each before any runner-up", async () => {
    const selection = await registry.select(goal, { maxTools: 3 });
    expect(idsOf(selection)).toEqual(expect.arrayContaining(["send_email", "draw_chart"]));
    expect(idsOf(selection).filter((id) => /weather/i.test(id))).toHaveLength(1);
    expect(reasonFor(selection, "draw_chart")).toBe("step 3: matches draw and chart");
  });

  test("gets more than five tools if it has more steps and no limit", async () => {
    const many =
      "Send an email. Void the invoice. Export the ledger. Draw a chart. Delete the file. Look up the rates.";
    expect((await registry.select(many)).tools).toHaveLength(6);
    expect((await registry.select(many, { maxTools: 5 })).notes).toEqual([
      expect.stringMatching(/5 tools left no room/),
    ]);
  });

  test("names a step that no tool fits", async () => {
    const { notes, matched } = await registry.select("Void the invoice, then knit a scarf");
    expect({ notes, matched }).toEqual({ notes: ['No tool matches the step "knit a scarf".'], matched: true });
  });

  test("gets no tool for what it forbids", async () => {
    expect(idsOf(await registry.select("Export the ledger, but don't delete any file"))).toEqual(["export_ledger"]);
  });
});

describe("the analysis", () => {
  test("sorts a goal's words by what the catalog uses them for", async () => {
    const { analysis } = await registry.select(
      "Export the ledger as CSV for the last 30 days, then send it to that city",
    );
    expect(analysis).toEqual({
      actions: ["export", "send"],
      domains: ["ledger"],
      outputs: ["csv"],
      features: ["city"],
      constraints: ["the last 30 days"],
      complexity: "moderate",
      steps: ["Export the ledger as CSV for the last 30 days", "send it to that city"],
    });
  });

  test("knows no domain that the catalog lacks", async () => {
    const lab = Registry.from(manifestOf([{ tool_id: "titrate_sample", description: "Titrates a sample." }]));
    const { actions, domains } = (await lab.select("titrate samples from the ledger")).analysis;
    expect({ actions, domains }).toEqual({ actions: ["titrate"], domains: ["samples"] });
  });

  test.each([
    ["Find and replace the text", ["Find and replace the text"]],
    ["Email Dr. Lee about v1.2, e.g. the fixes", ["Email Dr. Lee about v1.2, e.g. the fixes"]],
    ["Compare apples, pears and plums", ["Compare apples, pears and plums"]],
    ["I need help with a few things. Void it; export the ledger", ["Void it", "export the ledger"]],
    ["Void it and reply to the customer", ["Void it", "reply to the customer"]],
    ["Void it and archive old mail", ["Void it", "archive old mail"]],
    ["1) void the invoice 2) draw a chart", ["void the invoice", "draw a chart"]],
    ["先查询余票，然后发邮件", ["先查询余票", "发邮件"]],
  ])("cuts %j into its steps", async (goal, steps) => {
    expect((await registry.select(goal)).analysis.steps).toEqual(steps);
  });
});

describe("a goal that matches nothing", () => {
  const withCore = office({ lookup_rates: { core: true } }, {}, { build: { help_tools: { prefix: "office_" } } });

  test.each(["", "   ", "?!", "xqzzy vrmpl", "bake some sourdough", "please give me 42"])(
    "%j says so",
    async (goal) => {
      expect(await withCore.select(goal)).toMatchObject({
        matched: false,
        fallback: "office_help",
        tools: [{ tool_id: "lookup_rates", score: 0, reason: "core tool" }],
        notes: [expect.stringContaining("No tool matches the goal")],
      });
    },
  );

  test("in an empty catalog says so too", async () => {
    expect(await Registry.from(manifestOf([])).select("weather")).toMatchObject({ matched: false, tools: [] });
  });
});

describe("odd goals", () => {
  test("are read in part when very long, with a note", async () => {
    for (const filler of [".", " ", "a, ", "and ", "x", "é", "(1) ", "don't ", "天"]) {
      const selection = await registry.select(`Void the invoice. ${filler.repeat(200_000)}`);
      expect(idsOf(selection)).toContain("void_invoice");
      expect(selection.notes).toContain("Only the first 20,000 characters were read.");
    }
  });

  test("always give scores from 0 to 1 and a reason", async () => {
    const word = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constantFrom("weather", "then", "void", ".", "never", "余票"),
    );
    const holds = async (words) => {
      for (const { score, reason } of (await registry.select(words.join(" "))).tools) {
        expect(score >= 0 && score <= 1 && reason !== "").toBe(true);
      }
    };
    await fc.assert(fc.asyncProperty(fc.array(word), holds), { seed: 7, numRuns: 200 });
  });

  test("must be text", async () => {
    await expect(registry.select(undefined)).rejects.toThrow("The goal is not a string.");
  });
});
