import { describe, expect, test } from "vitest";
import { Registry } from "../../src/core/index.js";
import { Project } from "../../src/pipeline/index.js";
import { project } from "../support/cli.js";

const text = { type: "string" };
const object = (properties, required?) => ({ type: "object", properties, ...(required && { required }) });

/** Compiles the first file. */
async function read(files) {
  const { manifest, diagnostics } = await new Project({ cwd: project(files).dir }).compile(Object.keys(files)[0], {
    lint: false,
  });
  const tools = Object.fromEntries((manifest?.tools ?? []).map((tool) => [tool.tool_id, tool]));
  return { manifest, tools, diagnostics, codes: diagnostics.map(({ code }) => code) };
}

describe("YAML words", () => {
  test("are booleans wherever a boolean belongs, and nowhere else", async () => {
    const { tools, codes } = await read({
      "a.yaml": `
tools:
  listed:
    annotations: { readOnlyHint: yes, destructive_hint: "false", openWorldHint: null, title: null, mine: no }
    parameters: [{ name: a, required: Yes }, { name: b, required: no }, { name: c, optional: off }]
  mapped:
    schema:
      type: object
      additionalProperties: no
      properties:
        wide: { type: boolean, default: off, required: on }
        land: { type: string, enum: [no, se], default: no, nullable: no, required: no }
        lamp: { type: object, properties: { on: { type: boolean } }, required: on }
    sample_call: { wide: yes, land: no }
`,
    });
    expect(codes).toEqual([]);
    expect(tools.listed.annotations).toEqual({ readOnlyHint: true, destructiveHint: false, mine: "no" });
    expect(tools.listed.input_schema).toEqual(object({ a: {}, b: {}, c: {} }, ["a", "c"]));
    const properties = {
      wide: { type: "boolean", default: false },
      land: { ...text, enum: ["no", "se"], default: "no" },
      lamp: object({ on: { type: "boolean" } }, ["on"]),
    };
    expect(tools.mapped.input_schema).toEqual({ ...object(properties, ["wide"]), additionalProperties: false });
    expect(tools.mapped.example_call.input).toEqual({ wide: true, land: "no" });
  });

  test("a hint that is no boolean draws a warning", async () => {
    const { diagnostics } = await read({
      "a.yaml": "tools: { a: { annotations: { readOnlyHint: sure }, schema: [] } }",
    });
    expect(diagnostics).toMatchObject([{ code: "invalid-value", severity: "warning", column: 30 }]);
  });

  test("numbers in the enum of a string stay as they were typed", async () => {
    const choice = "type: string, enum: ['07', 08, 1.10, True], default: 1.10";
    const { tools, codes } = await read({
      "a.yaml": `
$defs: { Choice: { ${choice} } }
tools:
  a: { schema: { type: object, properties: { x: { ${choice} }, y: { $ref: "#/$defs/Choice" } } } }
  b: { parameters: [{ name: x, ${choice} }], output_schema: { ${choice} } }
`,
    });
    const { a, b } = tools;
    for (const found of [
      a.input_schema.properties.x,
      a.input_schema.$defs.Choice,
      b.input_schema.properties.x,
      b.output_schema,
    ]) {
      expect(found).toEqual({ ...text, enum: ["07", "08", "1.10", "True"], default: "1.10" });
    }
    expect(codes.filter((code) => code === "repaired-schema")).toHaveLength(4);
  });

  test("a bound in quotes is repaired, with a warning", async () => {
    const schema = object({ n: { type: "number", maximum: "1000", exclusiveMinimum: "-0.5" }, s: { maxLength: "3" } });
    const { tools, codes } = await read({
      "a.json": { tools: { a: { schema } }, build: { budgets: { total: "900" } } },
    });
    expect(tools.a.input_schema.properties).toEqual({
      n: { type: "number", maximum: 1000, exclusiveMinimum: -0.5 },
      s: { maxLength: 3 },
    });
    expect(codes).toEqual(["repaired-schema", "repaired-schema", "repaired-schema", "invalid-value"]);
  });
});

