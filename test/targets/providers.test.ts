import { describe, expect, test } from "vitest";
import { normaliseSchema } from "../../src/core/schema/normalise/index.js";
import { TARGETS } from "../../src/core/targets/index.js";
import { adapted, bundleOf, object } from "./wire.js";

const text = { type: "string" };
const whole = { type: "integer" };

test("each target has its provider's envelope", () => {
  const schema = object({ city: text }, { required: ["city"] });
  const closed = { ...schema, additionalProperties: false };
  const [name, description] = ["forecast", "Get the forecast."];
  const annotations = { readOnlyHint: true };
  const tool = { tool_id: name, title: "Forecast", description, input_schema: schema, annotations };
  const typed = { type: "OBJECT", properties: { city: { type: "STRING" } }, required: ["city"] };
  expect(Object.fromEntries(TARGETS.map((target) => [target, bundleOf(target, [tool]).bundle.tools]))).toStrictEqual({
    "openai-chat": [{ type: "function", function: { name, description, parameters: schema } }],
    "openai-chat-strict": [{ type: "function", function: { name, description, parameters: closed, strict: true } }],
    "openai-responses": [{ type: "function", name, description, parameters: schema, strict: false }],
    "openai-responses-strict": [{ type: "function", name, description, parameters: closed, strict: true }],
    anthropic: [{ name, description, input_schema: schema }],
    "anthropic-strict": [{ name, description, input_schema: closed, strict: true }],
    gemini: [{ functionDeclarations: [{ name, description, parametersJsonSchema: schema }] }],
    "gemini-openapi": [{ functionDeclarations: [{ name, description, parameters: typed }] }],
    bedrock: [{ toolSpec: { name, description, inputSchema: { json: schema } } }],
    "gemini-interactions": [{ type: "function", name, description, parameters: schema }],
    "bedrock-strict": [{ toolSpec: { name, description, inputSchema: { json: closed }, strict: true } }],
    mcp: [{ name, title: "Forecast", description, inputSchema: schema, annotations }],
  });
});

describe.each(TARGETS)("%s", (target) => {
  test("keeps parameters that are named like keywords", () => {
    const keys = ["title", "type", "description", "default", "required", "properties", "__proto__", "constructor"];
    const input_schema = object(Object.fromEntries(keys.map((key) => [key, text])), { required: keys });
    const [{ schema }] = bundleOf(target, [{ tool_id: "post", input_schema }], { level: "minimal" }).tools;
    expect([Object.keys(schema.properties), schema.required]).toEqual([keys, keys]);
  });

  test("leaves out an empty description, and sends nothing for no tools", () => {
    expect(bundleOf(target, [{ tool_id: "ping" }]).tools[0]).not.toHaveProperty("description");
    expect(bundleOf(target, []).bundle.tools).toEqual([]);
  });
});

test("an unknown target is refused with a suggestion", () => {
  expect(() => bundleOf("antropic", [])).toThrow(expect.objectContaining({ fix: 'Did you mean "anthropic"?' }));
});

describe("the root", () => {
  test.each(["anthropic", "bedrock", "openai-chat", "gemini"])("of %s says a union in words", (target) => {
    const anyOf = [{ required: ["isbn"] }, { required: ["title"] }];
    const { schema, description, codes } = adapted(target, object({ isbn: text, title: text }, { anyOf }));
    expect(schema).toEqual(object({ isbn: text, title: text }));
    expect(description).toBe("Act. Give at least one of: isbn; title.");
    expect(codes).toEqual(["moved-to-description"]);
  });

  test("pools the alternatives of a tagged union", () => {
    const shape = (kind, key) => object({ kind: { const: kind }, [key]: whole }, { required: ["kind", key] });
    const { schema, description } = adapted("anthropic", {
      type: "object",
      oneOf: [shape("disc", "r"), shape("box", "w")],
    });
    expect(schema).toEqual(
      object({ kind: { ...text, enum: ["disc", "box"] }, r: whole, w: whole }, { required: ["kind"] }),
    );
    expect(description).toBe('Act. Give exactly one of: kind = "disc" + r; kind = "box" + w.');
  });

  test("lets a pooled key take what an open alternative allows for it", () => {
    const anyOf = [object({ size: whole }), { type: "object", additionalProperties: text }];
    expect(adapted("anthropic", { type: "object", anyOf }).schema.properties.size).toEqual({ anyOf: [whole, text] });
  });

  test("with no parameters gets `properties` for OpenAI, and goes for gemini-openapi", () => {
    expect(adapted("openai-chat", { type: "object" }).schema).toEqual(object({}));
    expect(adapted("gemini-openapi", object({}, { required: [] })).tools[0]).not.toHaveProperty("parameters");
  });
});

test("OpenAI gets `items` on every array, also in a list of types", () => {
  const { schema, codes } = adapted("openai-chat", object({ a: { type: "array" }, b: { type: ["array", "null"] } }));
  expect(schema.properties).toEqual({ a: { type: "array", items: {} }, b: { type: ["array", "null"], items: {} } });
  expect(codes).toEqual(["untyped-for-target"]);
});

test("the forms of older dialects reach no provider", () => {
  const older = object({
    size: { type: "number", maximum: 5, exclusiveMaximum: true },
    cut: { enum: ["a", null], nullable: true },
  });
  const { schema } = normaliseSchema({ $schema: "http://json-schema.org/draft-04/schema#", ...older });
  for (const target of ["anthropic", "mcp"]) {
    expect(adapted(target, schema).schema).toEqual(
      object({ size: { type: "number", exclusiveMaximum: 5 }, cut: { enum: ["a", null] } }),
    );
  }
});

