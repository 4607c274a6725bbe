import { expect, test } from "vitest";
import { object, read, STRING, ZOD } from "./support.js";

const PRELUDE = `${ZOD}
  const description = "Finds.";
  const shape = { q: z.string() };
  const schema = z.object(shape);
  const json = { type: "object", properties: { q: { type: "string" } }, required: ["q"] };
  const run = async () => "";
`;

test.each([
  ["MCP", 'server.registerTool("find", { description, inputSchema: shape }, run)'],
  ["MCP tasks", 'server.experimental.tasks.registerToolTask("find", { description, inputSchema: schema }, {})'],
  ["MCP .tool", 'this.server.tool("find", description, shape, { readOnlyHint: true }, handlers.find)'],
  ["FastMCP", 'server.addTool({ name: "find", description, parameters: schema, execute: run })'],
  ["AI SDK", 'import { tool } from "ai"; export const find = tool({ description, inputSchema: schema })'],
  [
    "AI SDK 4",
    'import { tool as t, jsonSchema } from "ai"; go({ tools: { find: t({ description, parameters: jsonSchema(json) }) } })',
  ],
  [
    "AI SDK, under another key",
    'import { tool } from "ai"; const x = tool({ description, inputSchema: schema }); go({ tools: { find: x } })',
  ],
  [
    "AI SDK, from a function",
    'import { tool } from "ai"; export const find = (key) => tool({ description, inputSchema: schema })',
  ],
  ["AI SDK, plain", "go({ tools: { find: { description, inputSchema: schema, execute: run } } })"],
  ["LangChain", 'import { tool } from "@langchain/core/tools"; tool(run, { name: "find", description, schema })'],
  ["LangChain, dynamic", 'new DynamicStructuredTool({ name: "find", description, schema, func: run })'],
  [
    "LangChain, class",
    'class Find extends StructuredTool { name = "find"; description = description; schema = schema }',
  ],
  ["OpenAI Agents", 'import { tool } from "@openai/agents"; tool({ name: "find", description, parameters: schema })'],
  ["Claude Agent SDK", 'import { tool } from "@anthropic-ai/claude-agent-sdk"; tool("find", description, shape, run)'],
  [
    "Mastra",
    'import { createTool } from "@mastra/core/tools"; createTool({ id: "find", description, inputSchema: schema })',
  ],
  ["Anthropic", 'const t = { name: "find", description, input_schema: json } as const satisfies Tool'],
  ["OpenAI", 'const t = { type: "function", function: { name: "find", description, parameters: json } }'],
  ["Bedrock", 'const t = { toolSpec: { name: "find", description, inputSchema: { json } } }'],
  [
    "Gemini",
    'import { Type } from "@google/genai"; x = { name: "find", description, parameters: { ...json, type: Type.OBJECT } }',
  ],
  [
    "TypeBox",
    'import { Type } from "@sinclair/typebox"; x = { name: "find", description, parameters: Type.Object({ q: Type.String() }) }',
  ],
  ["a converted schema", 'x = { name: "find", description, inputSchema: z.toJSONSchema(schema) }'],
  ["a spread", 'const common = { description, inputSchema: json }; x = { ...common, name: "find" }'],
])("%s", async (_, source) => {
  const { tools, ids, findings } = await read(PRELUDE + source);
  expect({ ids, findings }).toEqual({ ids: ["find"], findings: [] });
  expect(tools.find).toMatchObject({ description: "Finds.", input_schema: object({ q: STRING }) });
});

test.each([
  ["a loop", 'for (const name of ["a", "b"]) server.tool(name, description, shape, run)'],
  ["entries", "Object.entries({ a: shape, b: shape }).forEach(([name, s]) => server.tool(name, description, s, run))"],
  [
    "a helper",
    'function add(name, s) { server.registerTool(name, { description, inputSchema: s }, run) } add("a", shape); add("b", schema)',
  ],
  [
    "a factory",
    'const make = (name) => ({ name, description, inputSchema: json }); const all = [make("a"), make("b")]',
  ],
  [
    "definitions that a loop registers",
    `const all = [{ name: "a", description, schema, run }, { name: "b", description, schema, run }];
     function setUp(list) { for (const t of list) server.tool(t.name, t.description, t.schema.shape, t.run) }
     setUp(all)`,
  ],
  [
    "definitions that are registered under other names",
    `const all = [{ name: "A", description, schema, run }, { name: "B", description, schema, run }];
     all.forEach((t) => server.registerTool(t.name.toLowerCase(), { description, inputSchema: t.schema }, t.run))`,
  ],
  [
    "a list handler",
    `const all = [{ name: "a", description, inputSchema: json }]; all.push({ ...all[0], name: "b" });
     server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: all.map((t) => ({ ...t })) }))`,
  ],
  [
    "a base class",
    `abstract class Base { abstract id: string; args = shape; add(s) { s.tool(this.id, description, this.args, run) } }
     class A extends Base { id = "a" }
     class B extends Base { get id() { return "b" } }`,
  ],
  [
    "instances",
    `class Named { constructor(private id: string) {} add(s) { s.tool(this.id, description, shape, run) } }
     new Named("a"); new Named("b")`,
  ],
])("each tool is found once through %s", async (_, source) => {
  const { tools, ids, findings } = await read(PRELUDE + source);
  expect({ ids, findings }).toEqual({ ids: ["a", "b"], findings: [] });
  for (const id of ids) expect(tools[id]).toMatchObject({ description: "Finds.", input_schema: object({ q: STRING }) });
});