describe("provider lists", () => {
  const fn = (name) => ({ type: "function", name, parameters: object({}) });

  test("namespaces keep equal names apart, and leave the others alone", async () => {
    const space = (name, ...tools) => ({ type: "namespace", name, tools: tools.map(fn) });
    const { tools, codes } = await read({
      "a.json": [space("mail", "find", "send"), space("wiki", "find"), fn("find")],
    });
    expect([Object.keys(tools), codes]).toEqual([["find", "mail_find", "send", "wiki_find"], []]);
    expect(tools.wiki_find).toMatchObject({ category: "wiki", binding: { name: "find", namespace: "wiki" } });
  });

  test("a free-text tool reads the same in both shapes, and Anthropic's custom tool is a function", async () => {
    const grammar = { syntax: "regex", definition: "\\d+" };
    const [responses, chat, anthropic] = await Promise.all(
      [
        { type: "custom", name: "a", format: { type: "grammar", ...grammar } },
        { type: "custom", custom: { name: "a", format: { type: "grammar", grammar } } },
        { type: "custom", name: "a", input_schema: object({ q: text }) },
      ].map((tool) => read({ "a.json": [tool] })),
    );
    expect(chat.tools).toEqual(responses.tools);
    expect(Registry.from(chat.manifest).bundle({ target: "openai-responses" }).tools).toMatchObject([
      { type: "custom", name: "a", format: { type: "grammar", ...grammar } },
    ]);
    expect(anthropic.tools.a.input_schema).toEqual(object({ q: text }));
  });

  test.each([
    [{ type: "tool_search_tool_regex", name: "tool_search_tool_regex" }, 1],
    [{ type: "tool_search", execution: "client", description: "Find.", parameters: object({}) }, 1],
    [{ type: "web_fetch_20250910", name: "web_fetch" }, 1],
    [{ type: "mcp_server", name: "docs", url: "https://example.com" }, 1],
    [{ googleSearch: {}, url_context: {}, codeExecution: null }, 2],
    [{ functionDeclarations: [], codeExecution: {} }, 1],
  ])("%j is passed over", async (item, count) => {
    const own = { name: "a", type: "mcp", description: "Mine.", parameters: object({}) };
    const { tools, codes } = await read({ "a.json": [item, own] });
    expect([Object.keys(tools), codes.filter((code) => code === "skipped-entry").length]).toEqual([["a"], count]);
  });

  test("Gemini's integer enum is callable", async () => {
    const parameters = {
      type: "OBJECT",
      properties: { room: { type: "INTEGER", format: "enum", enum: ["12", "14"] } },
    };
    const { tools, codes } = await read({ "a.json": [{ functionDeclarations: [{ name: "a", parameters }] }] });
    expect([tools.a.input_schema, codes]).toEqual([object({ room: { type: "integer", enum: [12, 14] } }), []]);
  });

  test("tokens counts a list with duplicate names, and warns", () => {
    const { run } = project({
      "twice.json": [fn("a"), fn("a"), fn("a_2")],
      "apart.json": [fn("a"), fn("a_3"), fn("a_2")],
    });
    const [twice, apart] = ["twice.json", "apart.json"].map((file) => run("tokens", file, "--target", "mcp"));
    expect([twice.status, twice.stdout.replace("twice", "apart")]).toEqual([0, apart.stdout]);
    expect(twice.stderr).toContain('counted as "a_3"');
  });
});

describe("MCP Toolbox", () => {
  const body = `
source: db
description: List the boats.
statement: SELECT 1
parameters:
  - { name: port, type: string, description: The port., allowedValues: [1.10, Oslo] }
  - { name: length, type: float, minValue: 2, required: no }
  - { name: crew, type: array, items: { name: one, type: map, valueType: integer }, default: [] }
  - { name: user, type: string, authServices: [{ name: login, field: sub }] }
  - { name: tenant, type: string, secure: true }
templateParameters:
  - { name: table, type: string, excludedValues: ["^sys"] }
`;
  const layouts = {
    map: `sources: { db: { kind: sqlite } }\ntoolsets: { fleet: [boats] }\ntools:\n  boats:\n    kind: sqlite-sql${body.replaceAll("\n", "\n    ")}`,
    documents: `kind: source\nname: db\ntype: sqlite\n---\nkind: tool\nname: boats\ntype: sqlite-sql${body}---\nkind: toolset\nname: fleet\ntools: [boats]`,
  };

  test.each(Object.entries(layouts))("as %s", async (_, yaml) => {
    const { tools, codes } = await read({ "tools.yaml": yaml });
    expect([Object.keys(tools), codes]).toEqual([["boats"], []]);
    expect(tools.boats).toMatchObject({ tags: ["fleet"], binding: { type: "sqlite-sql", source: "db" } });
    const properties = {
      port: { ...text, description: "The port.", enum: ["1.10", "Oslo"] },
      length: { type: "number", minimum: 2 },
      crew: { type: "array", items: { type: "object", additionalProperties: { type: "integer" } }, default: [] },
      table: { ...text, not: { pattern: "^sys" } },
    };
    expect(tools.boats.input_schema).toEqual(object(properties, ["port", "table"]));
  });

  test("an error is at its place in the file", async () => {
    const { diagnostics } = await read({
      "tools.yaml": layouts.documents.replace("name: table, type: string", "name: table, type: strng"),
    });
    expect(diagnostics).toMatchObject([{ code: "invalid-schema", line: 18, column: 20 }]);
  });

  test("parameters that only the server knows are not taken for none", async () => {
    expect(
      (await read({ "tools.yaml": "kind: tool\nname: run\ntype: sqlite-execute-sql\nsource: db" })).codes,
    ).toContain("unread-schema");
  });

  test("a catalog whose tools have a kind and a source is still a catalog", async () => {
    const { tools } = await read({
      "a.json": { tools: { a: { kind: "query", source: "crm", schema: object({ q: text }) } } },
    });
    expect(tools.a).toMatchObject({ input_schema: object({ q: text }), metadata: { kind: "query" } });
  });
});