describe("gemini-openapi", () => {
  const sent = (value, more = {}) => adapted("gemini-openapi", object({ value }, more)).schema.properties.value;

  test.each([
    ["a type or null", { type: ["integer", "null"] }, { type: "INTEGER", nullable: true }],
    [
      "two types",
      { type: ["string", "number"], minimum: 1 },
      { anyOf: [{ type: "STRING" }, { type: "NUMBER", minimum: 1 }] },
    ],
    ["an enum of numbers", { ...whole, enum: [1, 4] }, { type: "INTEGER", description: "One of 1, 4." }],
    ["a const", { const: "v2" }, { type: "STRING", enum: ["v2"] }],
    ["an open bound", { type: "number", exclusiveMaximum: 1 }, { type: "NUMBER", description: "Less than 1." }],
    ["an open bound on integers", { ...whole, exclusiveMinimum: 0 }, { type: "INTEGER", minimum: 1 }],
    ["a count", { ...text, maxLength: 8 }, { type: "STRING", maxLength: "8" }],
    ["fields that it does not know", { ...text, "x-ui": 1, required: ["a"] }, { type: "STRING" }],
    [
      "types that are only implied",
      { properties: { side: { enum: ["l", "r"] } }, additionalProperties: false },
      { type: "OBJECT", properties: { side: { type: "STRING", enum: ["l", "r"] } } },
    ],
  ])("writes %s", (_, value, expected) => expect(sent(value)).toEqual(expected));

  test("writes a definition out at each use, with no warning", () => {
    const day = { $ref: "#/$defs/Day" };
    const { schema, codes } = adapted("gemini-openapi", object({ first: day, last: day }, { $defs: { Day: text } }));
    expect(schema).toEqual({ type: "OBJECT", properties: { first: { type: "STRING" }, last: { type: "STRING" } } });
    expect(codes).toEqual([]);
  });

  test("cuts definitions that would multiply without end", () => {
    const fork = (i) => object({ left: { $ref: `#/$defs/d${i + 1}` }, right: { $ref: `#/$defs/d${i + 1}` } });
    const $defs = Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`d${i}`, i < 59 ? fork(i) : text]));
    const { schema, codes } = adapted("gemini-openapi", { ...fork(-1), $defs });
    expect(JSON.stringify(schema).length).toBeLessThan(200_000);
    expect(codes).toEqual(["references-cut"]);
  });
});

describe("recursion", () => {
  const list = (required) => {
    const Link = { anyOf: [text, object({ next: { $ref: "#/$defs/Link" } }, { required })] };
    return object({ head: { $ref: "#/$defs/Link" } }, { $defs: { Link } });
  };

  test("through required properties is unrolled for Gemini, and the loop is named", () => {
    const { schema, diagnostics } = adapted("gemini", list(["next"]));
    expect(JSON.stringify(schema)).not.toContain("$ref");
    expect(diagnostics).toMatchObject([{ code: "references-cut", message: expect.stringContaining("Link > Link") }]);
  });

  test("stays where the provider takes it", () => {
    expect(adapted("gemini", list([])).schema).toEqual(list([]));
    expect(adapted("mcp", list(["next"])).schema).toEqual(list(["next"]));
    expect(adapted("openai-chat-strict", list(["next"])).strict).toBe(true);
  });

  test("makes a tool non-strict for Anthropic", () => {
    const { strict, schema, codes } = adapted("anthropic-strict", list([]));
    expect([strict, schema, codes]).toEqual([undefined, list([]), ["sent-non-strict"]]);
  });
});

test("MCP gets no boolean property and no output schema that an older client refuses", () => {
  const { tools, codes } = bundleOf("mcp", [
    { tool_id: "a", input_schema: object({ any: true }), output_schema: object({ any: true }) },
    { tool_id: "b", output_schema: { type: "array" } },
  ]);
  expect([tools[0].schema, tools[0].outputSchema]).toEqual([object({ any: {} }), object({ any: {} })]);
  expect(tools[1]).not.toHaveProperty("outputSchema");
  expect(codes).toEqual(["output-schema-left-out"]);
});

describe("a request", () => {
  const many = (length) => Array.from({ length }, (_, i) => ({ tool_id: `tool_${i}` }));

  test("of too many tools is whole, with a warning that points to profiles", () => {
    expect(bundleOf("openai-chat", many(128)).codes).toEqual([]);
    const { tools, diagnostics } = bundleOf("openai-chat", many(129));
    expect(tools).toHaveLength(129);
    expect(diagnostics).toMatchObject([{ code: "too-many-for-target", fix: expect.stringContaining("profiles") }]);
  });

  test("keeps a description that some models refuse, with a warning", () => {
    const { tools, codes } = bundleOf("openai-chat", [{ tool_id: "a", description: "x".repeat(1025) }]);
    expect([tools[0].description.length, codes]).toEqual([1025, ["long-for-target"]]);
  });

  test.each([
    ["anthropic", { type: "tool_search_tool_bm25_20251119", name: "tool_search_tool_bm25" }],
    ["openai-responses-strict", { type: "tool_search" }],
  ])("to %s defers what is not core, and adds the search tool", (target, search) => {
    const build = { defer_loading: true };
    const { tools } = bundleOf(target, [{ tool_id: "a", core: true }, { tool_id: "b" }], { build }).bundle;
    expect([tools[0].defer_loading, tools[1].defer_loading, tools[2]]).toEqual([undefined, true, search]);
    expect(bundleOf(target, [{ tool_id: "a", core: true }], { build }).bundle.tools).toHaveLength(1);
    expect(JSON.stringify(bundleOf("openai-chat", many(2), { build }).bundle)).not.toMatch(/defer|search/);
  });
});
