import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { ListToolsResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { specTypeSchemas } from "@modelcontextprotocol/server";
import { toStrictJsonSchema } from "openai/lib/transform";
import { expect, test } from "vitest";
import { TARGETS } from "../../src/core/targets/index.js";
import { compileValue } from "../../src/pipeline/compile.js";
import { project, repository } from "../support/cli.js";
import { corpusFiles, corpusJson } from "../support/corpus.js";
import { bundlesAtEveryLevel, corpusManifests } from "../targets/corpus.js";
import { wireTools } from "../targets/wire.js";

const cases = corpusFiles("provider-cases").map((file) => corpusJson("provider-cases", file).tool);
const { manifest: awkward } = await compileValue({ build: { defer_loading: true }, tools: cases }, "cases", {
  lint: false,
});
const manifests = [awkward, ...(await corpusManifests()).map(({ manifest }) => manifest)];
const bundlesFor = (target) => manifests.flatMap((manifest) => bundlesAtEveryLevel(manifest, target));

/** For each provider: an import, and the type of a request's `tools`. */
const SDK_TYPES = {
  "openai-chat": ['import type OpenAI from "openai"', 'OpenAI.Chat.ChatCompletionCreateParams["tools"]'],
  "openai-responses": ['import type OpenAI from "openai"', 'OpenAI.Responses.ResponseCreateParams["tools"]'],
  anthropic: ['import type Anthropic from "@anthropic-ai/sdk"', 'Anthropic.MessageCreateParams["tools"]'],
  gemini: ['import { type Tool, Type } from "@google/genai"', "Tool[]"],
  bedrock: ['import type { ToolConfiguration } from "@aws-sdk/client-bedrock-runtime"', 'ToolConfiguration["tools"]'],
  mcp: ['import type { Tool } from "@modelcontextprotocol/sdk/types.js"', "Tool[]"],
};

/** Each distinct entry as a list of its own, so that the compiler checks it as a fresh literal. */
function distinctLists(target) {
  const entries = bundlesFor(target).flatMap(({ tools }) => tools);
  const singles = entries.flatMap(
    (entry) => entry.functionDeclarations?.map((one) => ({ functionDeclarations: [one] })) ?? entry,
  );
  const lists = [...new Set(singles.map((entry) => JSON.stringify([entry])))];
  // The SDK declares the type names as a string enum, which no literal is assignable to.
  return target === "gemini-openapi"
    ? lists.map((list) => list.replace(/"type":"([A-Z]+)"/g, '"type":Type.$1'))
    : lists;
}

test.each(TARGETS)("%s bundles type-check against the official SDK", (target) => {
  const [importLine, type] = SDK_TYPES[target.replace(/-(strict|openapi)$/, "")];
  const lists = distinctLists(target);
  const source = [
    importLine,
    `declare function send(tools: ${type}): void`,
    "// @ts-expect-error: the check can fail",
    "() => send([{ unknownField: 1 }])",
    // A function each: flow analysis of one long body is quadratic.
    ...lists.map((list) => `() => send(${list})`),
  ];
  const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, module: "nodenext", types: [] };
  const folder = project({
    "bundles.mts": source.join(";\n"),
    "tsconfig.json": { compilerOptions, files: ["bundles.mts"] },
  });
  symlinkSync(join(repository, "test/interop/node_modules"), folder.path("node_modules"));
  const tsc = spawnSync(join(repository, "node_modules/.bin/tsc"), ["--project", folder.dir], { encoding: "utf8" });
  expect(lists.length).toBeGreaterThan(5000);
  expect([tsc.status, tsc.stdout.slice(0, 2000)]).toEqual([0, ""]);
});

test.each(["openai-chat-strict", "openai-responses-strict"])(
  "%s passes the openai package's strict check",
  (target) => {
    const strict = bundlesFor(target).flatMap((bundle) => wireTools(bundle).filter((tool) => tool.strict));
    expect(strict.length).toBeGreaterThan(5000);
    // The check repairs what it can, so a schema has only passed if it comes back the same.
    for (const { name, schema } of strict) expect(toStrictJsonSchema(structuredClone(schema)), name).toEqual(schema);
  },
);

test("mcp bundles parse with both versions of the official SDK, and lose nothing", () => {
  for (const { tools } of bundlesFor("mcp")) {
    expect(ListToolsResultSchema.parse({ tools })).toEqual({ tools });
    for (const tool of tools) expect(specTypeSchemas.Tool["~standard"].validate(tool)).toEqual({ value: tool });
  }
});
