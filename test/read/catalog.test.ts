import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { compile } from "../../src/pipeline/compile.js";
import { project } from "../support/cli.js";
import { brief, codesOf, compileCatalog, tool } from "../support/diagnose.js";

const schema = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
const S = JSON.stringify(schema);
const description = "Météo 天气.";
const PLAIN = `tools:\n  weather:\n    description: ${description}\n    schema: ${S}\n`;
const named = { name: "weather", description };
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const idsOf = ({ manifest }) => manifest.tools.map(({ tool_id }) => tool_id);

test.each(
  Object.entries({
    "a list": `tools:\n- { tool_id: weather, description: ${description}, input_schema: ${S} }`,
    "a bare list": `- { id: weather, docstring: ${description}, parameters: ${S} }`,
    "a bare map": `weather: { description: ${description}, inputSchema: ${S} }`,
    "several documents": `conventions: []\n---\n${PLAIN}---\n`,
    "anchors and merge keys": `x-base: &base { schema: ${S} }\ntools:\n  weather: { <<: *base, description: ${description} }`,
    "another letter case": `Tools:\n  weather: { Description: ${description}, SCHEMA: ${S} }`,
    "nulls for absent fields": `${PLAIN}    usage:\n    tags: null\ngroups:\n`,
    "an arguments list": { weather: { description, arguments: [{ name: "city", type: "string", required: true }] } },
    "draft-04": { weather: { description, schema: { $schema: "http://json-schema.org/draft-04/schema#", ...schema } } },
    "a BOM and CRLF": `\ufeff${PLAIN.replaceAll("\n", "\r\n")}`,
    "UTF-16": utf16(PLAIN.replaceAll("\n", "\r\n")),
    "UTF-16, big-endian": utf16(PLAIN).swap16(),
    "JSON from PowerShell": utf16(JSON.stringify({ tools: [{ ...named, schema }] }, null, 4).replaceAll("\n", "\r\n")),
    MCP: { jsonrpc: "2.0", id: 1, result: { tools: [{ ...named, inputSchema: schema }] } },
    "OpenAI chat": [{ type: "function", function: { ...named, parameters: schema } }],
    "OpenAI responses": [{ type: "function", ...named, parameters: schema }],
    Anthropic: [{ ...named, input_schema: schema }],
    Gemini: [
      {
        functionDeclarations: [
          { ...named, parameters: { type: "OBJECT", properties: { city: { type: "STRING" } }, required: ["city"] } },
        ],
      },
    ],
    Bedrock: { toolConfig: { tools: [{ toolSpec: { ...named, inputSchema: { json: schema } } }] } },
  }),
)("%s reads the same as the plain form", async (_, written) => {
  const { manifest, diagnostics } = await compileCatalog(written);
  expect(diagnostics).toEqual([]);
  expect(manifest).toEqual((await compileCatalog(PLAIN)).manifest);
});

test("aliases, and one string for a list", async () => {
  const { manifest } = await compileCatalog(
    `${PLAIN}    output_type: json\n    tags: sky\n    example_call: "input: { city: Oslo }"`,
  );
  expect(manifest.tools[0]).toMatchObject({
    output_type: "json",
    tags: ["sky"],
    example_call: { input: { city: "Oslo" } },
  });
});

test("MCP's hints are read in any spelling, and its other keys are kept without a word", async () => {
  const { manifest, diagnostics } = await compileCatalog(
    `${PLAIN}    annotations: { read_only_hint: true }\n    _meta: { a: 1 }`,
  );
  expect(diagnostics).toEqual([]);
  expect(manifest.tools[0]).toMatchObject({ annotations: { readOnlyHint: true }, metadata: { _meta: { a: 1 } } });
});

test("a bare map of parameters loses none, whatever they are called", async () => {
  const text = { type: "string" };
  const parameters = {
    title: text,
    description: text,
    items: text,
    properties: text,
    limit: { type: "integer", default: 5 },
  };
  const compilation = await compileCatalog({ t: { description, schema: parameters } });
  expect(codesOf(compilation)).toEqual(["shorthand-schema"]);
  expect(compilation.manifest.tools[0].input_schema).toEqual({
    type: "object",
    properties: parameters,
    required: ["title", "description", "items", "properties"],
  });
});

test("OpenAI's `strict` is kept too, and the note says how to get strict mode", async () => {
  const { diagnostics } = await compileCatalog(`${PLAIN}    strict: true\n`);
  expect(diagnostics).toMatchObject([{ code: "unknown-key", fix: expect.stringContaining("openai-responses-strict") }]);
});

