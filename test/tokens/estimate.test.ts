import { expect, test } from "vitest";
import { estimateBilledTokens, shownText } from "../../src/core/targets/billing/estimate.js";
import { builtInPrice, familyOf } from "../../src/core/targets/billing/lookup.js";
import { DEFAULT_MODELS, PRICE_LISTS } from "../../src/core/targets/billing/models.js";

const definitions = [
  {
    name: "book_room",
    description: "Book a room.",
    schema: {
      type: "object",
      properties: {
        guests: { type: "array", description: "Who stays.", items: { $ref: "#/$defs/Guest" } },
        nights: { type: ["integer", "null"], default: 1, maximum: 30 },
        board: { enum: ["half", "full"] },
      },
      required: ["guests"],
      $defs: { Guest: { type: "object", properties: { escort: { $ref: "#/$defs/Guest" } } } },
    },
  },
  { name: "ping", schema: { type: "object" } },
];

test("OpenAI's text shows types, optionality and prose, and each definition once", () => {
  expect(shownText("openai", definitions)).toBe(`namespace functions {

// Book a room.
type book_room = (_: {
// Who stays.
guests: {
escort?: any,
}[],
nights?: number | null, // default: 1
board?: "half" | "full",
}) => any;

type ping = () => any;

} // namespace functions`);
});

test("OpenAI is billed for its text, and the others for the JSON", () => {
  const models = ["gpt-4o", "gpt-5-mini", "claude-sonnet-4-5", "gemini-2.5-flash"];
  expect(models.map((model) => familyOf(model).form)).toEqual(["openai", "openai", "json", "json"]);
  const billed = (model, more = {}) => estimateBilledTokens(familyOf(model), { shown: 100, ...more });
  expect(billed("gpt-4o")).toBe(109);
  expect(billed("gpt-5-mini")).toBe(189);
  expect(billed("gpt-5-mini", { api: "responses" })).toBe(107);
  expect(billed("claude-sonnet-4-5")).toBe(120 + 508);
  expect(billed("gemini-2.5-flash", { said: 3 })).toBe(103);
  expect(billed("claude-sonnet-4-5", { shown: 0 })).toBe(0);
});

test.each([
  ["gpt-4-turbo", "openai", "cl100k_base"],
  ["gpt-4o-2024-08-06", "openai", "o200k_base"],
  ["openai/GPT-4.1", "openai", "o200k_base"],
  ["o3-mini", "openai", "o200k_base"],
  ["ft:gpt-4o-mini-2024-07-18:acme::7p4l", "openai", "o200k_base"],
  ["us.anthropic.claude-opus-4-1-20250805-v1:0", "anthropic", "o200k_base"],
  ["models/gemini-2.5-pro", "gemini", "o200k_base"],
  ["llama-3", undefined, "o200k_base"],
])("%s is %s's, counted in %s", (model, provider, encoding) => {
  expect([familyOf(model).provider, familyOf(model).encoding]).toEqual([provider, encoding]);
});

test("a built-in price carries its date and source, and is never guessed", () => {
  for (const model of [...Object.values(DEFAULT_MODELS), "claude-sonnet-4-5@20250929"]) {
    expect(builtInPrice(model)).toEqual({
      input_per_million: expect.any(Number),
      date: expect.stringMatching(/^20\d\d-\d\d/),
      source: expect.stringMatching(/^https:/),
    });
  }
  for (const model of ["gpt-4o-audio-preview", "constructor", "ft:gpt-4o-mini-2024-07-18:acme::7p4l"]) {
    expect(builtInPrice(model)).toBeUndefined();
  }
});

test("the description of a definition is paid for once", () => {
  const id = { $ref: "#/$defs/Id" };
  const schema = { properties: { from: id, to: id }, $defs: { Id: { type: "string", description: "Such as c-12." } } };
  expect(shownText("openai", [{ name: "route", schema }]).match(/Such as c-12/g)).toHaveLength(1);
});

test.each(["claude-sonnet-7", "claude-opus-5-9", "gpt-7", "gpt-6.9-sol", "gemini-5-flash", "o9"])(
  "%s is too new to know, so it gets a note and no older model's figures",
  (model) => {
    const family = familyOf(model);
    expect([family.form, estimateBilledTokens(family, { shown: 100 })]).toEqual(["json", 100]);
    expect([family.caveat, family.provider, builtInPrice(model)]).toEqual([
      expect.stringContaining("not a model that toolreg knows"),
      expect.any(String),
      undefined,
    ]);
  },
);

test("every model that has a price has a family, and no price is listed twice", () => {
  const models = PRICE_LISTS.flatMap(({ prices }) => Object.keys(prices));
  expect(models.filter((model) => familyOf(model).caveat?.includes("toolreg knows"))).toEqual([]);
  expect(new Set(models).size).toBe(models.length);
});
