import { describe, expect, test } from "vitest";
import { LEVELS } from "../../src/core/model/index.js";
import { resolveCall } from "../../src/core/targets/index.js";
import { project } from "../support/cli.js";
import { adapted, bundleOf, object } from "./wire.js";

const text = { type: "string" };
const tool = (tool_id, rest = {}) => ({
  tool_id,
  description: `Do ${tool_id}.`,
  input_schema: object({ q: text }),
  ...rest,
});
const entriesOf = (target, tools, header) => bundleOf(target, tools, header).bundle.tools;

describe.each(["anthropic-strict", "bedrock-strict"])("%s", (target) => {
  test.each(LEVELS)("sends no enum beside a list of types at %s", (level) => {
    const input_schema = object({
      a: { anyOf: [{ type: "string", enum: ["open", "closed"] }, { type: "null" }], default: null },
      b: { type: ["string", "null"], enum: ["x", 1, null] },
      c: { type: ["integer", "null"], const: 1 },
    });
    const [{ schema, strict }] = bundleOf(target, [tool("list", { input_schema })], { level }).tools;
    const values = (node) => node.enum ?? node.anyOf?.flatMap(values) ?? [node.type === "null" ? null : node.const];
    expect([strict, Object.values(schema.properties).map(values)]).toEqual([
      true,
      [["open", "closed", null], ["x", null], [1]],
    ]);
    expect(JSON.stringify(schema)).not.toContain('"type":[');
  });

  test("gives a list that may be null an alternative of its own", () => {
    const { schema } = adapted(target, object({ tags: { type: ["array", "null"], items: text } }));
    expect(schema.properties.tags).toEqual({ anyOf: [{ type: "array", items: text }, { type: "null" }] });
  });
});

test.each(["anthropic-strict", "openai-responses-strict"])(
  "%s sends no enum value that the type rules out",
  (target) => {
    const properties = { size: { ...text, enum: ["s", null] }, tags: { type: "array", items: text, enum: ["a", "b"] } };
    const { schema, codes } = adapted(target, object(properties, { required: ["size", "tags"] }));
    const tags = { type: "array", items: text, description: 'One of "a", "b".' };
    expect([schema.properties, codes]).toEqual([{ size: { ...text, enum: ["s"] }, tags }, ["moved-to-description"]]);
  },
);

describe("mcp", () => {
  test("passes on _meta, icons and execution", () => {
    const fields = {
      icons: [{ src: "a.png", sizes: ["48x48"] }],
      execution: { taskSupport: "optional" },
      _meta: { k: null },
    };
    const [entry] = entriesOf("mcp", [tool("a", { metadata: { ...fields, owner: "us" } })]);
    expect(entry).toEqual({ name: "a", description: "Do a.", inputSchema: object({ q: text }), ...fields });
  });

  test("leaves out what would make a client refuse the list, and says so unless it is null", () => {
    const annotations = { title: null, readOnlyHint: "maybe", destructiveHint: false, idempotentHint: null, own: 1 };
    const metadata = { icons: [{ src: "a.png", theme: null }], execution: { taskSupport: "never" }, _meta: "x" };
    const { bundle, diagnostics } = bundleOf("mcp", [tool("a", { annotations, metadata })]);
    const { name, description, inputSchema, ...rest } = bundle.tools[0];
    expect(rest).toEqual({ annotations: { destructiveHint: false, own: 1 }, icons: [{ src: "a.png" }] });
    const message = expect.stringContaining("`readOnlyHint`, `execution` and `_meta`");
    expect(diagnostics).toMatchObject([{ code: "field-left-out", message }]);
  });

  test("a tool that is only for an app is offered to no model, unless the catalog says so", () => {
    const listed = (name, visibility, rest) => ({
      name,
      description: "Act.",
      inputSchema: object({}),
      _meta: { ui: { visibility } },
      ...rest,
    });
    const tools = [
      listed("app", ["app"]),
      listed("both", ["model", "app"]),
      listed("kept", ["app"], { internal: false }),
    ];
    const { run, read } = project({ "tools.json": { tools } });
    const { json } = run("build", "tools.json", "--target", "mcp,anthropic", "--level", "none", "--format", "json");
    expect(json.diagnostics.filter(({ code }) => code === "app-only-tool").map(({ tool }) => tool)).toEqual(["app"]);
    for (const target of ["mcp", "anthropic"]) {
      expect(JSON.parse(read(`dist-manifests/bundles/${target}.none.json`)).tools.map(({ name }) => name)).toEqual([
        "both",
        "kept",
      ]);
    }
  });
});

describe("input_examples", () => {
  const sample = (input) => tool("a", { input_schema: object({ $top: { type: "integer" } }), example_call: { input } });
  const asked = { build: { input_examples: true } };

  test("are sent on request, under the keys that the model is given", () => {
    expect(entriesOf("anthropic", [sample({ $top: 3 })], asked)[0].input_examples).toEqual([{ _top: 3 }]);
    expect(entriesOf("anthropic", [sample({ $top: 3 })])[0]).not.toHaveProperty("input_examples");
  });

  test("are left out where the schema that is sent refuses them", () => {
    const { tools, codes } = bundleOf("anthropic-strict", [sample({ $top: 3, undeclared: 1 })], asked);
    expect([tools[0].input_examples, codes]).toEqual([undefined, ["renamed-for-target", "field-left-out"]]);
  });

  test("are billed", () => {
    const billed = (input_examples) => {
      const tools = {
        a: { description: "Act.", schema: object({ q: text }), sample_call: { input: { q: "red shoes" } } },
      };
      const { run } = project({ "tool_catalog.yaml": { build: { input_examples }, tools } });
      return run("tokens", "--target", "anthropic", "--level", "none", "--format", "json").json.bundles[0].estimate
        .billed_tokens;
    };
    expect(billed(true) - billed(false)).toBeGreaterThan(5);
  });
});