test("unknown keys are kept in metadata, and near misses are named", async () => {
  const compilation = await compileCatalog(`${PLAIN}    owner: me\n    dependancies: [a]\n    x-mine: 1\n`);
  expect(brief(compilation)).toEqual(["note unknown-key 5:5", "warning misspelt-key 6:5"]);
  expect(compilation.diagnostics[1].fix).toBe('Did you mean "dependencies"?');
  expect(compilation.manifest.tools[0].metadata).toEqual({ owner: "me", dependancies: ["a"], "x-mine": 1 });
});

test.each([
  [`${PLAIN}stray:\n  description: Lost.\n  schema: {}\n`, "error misplaced-tool 5:1"],
  [`${PLAIN}    core: maybe\n`, "error invalid-value 5:11"],
  [`${PLAIN}    parameters: { type: object }\n`, "error conflicting-keys 5:5"],
  ["tools:\n  t:\n  description: Level.\n  schema: { type: object }\n", "error misplaced-tool 3:3"],
  [`${PLAIN}profiles:\n  p: { tag: [x] }\n`, "error invalid-value 6:8"],
  [`${PLAIN}    disabled: true\n`, "warning misspelt-key 5:5"],
  ["t:\n  description: A.\n  schema: { type: object, properties: { x: {}, y: string } }", "error invalid-schema 3:48"],
  ["t:\n  description: A.\n  schema: { properties: { x: {}, y: string } }", "error invalid-schema 3:34"],
  ["tools:\n- description: Nameless.\n", "error missing-id 2:3"],
  [`format_version: 2\n${PLAIN}`, "error unsupported-format 1:1"],
  ["name: nothing\n", "error no-tools undefined:undefined"],
  ["tools:\n- { type: web_search_20250305, name: web_search }\n", "warning skipped-entry 2:3"],
])("%j gives %s", async (catalog, expected) => {
  expect(brief(await compileCatalog(catalog))).toContain(expected);
});

test("a manifest that was edited by hand is read as a catalog, with a warning", async () => {
  const { manifest } = await compileCatalog(PLAIN);
  expect(await compileCatalog(manifest)).toMatchObject({ isManifest: true, manifest, diagnostics: [] });
  manifest.tools[0].description = "Edited.";
  const edited = await compileCatalog(manifest);
  expect(codesOf(edited)).toEqual(["edited-manifest"]);
  expect(edited.manifest.tools[0].digest).not.toBe(manifest.tools[0].digest);
});

describe("sources", () => {
  const list = (...names) => ({ tools: names.map((name) => ({ name, ...tool(`Does ${name}.`) })) });

  test("globs skip dependencies and tests, and a link that loops", async () => {
    const { dir, path } = project({
      "tool_catalog.yaml": "sources: ['tools/**/*.{json,yaml}']",
      "tools/a.json": list("a"),
      "tools/deep/b.yaml": list("b"),
      "tools/node_modules/c.json": list("c"),
      "tools/tests/d.json": list("d"),
    });
    symlinkSync(path("tools"), path("tools/deep/loop"));
    const compilation = await compile(undefined, { cwd: dir });
    expect([idsOf(compilation), compilation.diagnostics]).toEqual([["a", "b"], []]);
  });

  test("prefix, category and exclude", async () => {
    const vendor = list("get", "put", "delete_all");
    vendor.tools[1].dependencies = ["get"];
    const sources = [{ path: "v.json", prefix: "v_", category: "vendor", exclude: ["delete_*"] }];
    expect((await compileCatalog({ sources }, { "v.json": vendor })).manifest.tools).toMatchObject([
      { tool_id: "v_get", category: "vendor", binding: { name: "get" } },
      { tool_id: "v_put", dependencies: ["v_get"] },
    ]);
  });

  test("what matches nothing is reported", async () => {
    const sources = ["vendro.json", "none/*.json", { path: "vendor.json", exclude: "z*" }];
    const { diagnostics } = await compileCatalog({ sources }, { "vendor.json": list("a") });
    expect(diagnostics).toMatchObject([
      { code: "missing-source", fix: 'Did you mean "vendor.json"?' },
      { code: "unmatched-pattern" },
      { code: "unmatched-pattern" },
    ]);
  });

  test("catalogs that list each other are each read once", async () => {
    const other = { sources: "tool_catalog.yaml", ...list("b") };
    expect(idsOf(await compileCatalog({ sources: "b.json", ...list("a") }, { "b.json": other }))).toEqual(["a", "b"]);
  });
});
