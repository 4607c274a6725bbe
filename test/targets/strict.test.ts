import { describe, expect, test } from "vitest";
import { LEVELS } from "../../src/core/model/outputs.js";
import { adapted, bundleOf, object } from "./wire.js";

const text = { type: "string" };
const numbered = (length, make) => Array.from({ length }, (_, i) => make(`p${i}`));
const withParameters = (length, schema = text) => object(Object.fromEntries(numbered(length, (key) => [key, schema])));

describe.each(["openai-chat-strict", "openai-responses-strict", "anthropic-strict"])("%s", (target) => {
  test.each([
    ["an open map", { type: "object", additionalProperties: text }],
    ["a bare object", { type: "object" }],
    ["keys by pattern", object({ a: text }, { patternProperties: { "^x-": text } })],
    ["an object that says it takes more", object({ a: text }, { additionalProperties: true })],
    ["an array of anything", { type: "array" }],
    ["any value", {}],
    ["a required key that is not declared", object({ a: text }, { required: ["b"] })],
  ])("sends a tool with %s non-strict at every level, and says where", (_, extra) => {
    for (const level of LEVELS) {
      const { tools, diagnostics } = bundleOf(target, [{ tool_id: "a", input_schema: object({ extra }) }], { level });
      expect(tools[0].strict).toBeFalsy();
      expect(tools[0].schema.properties.extra.additionalProperties).not.toBe(false);
      expect(diagnostics[0]).toMatchObject({ code: "sent-non-strict", message: expect.stringContaining('"extra"') });
    }
  });

  const isCard = object({ method: { const: "card" } });
  const card = object({ cvv: text });
  test.each([
    ["then", { if: isCard, then: card }],
    ["else, by reference", { if: isCard, else: { $ref: "#/$defs/Card" }, $defs: { Card: card } }],
    ["one of several conditions", { allOf: [{ required: ["method"] }, card].map((then) => ({ if: isCard, then })) }],
    ["dependentSchemas", { dependentSchemas: { method: card } }],
  ])("is not strict if only %s declares a parameter", (_, condition) => {
    const { strict, diagnostics } = adapted(target, object({ method: text }, condition));
    expect(strict).toBeFalsy();
    expect(diagnostics[0]).toMatchObject({ code: "sent-non-strict", message: expect.stringContaining('"cvv"') });
    expect(adapted(target, object({ method: text, cvv: text }, condition)).strict).toBe(true);
  });

  test("moves a lookahead and an unlisted format to the description", () => {
    const key = { ...text, description: "The key.", pattern: "^(?!_)", format: "byte" };
    const { schema, codes } = adapted(target, object({ key }, { required: ["key"] }));
    expect(schema.properties.key).toEqual({ ...text, description: "The key. Must match /^(?!_)/. Format: byte." });
    expect(codes).toEqual(["moved-to-description"]);
  });
});

describe("OpenAI", () => {
  const target = "openai-chat-strict";

  test("requires everything, and lets null stand for an omitted parameter", () => {
    const { schema } = adapted(
      target,
      object({ q: text, by: { ...text, enum: ["new"], default: "new" } }, { required: ["q"] }),
    );
    const by = { type: ["string", "null"], enum: ["new", null], description: 'Default: "new".' };
    expect(schema).toEqual(object({ q: text, by }, { required: ["q", "by"], additionalProperties: false }));
  });

  test("is not strict where an optional null means something", () => {
    const due = { type: ["string", "null"] };
    expect(adapted(target, object({ due }))).toMatchObject({ strict: false, codes: ["sent-non-strict"] });
    expect(adapted(target, object({ due: { ...due, default: null } })).strict).toBe(true);
    expect(adapted("anthropic-strict", object({ due })).strict).toBe(true);
  });

  test("keeps a description beside a reference by wrapping it", () => {
    const input = object(
      { at: { $ref: "#/$defs/Day", description: "When." } },
      { required: ["at"], $defs: { Day: text } },
    );
    expect(adapted(target, input).schema.properties.at).toEqual({
      description: "When.",
      anyOf: [{ $ref: "#/$defs/Day" }],
    });
  });

  test("takes 10 levels and 1,000 enum values, and no more", () => {
    const nested = (levels) => (levels === 0 ? text : object({ inner: nested(levels - 1) }));
    const choice = (length) => object({ code: { ...text, enum: numbered(length, String) } }, { required: ["code"] });
    const verdicts = [nested(10), nested(11), choice(1000), choice(1001)].map((input) => adapted(target, input).strict);
    expect(verdicts).toEqual([true, false, true, false]);
  });
});

describe("Anthropic", () => {
  const target = "anthropic-strict";

  test("moves numeric bounds to the description, which only strict needs", () => {
    const input = object({ stars: { type: "integer", minimum: 1, maximum: 5 } });
    const { schema, codes } = adapted(target, input);
    expect(schema.properties.stars).toEqual({ type: "integer", description: "At least 1. At most 5." });
    expect(codes).toEqual(["moved-to-description"]);
    expect(adapted("anthropic", input).schema).toEqual(input);
  });

  test.each([
    ["24 optional parameters", withParameters(12), 2],
    ["16 unions", { ...withParameters(8, { type: ["string", "null"] }), required: numbered(8, String) }, 2],
    ["20 tools", object({}), 20],
  ])("allows a request %s, the core tools first", (_, input_schema, room) => {
    const tools = [
      ...numbered(room, (tool_id) => ({ tool_id, input_schema })),
      { tool_id: "z", input_schema, core: true },
    ];
    const made = bundleOf(target, tools);
    expect(made.tools.filter(({ strict }) => strict)).toHaveLength(room);
    expect(made.tools.at(-1).strict).toBe(true);
    expect(made.diagnostics).toMatchObject([{ code: "strict-allowance", fix: expect.stringContaining("profiles") }]);
  });
});

test.each(["openai-chat-strict", "anthropic-strict", "gemini", "gemini-openapi"])(
  "%s says in words what a string holds and how a date is bounded",
  (target) => {
    const body = { ...text, contentSchema: { type: "array" } };
    const { schema, diagnostics } = adapted(target, object({ body, day: { ...text, formatMinimum: "2020-01-01" } }));
    expect(schema.properties.body.description).toBe('Its content must match {"type":"array"}.');
    expect(schema.properties.day.description).toBe("Not before 2020-01-01.");
    expect(diagnostics).toMatchObject([
      { code: "moved-to-description", message: expect.stringContaining("`contentSchema` and `formatMinimum`") },
    ]);
  },
);

test.each([false, { type: "integer" }])("gemini leaves room for keys by pattern beside other keys of %j", (others) => {
  const labels = { type: "object", patternProperties: { "^x-": text }, additionalProperties: others };
  const sent = adapted("gemini", object({ labels })).schema.properties.labels;
  expect(sent).toEqual({ type: "object", description: expect.stringContaining("^x-") });
});
