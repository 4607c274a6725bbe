import { describe, expect, test } from "vitest";
import { brief, codesOf, compileCatalog, tool } from "../support/diagnose.js";

const schemaOf = async (yaml) => {
  const compilation = await compileCatalog(`tools:\n  t:\n    description: Does it.\n    schema: ${yaml}\n`);
  return { ...compilation, schema: compilation.manifest?.tools[0].input_schema };
};

describe("a catalog entry and a source tool with one id", () => {
  const vendor = {
    tools: [{ name: "search", ...tool("Theirs.", { q: { type: "string", default: "" } }), tags: "web" }],
  };
  const withEntry = (entry) => compileCatalog({ sources: ["v.json"], tools: { search: entry } }, { "v.json": vendor });

  test("become one tool", async () => {
    const { manifest, diagnostics } = await withEntry({ description: "Ours.", tags: ["core"] });
    expect(diagnostics).toEqual([]);
    expect(manifest.tools).toMatchObject([
      { description: "Ours.", tags: ["core", "web"], input_schema: { properties: { q: { type: "string" } } } },
    ]);
  });

  test("may spell one schema in two ways", async () => {
    const { diagnostics } = await withEntry(
      tool("Ours.", { q: { anyOf: [{ type: "string" }], description: "Words." } }),
    );
    expect(diagnostics).toEqual([]);
  });

  test.each([
    [{ q: { type: "integer" } }, /The source accepts \{"q":".*"\}, but in the catalog "q" must be/],
    [{ q: { type: "string" }, page: {} }, /Only the catalog has "page"/],
    [{ q: { type: "string", default: "x" } }, /"q" defaults to "x" in the catalog and to "" in the source/],
  ])("fail the build where their schemas disagree: %j", async (properties, difference) => {
    expect((await withEntry(tool("Ours.", properties))).diagnostics).toMatchObject([
      {
        code: "schema-conflict",
        severity: "error",
        message: expect.stringMatching(difference),
        file: "tool_catalog.yaml",
        related: [{ file: "v.json" }],
      },
    ]);
  });

  test("may be stricter where the code has a check that no schema can state, but must not drift", async () => {
    const code = `import { z } from "zod/v4";
      export const t = { name: "t", description: "Does it.", parameters: z.object({ q: z.string().refine(isFine).optional() }) };`;
    const beside = (properties) =>
      compileCatalog({ sources: "t.ts", tools: { t: tool("Ours.", properties) } }, { "t.ts": code });
    expect(codesOf(await beside({ q: { type: "string", pattern: "^fine" } }))).toEqual([]);
    expect(codesOf(await beside({ q: { type: "integer" } }))).toEqual(["schema-conflict"]);
    expect(codesOf(await beside({}))).toEqual(["schema-conflict"]);
  });

  test("a slip in the id is pointed out", async () => {
    const { diagnostics } = await compileCatalog(
      { sources: "v.json", tools: { serach: { core: true } } },
      { "v.json": vendor },
    );
    expect(diagnostics.map(({ fix }) => fix)).toContain('Did you mean to add to the imported tool "search"?');
  });
});

test("a duplicate points at both places", async () => {
  const { diagnostics } = await compileCatalog(
    "rules: { missing-schema: off }\ntools:\n- { id: a, description: A. }\n- { id: a }\n",
  );
  expect(diagnostics).toMatchObject([
    { code: "duplicate-tool", line: 4, column: 5, related: [{ line: 3, column: 5 }] },
  ]);
});

test("an id must be printable", async () => {
  expect(codesOf(await compileCatalog({ tools: { "": tool("A."), "a\nb": tool("B.") } }))).toEqual([
    "invalid-id",
    "invalid-id",
  ]);
});

test("a tool without a schema builds, with a warning", async () => {
  const compilation = await compileCatalog("tools:\n  a: { description: A. }\n  b: { description: B., schema: {} }\n");
  expect(brief(compilation)).toEqual(["warning missing-schema 2:3", "warning missing-schema 3:25"]);
  for (const { input_schema } of compilation.manifest.tools)
    expect(input_schema).toEqual({ type: "object", properties: {} });
});

