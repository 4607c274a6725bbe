import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { toJsonSchema } from "@valibot/to-json-schema";
import { generateText, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod/v4";
import { compareSchemas } from "../../src/core/schema/compare/index.js";
import { compile, compileValue } from "../../src/pipeline/compile.js";
import { repository } from "../support/cli.js";
import { corpusJson, corpusTest } from "../support/corpus.js";
import { readInMemory } from "../typescript/support.js";
import { programFrom, settings } from "./typescript-programs.js";

async function listedBy({ server }) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "test", version: "1.0.0" });
  onTestFinished(() => client.close());
  await Promise.all([server.connect(far), client.connect(near)]);
  return (await client.listTools()).tools;
}

/** The tools that the AI SDK hands to a model. */
async function sentBy({ tools }) {
  const model = new MockLanguageModelV3({ doGenerate: () => Promise.reject(new Error("Sent.")) });
  await expect(generateText({ model, tools, prompt: "Hello", maxRetries: 0 })).rejects.toThrow("Sent.");
  return model.doGenerateCalls[0].tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
  }));
}

/** With `isVerbatim`, the schemas must be spelt alike as well as accept the same calls. */
async function expectSameTools(path, listed, count, isVerbatim = () => true) {
  const read = await compile(join(repository, "test/interop", path), { lint: false });
  const real = (await compileValue({ tools: listed }, "listed")).manifest.tools;
  expect(read.diagnostics).toEqual([]);
  expect(real).toHaveLength(count);
  const outline = ({ tool_id, title, description, annotations }) => ({ tool_id, title, description, annotations });
  expect(read.manifest.tools.map(outline)).toEqual(real.map(outline));
  for (const [index, { tool_id, input_schema, output_schema }] of read.manifest.tools.entries()) {
    const other = real[index].input_schema;
    const verdicts = [
      compareSchemas(input_schema, other, { exact: true }),
      compareSchemas(other, input_schema, { exact: true }),
    ];
    expect(verdicts, tool_id).toEqual([{ verdict: "safe" }, { verdict: "safe" }]);
    if (isVerbatim(tool_id)) expect(input_schema, tool_id).toEqual(other);
    expect(output_schema, tool_id).toEqual(real[index].output_schema);
  }
}

test("what toolreg reads is what version 1 of the MCP SDK lists", async () => {
  const listed = await listedBy(await import("./fixtures/typescript/mcp.js"));
  // For Zod 3 the SDK refers back to a part that is used twice, where toolreg writes it out.
  await expectSameTools("fixtures/typescript/mcp.ts", listed, 9, (id) => id !== "create_v3");
});

test("what toolreg reads is what the current MCP SDK lists", async () => {
  const listed = await listedBy(await import("./fixtures/typescript/mcp-current.js"));
  await expectSameTools("fixtures/typescript/mcp-current.ts", listed, 5);
});

test("what toolreg reads is what the AI SDK sends", async () => {
  await expectSameTools("fixtures/typescript/ai.ts", await sentBy(await import("./fixtures/typescript/ai.js")), 5);
});

corpusTest("the published filesystem server is read as it lists itself", async () => {
  const path = "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js";
  await expectSameTools(path, corpusJson("mcp", "filesystem.json").tools, 14);
});

test("Valibot and ArkType schemas accept what their own converters say", async () => {
  const { valibot, arktype } = await import("./fixtures/typescript/builders.js");
  const listed = [
    ...valibot.map((one) => ({ ...one, inputSchema: toJsonSchema(one.inputSchema, { target: "draft-2020-12" }) })),
    ...arktype.map((one) => ({
      ...one,
      inputSchema: one.inputSchema["~standard"].jsonSchema.input({ target: "draft-2020-12" }),
    })),
  ];
  await expectSameTools("fixtures/typescript/builders.ts", listed, 7, () => false);
});

const IMPORTS = `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js"; import { tool } from "ai";
  import { z } from "zod/v4"; import { isOn, limit } from "settings";`;

/** What a generated program offers when it runs, and what is read from its text. */
async function runAndRead(choices) {
  const program = programFrom(choices);
  const scope = { McpServer, tool, z, ...settings };
  const made = new Function(...Object.keys(scope), `${program}; return { server, tools };`)(...Object.values(scope));
  const offered = [...(await listedBy(made)), ...(Object.keys(made.tools).length > 0 ? await sentBy(made) : [])];
  const outline = (description, { properties = {}, required = [] } = {}, annotations = undefined) => ({
    description,
    input_schema: { properties, required: required.toSorted() },
    annotations,
  });
  const { declarations, unread } = readInMemory({ "server.js": IMPORTS + program });
  return {
    program,
    unread,
    live: new Map(offered.map((one) => [one.name, outline(one.description, one.inputSchema, one.annotations)])),
    read: new Map(
      declarations.map(({ id, fields }) => [id, outline(fields.description, fields.input_schema, fields.annotations)]),
    ),
  };
}

test("a generated program is read as it runs, or the reading says where it is partial", async () => {
  const counts = { tools: 0, exact: 0 };
  const choices = fc.array(fc.nat(419), { minLength: 80, maxLength: 80 });
  const property = fc.asyncProperty(choices, fc.nat(79), async (numbers, edited) => {
    const { program, live, read, unread } = await runAndRead(numbers);
    for (const id of new Set([...live.keys(), ...read.keys()])) {
      const gaps = unread.filter((one) => one.tool === id);
      const isUnsure = read.has(id) ? gaps.some(({ field }) => !field) : unread.some((one) => !one.tool);
      expect(live.has(id) === read.has(id) || isUnsure, `Is ${id} offered by ${program}`).toBe(true);
      counts.tools++;
      if (!live.has(id) || !read.has(id) || isUnsure) continue;
      for (const [field, value] of Object.entries(live.get(id))) {
        if (!gaps.some((gap) => gap.field === field)) expect(read.get(id)[field], `${id} in ${program}`).toEqual(value);
      }
      if (gaps.length === 0) counts.exact++;
    }
    // An edit that changes what is offered changes what is read, or a digest.
    const after = await runAndRead(numbers.with(edited, numbers[edited] + 1));
    const seen = (side) => [[...side.read], side.unread.map(({ tool, digest }) => `${tool}/${digest}`).sort()];
    if (JSON.stringify([...after.live]) === JSON.stringify([...live])) return;
    expect(seen(after), `${program} became ${after.program}`).not.toEqual(seen({ read, unread }));
  });
  await fc.assert(property, { seed: 12, numRuns: Number(process.env.TOOLREG_PROGRAMS ?? 120), endOnFailure: true });
  // Calling everything partial would pass the rest.
  expect(counts.exact / counts.tools).toBeGreaterThan(0.25);
}, 240_000);
