import { truncateSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../src/core/model/limits.js";
import { TARGETS } from "../../src/core/targets/index.js";
import { build } from "../../src/index.js";
import { shopCatalog } from "../build/shop.js";
import { project, toolreg } from "../support/cli.js";
import { codesOf, compileCatalog, tool } from "../support/diagnose.js";

const withParameter = (yaml) =>
  `tools:\n  t:\n    description: Does it.\n    schema:\n      type: object\n      properties:\n        p: ${yaml}\n`;

test.each([
  ["", "empty-file", /empty/],
  ["tools:\n\tt: {}\n", "syntax-error", /tab/i],
  ["tools:\n  t:\n    description: Note: it is slow\n", "syntax-error", /colon/],
  ["tools:\n<<<<<<< HEAD\n  a: A.\n=======\n  b: B.\n>>>>>>> other\n", "syntax-error", /merge/],
  [withParameter("{ type: “string” }"), "smart-quotes", /quot/],
  ['{ "tools": [{ “name”: "t" }] }', "syntax-error", /smart quotes/],
  [withParameter("{ description: Red, green or blue }"), "text-cut-short", /comma/],
  [withParameter("{ maximum: 9007199254740993 }"), "altered-number", /9007199254740993/],
  ["tools:\n  t: Closes issue #12 for good.\n", "text-cut-short", /comment/],
  ["name:\u00a0shop\n\n# Next\ntools: {}\n", "syntax-error", /no-break space/],
  ["tools:\n  t:\n    description:\u00a0Does it.\n", "syntax-error", /no-break space/],
  ["tools:\n  t:\n    description：天气\n    core: true\n", "syntax-error", /full-width colon/],
  [withParameter("{type:string}"), "syntax-error", /space after/],
  [withParameter("\n          $ref: #/$defs/Id"), "invalid-schema", /comment/],
  ["tools:\n  t: A.\n  t: B.\n", "duplicate-key", /twice/],
  [Buffer.from([0x50, 0x4b, 3, 4, 0, 0, 0xff, 0xfe, 0, 1]), "unreadable-file", /./],
])("%j is reported with its cause", async (catalog, code, cause) => {
  const found = (await compileCatalog(catalog)).diagnostics.find((one) => one.code === code);
  expect(`${found?.code} ${found?.message} ${found?.fix}`).toMatch(new RegExp(`^${code} .*${cause.source}`, "i"));
});

test("what YAML 1.1 would alter is kept as written", async () => {
  const { manifest } = await compileCatalog(`version: 1.10\n${withParameter("{ enum: [no, on, 2024-01-31, 12:30] }")}`);
  expect(manifest.version).toBe("1.10.0");
  expect(manifest.tools[0].input_schema.properties.p.enum).toEqual(["no", "on", "2024-01-31", "12:30"]);
});

test("names that every object has are ordinary names", () => {
  const names = ["__proto__", "constructor", "toString"];
  const each = (value) => Object.fromEntries(names.map((name) => [name, value(name)]));
  const tools = each((name) =>
    tool(
      `Is called ${name}.`,
      each(() => ({ type: "string" })),
      { category: name, group: name },
    ),
  );
  const sections = {
    groups: each(() => ({})),
    categories: each(String),
    profiles: each((name) => ({ tools: [name] })),
  };
  const { run, readJson } = project({ "tool_catalog.yaml": { ...sections, tools } });
  expect(run("build", "--target", TARGETS.join()).status).toBe(0);
  for (const file of ["gpt_tools_manifest.json", "bundles/anthropic.minimal.json"]) {
    const built = readJson(`dist-manifests/${file}`).tools;
    expect(built.map((one) => one.tool_id ?? one.name)).toEqual(names);
    for (const { input_schema } of built) expect(Object.keys(input_schema.properties)).toEqual(names);
  }
  expect(run("build", "--target", TARGETS.join(), "--check").status).toBe(0);
});

describe("under a 1 GB heap", () => {
  const buildSmall = (dir) =>
    toolreg(["build", "--format", "json"], { cwd: dir, env: { NODE_OPTIONS: "--max-old-space-size=1024" } }).json;
  const bomb = Array.from({ length: 30 }, (_, i) => `x-${i + 1}: &a${i + 1} [*a${i}, *a${i}, *a${i}]`).join("\n");

  test.each([
    ["an alias bomb", `x-0: &a0 [x]\n${bomb}\ntools: { t: { metadata: { m: *a30 } } }`, "limit-exceeded"],
    ["an alias inside itself", "tools: &loop { t: { metadata: *loop } }", "syntax-error"],
    ["deep YAML", `tools: ${"[".repeat(100_000)}${"]".repeat(100_000)}`, "limit-exceeded"],
    ["deep JSON", `${'{"a":'.repeat(100_000)}1${"}".repeat(100_000)}`, "limit-exceeded"],
    ["too many tools", Array.from({ length: LIMITS.tools + 1 }, (_, i) => ({ name: `t${i}` })), "limit-exceeded"],
    ["a text without end", `tools: { t: ${"word ".repeat(LIMITS.text / 4)} }`, "limit-exceeded"],
    ["too many entries", "- a\n".repeat(LIMITS.yamlEntries + 1), "limit-exceeded"],
    ["a reference loop", withParameter("{ $ref: '#/properties/p' }"), "ref-loop"],
    ["a remote reference", withParameter("{ $ref: 'https://example.invalid/schema.json' }"), "remote-ref"],
  ])("%s is refused", (_, catalog, code) => {
    const result = buildSmall(project({ "tool_catalog.yaml": catalog }).dir);
    expect([result.ok, codesOf(result)]).toEqual([false, [code]]);
  });

  test("a file that is too large is refused unread", () => {
    const { dir, path } = project({ "tool_catalog.yaml": "" });
    truncateSync(path("tool_catalog.yaml"), LIMITS.fileBytes + 1);
    expect(codesOf(buildSmall(dir))).toEqual(["limit-exceeded"]);
  });

  test("a catastrophic pattern is still checked", () => {
    const catalog = withParameter(`{ pattern: '^(a+)+$', default: ${"a".repeat(200)}! }`);
    expect(codesOf(buildSmall(project({ "tool_catalog.yaml": catalog }).dir))).toEqual(["default-mismatch"]);
  });

  test("references that would expand without bound build", () => {
    const ref = (i) => ({ $ref: `#/$defs/d${i}` });
    const level = (i) => [`d${i}`, i === 60 ? { type: "string" } : { properties: { a: ref(i + 1), b: ref(i + 1) } }];
    const $defs = Object.fromEntries(Array.from({ length: 61 }, (_, i) => level(i)));
    const catalog = { $defs, build: { targets: TARGETS }, tools: { t: tool("Does it.", { p: ref(0) }) } };
    expect(buildSmall(project({ "tool_catalog.yaml": catalog }).dir).ok).toBe(true);
  });
});

describe("fuzzing finds only diagnostics", () => {
  const FUZZ = { seed: Number(process.env.FUZZ_SEED ?? 8), numRuns: Number(process.env.FUZZ_RUNS ?? 300) };
  const survives = async (cwd) => {
    const { ok, diagnostics } = await build({ cwd, dryRun: true, targets: [...TARGETS] });
    expect(ok).toBe(!diagnostics.some(({ severity }) => severity === "error"));
  };

  test("in damaged text", async () => {
    const { dir, write } = project();
    const seeds = [
      withParameter("&p { type: [string, 'null'], enum: [a, b] }\n        q: *p"),
      JSON.stringify(shopCatalog()),
    ];
    const scrap = fc.constantFrom(
      ..."{}[]:,-?&*!|>'\"#%@`\t\n \\\0“",
      "<<: ",
      "---\n",
      "!!binary ",
      "\n  ",
      ".inf",
      "~",
    );
    const cut = fc.tuple(fc.nat(600), fc.nat(6), scrap);
    const damage = (text, [at, length, inserted]) =>
      text.slice(0, at % text.length) + inserted + text.slice((at % text.length) + length);
    const property = fc.asyncProperty(
      fc.constantFrom(...seeds),
      fc.array(cut, { maxLength: 3 }),
      async (seed, cuts) => {
        write("tool_catalog.yaml", cuts.reduce(damage, seed));
        await survives(dir);
      },
    );
    await fc.assert(property, FUZZ);
  });

  test("in values of the wrong shape", async () => {
    const { dir, write } = project();
    const key = fc.constantFrom(
      ..."tools name id description schema parameters type properties required items enum default $ref $defs anyOf".split(
        " ",
      ),
      ..."function toolSpec sample_call input when groups profiles topics sources build rules __proto__".split(" "),
      ..."additionalProperties pattern output_schema dependencies annotations binding module version".split(" "),
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(null, true, 0, -1.5, "", "object", "string", "array", "#", "find"),
        fc.array(tie("value"), { maxLength: 2 }),
        fc.dictionary(key, tie("value"), { maxKeys: 3 }),
      ),
    }));
    const containers = (node) =>
      typeof node === "object" && node ? [node, ...Object.values(node).flatMap(containers)] : [];
    const property = fc.asyncProperty(fc.array(fc.tuple(fc.nat(), key, value), { maxLength: 3 }), async (edits) => {
      const catalog = shopCatalog();
      for (const [pick, name, member] of edits) {
        const all = containers(catalog);
        Object.defineProperty(all[pick % all.length], name, {
          value: structuredClone(member),
          enumerable: true,
          configurable: true,
        });
      }
      write("tool_catalog.json", catalog);
      await survives(dir);
    });
    await fc.assert(property, FUZZ);
  });
});