test.each([
  ["{ type: string, description: null }", { type: "string" }],
  ["{ type: str }", { type: "string" }],
  ["{ type: [int, null] }", { type: ["integer", "null"] }],
  ["{ type: any }", {}],
  ["{ type: object, properties: [] }", { type: "object", properties: {} }],
  ["{ properties: { a: null } }", { properties: { a: {} } }],
  ["{ properties: { a: {} }, required: [a, a] }", { properties: { a: {} }, required: ["a"] }],
])("%s is repaired, with a warning", async (written, meant) => {
  const compilation = await schemaOf(`{ type: object, properties: { p: ${written} } }`);
  expect(codesOf(compilation)).toEqual(["repaired-schema"]);
  expect(compilation.schema.properties.p).toEqual(meant);
});

test.each([
  ["{ type: strnig }", 'Did you mean "string"?'],
  ["{ type: [string, nul] }", '"nul" is not a type'],
  ["{ minimum: few }", "Write a number here."],
  ["{ minLength: -1 }", '"minLength" must be >= 0'],
  ["{ enum: a }", '"enum" must be a list'],
  ["{ items: string }", "Write { type: string }."],
  ["{ pattern: '(' }", "The pattern is not valid"],
])("%s is refused at its place", async (written, said) => {
  const compilation = await schemaOf(`{ type: object, properties: { p: ${written} } }`);
  expect(brief(compilation)).toEqual(["error invalid-schema 4:48"]);
  expect(`${compilation.diagnostics[0].message} ${compilation.diagnostics[0].fix}`).toContain(said);
});

test("each schema gets the shared definitions that it reaches, and no other", async () => {
  const $defs = { Id: { type: "string" }, Ids: { type: "array", items: { $ref: "#/$defs/Id" } }, Other: {} };
  const { manifest } = await compileCatalog({
    $defs,
    tools: { t: tool("Does it.", { ids: { $ref: "#/$defs/Ids" } }) },
  });
  expect(manifest.tools[0].input_schema.$defs).toEqual({ Id: $defs.Id, Ids: $defs.Ids });
});

test("the digest sees the order of parameters, and nothing that means nothing", async () => {
  const digestOf = async (properties, rest = {}, header = {}) =>
    (await compileCatalog({ ...header, tools: { t: tool("Does it.", properties, rest) } })).manifest.digest;
  const plain = await digestOf({ a: { type: "string", minLength: 1 }, b: {} });
  const defaults = { enabled: true, core: false, stability: "stable", tags: [], metadata: {} };
  expect(await digestOf({ a: { minLength: 1, type: "string" }, b: {} }, defaults, { version: "7.0.0" })).toBe(plain);
  expect(await digestOf({ b: {}, a: { type: "string", minLength: 1 } })).not.toBe(plain);
});

describe("module_roots", () => {
  const files = { "app/tools/search.py": "class Tool:\n    pass\n", "lib/mail.ts": "export class Mailer {}" };
  const bound = (module, className) =>
    compileCatalog(
      { build: { module_roots: ["."] }, tools: { t: tool("Does it.", {}, { module, class: className }) } },
      files,
    );

  test("finds dotted names and paths", async () => {
    expect(codesOf(await bound("app.tools.search", "Tool"))).toEqual([]);
    expect(codesOf(await bound("lib/mail", "Mailer"))).toEqual([]);
  });

  test("suggests what was meant", async () => {
    expect((await bound("app.tools.serach", "Tool")).diagnostics).toMatchObject([
      { code: "missing-module", fix: 'Did you mean "app.tools.search"?' },
    ]);
    expect((await bound("lib/mail", "Mailre")).diagnostics).toMatchObject([
      { code: "missing-class", fix: 'Did you mean "Mailer"?' },
    ]);
  });
});

test("a broken definition that nothing uses is a warning, and an unknown dialect an error", async () => {
  const found = async (rest) => {
    const schema = { type: "object", properties: {}, ...rest };
    const { diagnostics } = await compileCatalog({ tools: { a: { description: "One.", schema } } });
    return diagnostics.map(({ severity, code }) => `${severity} ${code}`);
  };
  expect(await found({ $defs: { unused: { $ref: "#/$defs/gone" } } })).toEqual(["warning broken-definition"]);
  expect(await found({ $schema: "http://json-schema.org/draft-03/schema#" })).toEqual(["error unsupported-schema"]);
});
