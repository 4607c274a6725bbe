import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { generateText } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { expect, onTestFinished, test } from "vitest";
import { compareSchemas } from "../../src/core/schema/compare/index.js";
import { compile, compileValue } from "../../src/pipeline/compile.js";
import { repository } from "../support/cli.js";
import { corpusJson } from "../support/corpus.js";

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

test("the published filesystem server is read as it lists itself", async () => {
  const path = "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js";
  await expectSameTools(path, corpusJson("mcp", "filesystem.json").tools, 14);
});
