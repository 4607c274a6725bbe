import { expect, test } from "vitest";
import { InvalidToolsError, Registry } from "../../src/core/index.js";
import { listedIds, object, shop, text } from "./shop.js";

const registry = Registry.from(shop());
const weather = {
  tool_id: "get_weather",
  description: "Get a city's weather.",
  input_schema: object({ city: text }, ["city"]),
};

function faultsOf(additions) {
  try {
    registry.with(additions);
  } catch (error) {
    expect(error).toBeInstanceOf(InvalidToolsError);
    return error.diagnostics.map(({ code }) => code);
  }
  return [];
}

test("an added tool is everywhere in the new registry, and nowhere in the old", async () => {
  const mine = registry.with({ tools: [weather] });
  expect(mine.prompt({ mode: "full" })).toMatch(/## Custom Tools\n[\s\S]*get_weather/);
  expect(mine.help("Custom Tools").tools).toMatchObject([{ tool_id: "get_weather" }]);
  expect(listedIds(mine.fetchManifest())).toContain("get_weather");
  expect((await mine.select("weather in Oslo")).tools.map((tool) => tool.tool_id)).toContain("get_weather");
  expect(mine.resolveCall({ target: "anthropic", name: "get_weather", arguments: {} }).errors[0].path).toBe("/city");
  expect(registry.toolIds).not.toContain("get_weather");
});

test("it has a version of its own, so the built one is not taken for it", () => {
  const mine = registry.with({ tools: [weather] });
  expect(mine.version).toMatch(/^1\.0\.0\+[\da-f]{8}$/);
  expect(mine.fetchManifest({ lastVersion: "1.0.0" }).added).toMatchObject([{ tool_id: "get_weather" }]);
  expect(mine.fetchManifest({ lastVersion: mine.version }).status).toBe("unchanged");
  expect(registry.with({}).version).toBe("1.0.0");
});

test("the spellings of catalogs and providers read the same", () => {
  const { description, input_schema: schema } = weather;
  const forms = [
    [{ name: "get_weather", description, inputSchema: schema, usage: null, enabled: true }],
    [{ id: "get_weather", description, parameters: { $schema: "http://json-schema.org/draft-07/schema#", ...schema } }],
    { get_weather: { description, schema } },
  ];
  for (const tools of forms) expect(registry.with({ tools }).digest).toBe(registry.with({ tools: [weather] }).digest);
});

test("added groups take their place and their prompt", () => {
  const group = { name: "Outdoors", sort_order: 1, system_prompt_active: "Use Celsius." };
  for (const groups of [{ outdoors: group }, [{ id: "outdoors", ...group }]]) {
    const prompt = registry.with({ groups, tools: [{ ...weather, group: "outdoors" }] }).prompt();
    expect(prompt).toMatch(/## Outdoors\n\nUse Celsius\.[\s\S]*get_weather[\s\S]*## Sales/);
  }
});

test("the bounds and what was learnt carry over", async () => {
  const bounded = Registry.from(shop(), { filter: { read_only: true } });
  bounded.record({ goal: "am I broke", tools: ["check_balance"], success: true });
  const mine = bounded.with({ tools: [weather] });
  expect(mine.toolIds).toEqual(["check_balance", "search_orders"]);
  expect((await mine.select("am I broke")).tools.map((tool) => tool.tool_id)).toContain("check_balance");
});

const looped = { tool_id: "a" };
looped.metadata = looped;
const withSchema = (schema) => [{ tool_id: "a", schema }];

test.each([
  ["missing-id", [{ description: "Nameless." }]],
  ["invalid-id", [{ tool_id: "a\nb" }]],
  ["duplicate-tool", [{ tool_id: "billing" }]],
  ["duplicate-tool", [{ tool_id: "help" }]],
  ["duplicate-tool", [weather, weather]],
  ["conflicting-keys", [{ tool_id: "a", schema: {}, parameters: object({}) }]],
  ["invalid-value", [{ tool_id: "a", description: {} }]],
  ["invalid-value", [{ tool_id: "a", intrnal: true }]],
  ["invalid-value", [null]],
  ["invalid-value", [looped]],
  ["invalid-schema", withSchema(object({ n: { type: "strnig" } }))],
  ["invalid-schema", withSchema(object({ n: "string" }))],
  ["invalid-schema", withSchema(object({ n: { pattern: "(" } }))],
  ["invalid-schema", withSchema(object({ n: { minimum: "few" } }))],
  ["undeclared-required", withSchema({ ...object({}, ["city"]), additionalProperties: false })],
  ["skipped-entry", [{ type: "web_search" }]],
  ["invalid-sample", [{ ...weather, sample_call: "city: Oslo" }]],
  ["unresolved-ref", withSchema(object({ n: { $ref: "#/$defs/gone" } }))],
  ["non-object-schema", withSchema(text)],
  ["invalid-sample", [{ ...weather, sample_call: { input: { city: 1 } } }]],
  ["unknown-dependency", [{ tool_id: "a", dependencies: "biling" }]],
  ["dependency-cycle", { a: { dependencies: ["b"] }, b: { dependencies: ["a"] } }],
])("reports %s (case %#)", (code, tools) => {
  expect(faultsOf({ tools })).toEqual([code]);
});

test("reports all faults at once", () => {
  const faults = faultsOf({
    tools: [{}, { tool_id: "billing" }],
    groups: { sales: {}, mine: { sort_order: "first" } },
  });
  expect(faults.sort()).toEqual(["duplicate-key", "duplicate-tool", "invalid-value", "missing-id"]);
});

test("a fault names its tool and its place", () => {
  const tools = [weather, { name: "a", tags: [{}], parameters: object({ n: { minimum: [] } }) }];
  expect(() => registry.with({ tools })).toThrow(
    /a: At \/tools\/1\/tags\/0: .*\n.*a: At \/tools\/1\/parameters\/properties\/n\/minimum: /,
  );
});

test("a tool of a manifest is added as it is", () => {
  const mine = registry.with({ tools: [weather] });
  const { tools } = mine.manifest();
  expect(registry.with({ tools: tools.filter(({ tool_id }) => tool_id === "get_weather") }).digest).toBe(mine.digest);
});

test("takes names that objects already have", () => {
  const additions = JSON.parse('{"tools": {"__proto__": {"group": "__proto__"}}, "groups": {"__proto__": {}}}');
  expect(registry.with(additions).help("group:__proto__").tools).toMatchObject([{ tool_id: "__proto__" }]);
});
