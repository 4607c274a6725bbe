import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LruCache } from "../../src/core/select/lru-cache.js";
import { idsOf, OFFICE, office, reasonFor } from "./office.js";

describe("dependencies", () => {
  const registry = office({
    void_invoice: { dependencies: ["session"] },
    session: { internal: true, dependencies: ["lookup_rates"] },
  });

  test("come along, also through an internal tool, which stays hidden", async () => {
    const selection = await registry.select("void", { maxTools: 2 });
    expect(idsOf(selection)).toEqual(["void_invoice", "lookup_rates"]);
    expect(reasonFor(selection, "lookup_rates")).toBe("dependency of void_invoice");
  });

  test("count toward the limit, and the tool stays out without them", async () => {
    const selection = await registry.select("void the invoice", { maxTools: 1 });
    expect(idsOf(selection)).toEqual(["create_invoice"]);
    expect(selection.notes).toEqual(["The limit of 1 tool left no room for void_invoice (with 1 dependency)."]);
  });

  test("that the filter forbids keep the tool out, with a note", async () => {
    const selection = await registry.select("void the invoice", { exclude: ["lookup_*"] });
    expect(idsOf(selection)).toEqual(["create_invoice"]);
    expect(selection.notes).toEqual(["Left out for want of a dependency: void_invoice."]);
  });
});

describe("core tools", () => {
  const registry = office({ compose: { core: true }, draw_chart: { core: true } });

  test("count toward a limit", async () => {
    expect(idsOf(await registry.select("current weather", { maxTools: 3 }))).toEqual([
      "getWeather",
      "compose",
      "draw_chart",
    ]);
  });

  test("come even past it, with a note", async () => {
    const selection = await registry.select("weather", { maxTools: 1 });
    expect(idsOf(selection)).toEqual(["compose", "draw_chart"]);
    expect(selection.notes[0]).toContain("they alone pass the limit of 1 tool");
  });

  test("obey the filter", async () => {
    expect(idsOf(await registry.select("rates", { read_only: true }))).toEqual(["lookup_rates"]);
  });
});

test("related tools come only if there is room", async () => {
  expect(reasonFor(await office().select("create an invoice"), "lookup_rates")).toBe("related to create_invoice");
  expect(idsOf(await office().select("create an invoice", { maxTools: 1 }))).toEqual(["create_invoice"]);
});

test("a tool that is over the token budget gives way to a smaller one", async () => {
  const registry = office({ getWeather: { description: `Get the current weather. ${"It is long. ".repeat(100)}` } });
  const selection = await registry.select("getWeather current weather", { maxTokens: 100 });
  expect(idsOf(selection)).toEqual(["get_weather_alerts", "get_weather_forecast"]);
  expect(selection.notes).toEqual(["The limit of 100 tokens left no room for getWeather."]);
});

test("a step's tool is the best that the filter allows", async () => {
  const selection = await office().select("Get the current weather, then draw a chart", {
    exclude: ["getWeather"],
    maxTools: 2,
  });
  expect(idsOf(selection).sort()).toEqual(["draw_chart", expect.stringMatching(/^get_weather_/)]);
});

test("no selection passes a limit or lacks a dependency", async () => {
  const ids = OFFICE.map(({ tool_id }) => tool_id);
  const index = fc.nat(ids.length - 1);
  const holds = async (links, wanted, maxTools, maxTokens) => {
    const needs = (i) => [...new Set(links.filter(([from, to]) => from === i && to > i).map(([, to]) => ids[to]))];
    const registry = office(Object.fromEntries(ids.map((id, i) => [id, { dependencies: needs(i) }])));
    const selection = await registry.select(wanted.map((i) => ids[i]).join(". "), { maxTools, maxTokens });
    expect(selection.tools.length).toBeLessThanOrEqual(maxTools);
    expect(selection.tokens).toBeLessThanOrEqual(maxTokens);
    expect(idsOf(selection)).toEqual(expect.arrayContaining(idsOf(selection).flatMap((id) => needs(ids.indexOf(id)))));
  };
  const inputs = [
    fc.array(fc.tuple(index, index)),
    fc.array(index),
    fc.integer({ min: 1, max: 6 }),
    fc.integer({ min: 1, max: 200 }),
  ];
  await fc.assert(fc.asyncProperty(...inputs, holds), { seed: 7, numRuns: 60 });
});

describe("the cache", () => {
  test("hands out copies", async () => {
    const registry = office();
    (await registry.select("void")).tools.length = 0;
    expect(idsOf(await registry.select("void"))).toEqual(["void_invoice"]);
  });

  test("forgets what has gone unused for longest", () => {
    const recent = new LruCache(2);
    recent.set("a", 1);
    recent.set("b", 2);
    recent.get("a");
    recent.set("c", 3);
    expect(["a", "b", "c"].map((key) => recent.get(key))).toEqual([1, undefined, 3]);
  });
});