test.each([
  'const p = { name: "id", in: "path", description, schema: { type: "string" } }',
  'const format = { type: "json_schema", json_schema: { name: "answer", description, schema: json } }',
  'const command = { name: "build", description, parameters: ["--watch"] }',
  'server.registerPrompt("review", { description, argsSchema: shape }, run)',
  'const form = { name: "signup", description, schema }',
  'editor.tool("brush", 3)',
])("%s is no tool", async (source) => {
  const { ids, findings } = await read(`${PRELUDE} ${source}; server.tool("real", run)`);
  expect({ ids, findings }).toEqual({ ids: ["real"], findings: [] });
});

test("a tool belongs to the source that names it, wherever it is registered", async () => {
  const call = 'import { add } from "../lib/add.js"; add("find", "Finds.");';
  const files = {
    "lib/add.ts": "export const add = (name, text) => server.tool(name, text, async () => {});",
    "shop/tools.ts": call,
    "docs/tools.ts": call,
  };
  const sources = ["shop", "docs"].map((name) => ({ path: `${name}/*.ts`, prefix: `${name}_` }));
  expect(await read(files, { sources })).toMatchObject({ ids: ["docs_find", "shop_find"], findings: [] });
});

test("two tools of one name are both reported", async () => {
  const { diagnostics } = await read('server.tool("a", "One.", run);\nserver.tool("a", "Two.", run);');
  expect(diagnostics).toMatchObject([{ code: "duplicate-tool", line: 2, related: [{ line: 1 }] }]);
});

test("of a tool that is declared in two branches, the first is read", async () => {
  const { tools, diagnostics } = await read(
    'if (isAdmin()) server.tool("a", "One.", run);\nelse server.tool("a", "Two.", run);',
  );
  expect(tools.a.description).toBe("One.");
  expect(diagnostics).toMatchObject([
    { code: "conditional-tool" },
    { code: "dynamic-value", line: 2, related: [{ line: 1 }] },
  ]);
});

test("a name that cannot be read is a warning", async () => {
  const { ids, findings } = await read(
    `${PRELUDE} server.tool(process.env.NAME, description, shape, run); server.tool("a", run)`,
  );
  expect({ ids, findings }).toEqual({ ids: ["a"], findings: ["warning dynamic-name: process.env.NAME"] });
});

test("a registration that cannot be followed is a warning when no definition could account for it", async () => {
  const { findings } = await read('for (const t of load()) server.registerTool(t.name, t, run); server.tool("a", run)');
  expect(findings).toEqual(["warning dynamic-name: load"]);
});

test("a list that cannot be followed is noted, and the definitions are read", async () => {
  const { ids, findings } = await read(`${PRELUDE}
    registry.add({ name: "a", description, inputSchema: json });
    server.setRequestHandler("tools/list", () => ({ tools: registry.list() }))`);
  expect({ ids, findings }).toEqual({ ids: ["a"], findings: ["note dynamic-name: server.setRequestHandler"] });
});

test("a class that can be renamed is read under its own name", async () => {
  const { ids, findings } = await read(`${PRELUDE} class Find extends StructuredTool {
    name = "find"; description = description; schema = schema;
    constructor(options = {}) { super(); if (options.name) this.name = options.name }
  }`);
  expect({ ids, findings }).toEqual({ ids: ["find"], findings: ["warning dynamic-value: this.name"] });
});

test("an object with no schema is a tool only where something else shows it", async () => {
  const { ids, tools } = await read(`${PRELUDE}
    const tools = [{ name: "beside", description }, { name: "find", description, parameters: json }];
    const pingTool = { name: "handled", description, execute: run };
    go({ tools: [{ type: "function", name: "typed", description }] });
    const toolbar = [{ name: "bold", description }, { name: "italic", description }];
    const oddTool = { name: "odd", description, takes: schema, execute: run };
    const command = { name: "start", description, run };
  `);
  expect(ids).toEqual(["beside", "find", "handled", "typed"]);
  expect(tools.beside.input_schema).toEqual(object({}));
});

test("a LangChain tool with no object for a schema takes one text", async () => {
  const { tools } = await read(`${PRELUDE}
    import { DynamicTool, tool } from "@langchain/core/tools";
    new DynamicTool({ name: "built", description, func: run });
    tool(run, { name: "wrapped", description });
    tool(run, { name: "text", description, schema: z.string() });
  `);
  for (const id of ["built", "wrapped", "text"]) expect(tools[id].input_schema).toEqual(object({ input: STRING }, []));
});

test("an OpenAI Agents tool with no name goes by its function's", async () => {
  const { ids } = await read(`${PRELUDE}
    import { tool } from "@openai/agents";
    const a = tool({ description, parameters: schema, execute: async function lookUp() {} });
    const b = tool({ description, parameters: schema, execute: run });
  `);
  expect(ids).toEqual(["lookUp", "run"]);
});
