import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { transformJSONSchema } from "@anthropic-ai/sdk/lib/transform-json-schema";
import { ListToolsResultSchema } from "@modelcontextprotocol/sdk/types.js";
import { specTypeSchemas } from "@modelcontextprotocol/server";
import { toStrictJsonSchema } from "openai/lib/transform";
import { expect } from "vitest";
import { rewriteSchema } from "../../src/core/schema/index.js";
import { makeBundle, TARGETS } from "../../src/core/targets/index.js";
import { compileValue } from "../../src/pipeline/compile.js";
import { project, repository } from "../support/cli.js";
import { corpusFiles, corpusJson, corpusTest } from "../support/corpus.js";
import { bundlesAtEveryLevel, corpusManifests } from "../targets/corpus.js";
import { wireTools } from "../targets/wire.js";

const cases = corpusFiles("provider-cases").map((file) => corpusJson("provider-cases", file).tool);
const schema = { type: "object", properties: { input: { type: "string" } }, required: ["input"] };
/** What the corpus has little or none of. */
const features = Object.entries({
  plain_text: { metadata: { free_text: { type: "text" } }, group: "web" },
  by_grammar: { metadata: { free_text: { type: "grammar", syntax: "regex", definition: "a+" } } },
  with_example: { sample_call: { input: { input: "a" } }, output_schema: { type: "array" }, group: "web" },
  with_icon: { icons: [{ src: "a.png" }], execution: { taskSupport: "optional" }, _meta: { a: 1 } },
  with_bad_hints: { annotations: { title: null, readOnlyHint: null }, icons: "a.png" },
}).map(([name, fields]) => ({ name, description: "Act.", schema, ...fields }));
const build = { defer_loading: true, input_examples: true };
const catalog = { build, groups: { web: {} }, tools: [...cases, ...features] };
const { manifest: awkward } = await compileValue(catalog, "cases", { lint: false });
const manifests = [awkward, ...(await corpusManifests()).map(({ manifest }) => manifest)];
const bundlesFor = (target) => manifests.flatMap((manifest) => bundlesAtEveryLevel(manifest, target));

/** For each provider: an import, and the type of a request's `tools`. */
const SDK_TYPES = {
  "openai-chat": ['import type OpenAI from "openai"', 'OpenAI.Chat.ChatCompletionCreateParams["tools"]'],
  "openai-responses": ['import type OpenAI from "openai"', 'OpenAI.Responses.ResponseCreateParams["tools"]'],
  anthropic: ['import type Anthropic from "@anthropic-ai/sdk"', 'Anthropic.MessageCreateParams["tools"]'],
  gemini: ['import { type Tool, Type } from "@google/genai"', "Tool[]"],
  "gemini-interactions": ['import type { Interactions } from "@google/genai"', "Interactions.Tool[]"],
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

const apiOf = (target) => target.replace(/-(strict|openapi)$/, "");

corpusTest.each([...new Set(TARGETS.map(apiOf))])("the bundles for %s type-check against the official SDK", (api) => {
  const [importLine, type] = SDK_TYPES[api];
  const lists = [...new Set(TARGETS.filter((target) => apiOf(target) === api).flatMap(distinctLists))];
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

corpusTest.each(["openai-chat-strict", "openai-responses-strict"])(
  "%s passes the openai package's strict check",
  (target) => {
    const strict = bundlesFor(target).flatMap((bundle) => wireTools(bundle).filter((tool) => tool.strict));
    expect(strict.length).toBeGreaterThan(5000);
    // The check repairs what it can, so a schema has only passed if it comes back the same.
    for (const { name, schema } of strict) expect(toStrictJsonSchema(structuredClone(schema)), name).toEqual(schema);
  },
);

corpusTest("anthropic-strict schemas lose nothing in the Anthropic SDK's transform", () => {
  // One at a time, since a request has room for only 20 strict tools.
  const strict = manifests
    .flatMap((manifest) =>
      manifest.tools.flatMap((tool) =>
        ["none", "lossless"].flatMap(
          (level) => makeBundle(manifest, [tool], { target: "anthropic-strict", level }).bundle.tools,
        ),
      ),
    )
    .filter((tool) => tool.strict);
  expect(strict.length).toBeGreaterThan(5000);
  const altered = strict.filter(({ input_schema }) => {
    // The API documents these, though the transform does not send them: `default`, `pattern` and an enum's one type.
    const schema = rewriteSchema(input_schema, ({ default: _, pattern, type, ...node }) =>
      type === undefined || (typeof type === "string" && (node.enum || "const" in node)) ? node : { ...node, type },
    );
    return !isDeepStrictEqual(transformJSONSchema(schema), schema);
  });
  expect(altered.slice(0, 3)).toEqual([]);
});

corpusTest("mcp bundles parse with both versions of the official SDK, and lose nothing", () => {
  for (const { tools } of bundlesFor("mcp")) {
    expect(ListToolsResultSchema.parse({ tools })).toEqual({ tools });
    for (const tool of tools) expect(specTypeSchemas.Tool["~standard"].validate(tool)).toEqual({ value: tool });
  }
});