describe("UTCP", () => {
  const manual = (inputs) => ({
    utcp_version: "1.0.1",
    tools: [
      {
        name: "tide",
        inputs,
        outputs: {},
        tool_call_template: { call_template_type: "http", url: "https://example.com" },
      },
    ],
  });

  test("reads inputs, also as the Python library writes them", async () => {
    const { tools, codes } = await read({
      "a.json": manual(object({ port: { ...text, const: null, default: null } })),
    });
    expect([tools.tide.input_schema, tools.tide.binding, codes]).toEqual([
      object({ port: text }),
      { type: "http" },
      [],
    ]);
  });

  test("a newly required parameter fails the gate", () => {
    const { run } = project({
      "old.json": manual(object({ port: text })),
      "new.json": manual(object({ port: text }, ["port"])),
    });
    expect(run("diff", "old.json", "new.json", "--fail-on", "breaking").status).toBe(1);
  });
});

test("Dify: a provider file leads to its tools, which have only the model's parameters", async () => {
  const { tools, codes } = await read({
    "provider/sea.yaml": "identity: { name: sea }\ntools: [tools/waves.yaml]",
    "tools/waves.yaml": `
identity: { name: waves, label: { zh_Hans: 海浪, en_US: Waves } }
description: { human: { en_US: For people. }, llm: Get the wave height. }
parameters:
  - { name: model, type: select, form: llm, required: yes, llm_description: The model., options: [{ value: 1.10 }, { value: b }] }
  - { name: hours, type: number, form: llm, min: 1, default: 6, human_description: { en_US: Hours ahead. } }
  - { name: spot, type: object, form: llm, required: true, input_schema: { properties: { lat: {} }, required: [lat] } }
  - { name: chart, type: file, form: llm }
  - { name: unit, type: string, form: form, required: true }
`,
  });
  const properties = {
    model: { ...text, enum: ["1.10", "b"], description: "The model." },
    hours: { type: "number", minimum: 1, default: 6, description: "Hours ahead." },
    spot: object({ lat: {} }, ["lat"]),
  };
  expect(codes).toEqual([]);
  expect(tools.waves).toMatchObject({ title: "Waves", description: "Get the wave height." });
  expect(tools.waves.input_schema).toEqual(object(properties, ["model", "spot"]));
});

test.each([
  "identity: { name: a }\nparameters: [{ name: q, type: string, form: LLM. }]",
  "identity: { name: a }\nparameters: [{ name: q, type: string, form: llm, required: always }]",
  "{ kind: tool, name: a, type: http,\nqueryParams: [{ name: q, type: string, secure: perhaps }] }",
])("a setting that decides about a parameter is never guessed (%#)", async (yaml) => {
  expect((await read({ "a.yaml": yaml })).diagnostics).toMatchObject([{ code: "invalid-value", line: 2 }]);
});

test.each([
  { kind: "toolset", name: "mine", tools: { a: { schema: object({ q: text }) } } },
  { kind: "tool", name: "a", type: "lookup", parameters: object({ q: text }) },
])("a catalog with a kind of its own is not taken for Toolbox's (%#)", async (catalog) => {
  expect((await read({ "a.json": catalog })).tools.a.input_schema).toEqual(object({ q: text }));
});

test("VS Code: an extension's languageModelTools", async () => {
  const tool = {
    name: "open_map",
    displayName: "%map%",
    modelDescription: "Open a map.",
    userDescription: "Maps!",
    when: "ready",
  };
  const { tools, codes } = await read({
    "package.json": {
      name: "maps",
      contributes: { languageModelTools: [{ ...tool, inputSchema: object({ place: text }) }, { name: "b" }] },
    },
    "package.nls.json": { map: "Map" },
  });
  expect(codes).toEqual([]);
  expect(tools.open_map).toMatchObject({ title: "Map", description: "Open a map.", metadata: { when: "ready" } });
  expect([tools.open_map.input_schema, tools.b.input_schema]).toEqual([object({ place: text }), object({})]);
});

describe("an unknown key that looks like a schema", () => {
  test.each([
    [{ args_schema: object({ q: text }) }, true],
    [{ fields: [{ name: "q", type: "str" }] }, true],
    [{ inputs: { q: text } }, true],
    [{ inputs: { q: text }, schema: object({}) }, false],
    [{ returns: object({}), "x-mine": object({}), owner: { type: "team" } }, false],
  ])("%j", async (fields, isWarned) => {
    const { codes } = await read({ "a.json": [{ name: "a", description: "Do it.", ...fields }] });
    expect(codes.includes("unread-schema")).toBe(isWarned);
  });

  test("is a warning in diff too", () => {
    const list = (required) => [{ name: "a", description: "Do it.", inputs: object({ q: text }, required) }];
    const { run } = project({ "old.json": list([]), "new.json": list(["q"]) });
    expect(run("diff", "old.json", "new.json").stderr).toContain('"inputs" looks like one');
  });
});