test("Responses takes any output schema", () => {
  const output_schema = { type: "array", items: text };
  expect(entriesOf("openai-responses", [tool("a", { output_schema })])[0].output_schema).toEqual(output_schema);
});

describe("deferred loading", () => {
  const groups = { "sales & crm": { description: "Customers." }, web: {}, loose: {} };
  const tools = [
    tool("add", { group: "sales & crm" }),
    tool("browse", { group: "web" }),
    tool("core", { group: "sales & crm", core: true }),
    tool("find", { group: "sales & crm", description: "Find a customer. It looks at names and at addresses." }),
    tool("loose"),
    tool("more", { group: "loose" }),
  ];
  const header = { groups, build: { defer_loading: true } };

  test("puts a group's deferred tools in a namespace with a name that is legal and free", () => {
    const brief = ({ type, name, description, defer_loading, tools }) =>
      tools ? [name, description, ...tools.map(brief)] : `${name ?? type}${defer_loading ? " deferred" : ""}`;
    expect(entriesOf("openai-responses", tools, header).map(brief)).toEqual([
      ["sales___crm", "Customers.", "add deferred", "find deferred"],
      ["web_tools", "Holds browse.", "browse deferred"],
      "core",
      "loose deferred",
      ["loose_tools", "Holds more.", "more deferred"],
      "tool_search",
    ]);
    expect(entriesOf("openai-responses", tools, { groups }).map(({ type }) => type)).not.toContain("namespace");
  });

  test("gives Gemini a short description to search by", () => {
    const entries = entriesOf("gemini-interactions", tools, header);
    expect(entries[3]).toMatchObject({ name: "find", defer_loading: true, short_description: "Find customer" });
    expect(entries[2]).toEqual({
      type: "function",
      name: "core",
      description: "Do core.",
      parameters: object({ q: text }),
    });
    expect(entries.at(-1)).toEqual({ type: "tool_search" });
  });
});

test("gemini-interactions says in words what that API ignores", () => {
  const { schema, codes } = adapted("gemini-interactions", object({ q: { ...text, maxLength: 5 } }));
  expect([schema.properties.q, codes]).toEqual([
    { ...text, description: "At most 5 characters." },
    ["moved-to-description"],
  ]);
});

describe("a free-text tool", () => {
  const grammar = { syntax: "regex", definition: "SELECT .*" };
  const free_text = { type: "grammar", ...grammar };
  const input_schema = object({ input: text }, { required: ["input"] });
  const sql = tool("sql", { input_schema, metadata: { free_text } });
  const named = { name: "sql", description: "Do sql." };

  test.each([
    ["openai-responses", { type: "custom", ...named, format: free_text }],
    ["openai-chat-strict", { type: "custom", custom: { ...named, format: { type: "grammar", grammar } } }],
    [
      "anthropic",
      { name: "sql", description: 'Do sql. "input" must match this regular expression:\nSELECT .*', input_schema },
    ],
  ])("in %s", (target, entry) => {
    expect(entriesOf(target, [sql])).toEqual([entry]);
  });

  test.each(["SELECT 1", '{"input": "x"}', ""])("takes the text %j as it is on OpenAI", (sent) => {
    const { manifest } = bundleOf("openai-responses", [sql]);
    const resolve = (target) => resolveCall(manifest, manifest.tools, { target, name: "sql", arguments: sent });
    expect(resolve("openai-responses")).toEqual({ ok: true, tool_id: "sql", arguments: { input: sent } });
    expect(resolve("anthropic").arguments).toEqual(sent.startsWith("{") ? { input: "x" } : undefined);
  });

  test("is a function once it has other parameters", () => {
    const [entry] = entriesOf("openai-responses", [{ ...sql, input_schema: object({ input: text, db: text }) }]);
    expect(entry.type).toBe("function");
  });
});

describe("a model that needs the Responses API", () => {
  const catalog = (build) =>
    project({ "tool_catalog.yaml": { build, tools: { a: { description: "Act.", schema: object({}) } } } });

  test.each([
    [{ model: "gpt-6-sol" }, ["needs-responses-api"]],
    [{ model: "openai/gpt-5.6-terra", targets: ["openai-chat-strict"] }, ["needs-responses-api"]],
    [{ model: "gpt-6-sol", targets: ["openai-responses"] }, []],
    [{ model: "gpt-5-mini" }, []],
  ])("with %j, a build reports %j", (build, codes) => {
    const { json } = catalog(build).run("build", "--dry-run", "--format", "json");
    expect(json.diagnostics.map(({ code }) => code)).toEqual(codes);
  });

  test("is pointed out by tokens, which leads with Responses", () => {
    const { stderr, json } = catalog({}).run("tokens", "--model", "gpt-6-sol", "--format", "json");
    expect([stderr, json.bundles[0].target]).toEqual([expect.stringContaining("Responses API"), "openai-responses"]);
  });
});
