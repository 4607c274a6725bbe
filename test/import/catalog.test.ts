import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { decodeText } from "../../src/host/files/decode.js";
import { compile } from "../../src/pipeline/compile.js";
import { catalogYaml } from "../../src/report/catalog-yaml.js";
import { parseEither } from "../../src/sources/data/parse.js";
import { SourceFile } from "../../src/sources/workspace/source-file.js";
import { project, repository, toolreg } from "../support/cli.js";
import { tool } from "../support/diagnose.js";
import { digestsOf } from "./support.js";

const LIST = [
  {
    type: "function",
    function: {
      name: "find",
      description: "Find a note.\nNewest first.",
      parameters: {
        type: "object",
        properties: { sort: { type: "string", enum: ["no", "date"] }, n: { type: "integer" } },
      },
    },
  },
];

test("a provider's list becomes a tidy catalog", () => {
  const { run, read } = project({ "notes.json": LIST });
  expect(run("import", "notes.json", "--format", "json").json).toEqual({
    ok: true,
    file: "tool_catalog.yaml",
    tools: 1,
    diagnostics: [],
  });
  expect(read("tool_catalog.yaml").replace(/^# yaml-language-server: .*\n/, "")).toBe(`name: notes

build:
  versioning: release

tools:
  find:
    description: |-
      Find a note.
      Newest first.
    schema:
      type: object
      properties:
        sort:
          type: string
          enum: ["no", date]
        "n": {type: integer}
`);
});

test.each(["tool_catalog.yaml", "catalogs/tool_catalog.yaml"])("%s is replaced only when that is asked for", (file) => {
  const { run, read } = project({ "notes.json": LIST, [file]: "mine" });
  expect(run("import", "notes.json")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`${file} exists already`),
  });
  expect(read(file)).toBe("mine");
  expect(run("import", "notes.json", "--force").status).toBe(0);
  expect(read(file)).toContain("find:");
});

test("an input with errors replaces nothing", () => {
  const { run, read } = project({ "bad.json": [...LIST, ...LIST], "tool_catalog.yaml": "mine" });
  expect(run("import", "bad.json", "--force")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("duplicate-tool"),
  });
  expect(read("tool_catalog.yaml")).toBe("mine");
});

test("standard input goes to standard output, and importing that again changes nothing", () => {
  const pipe = (input) => toolreg(["import", "-", "--out", "-"], { cwd: project().dir, input }).stdout;
  const once = pipe(JSON.stringify(LIST));
  expect(once).toContain("find:");
  expect(pipe(once)).toBe(once);
});

test("the example, with its sources in code, builds to the same manifest", async () => {
  const example = join(repository, "catalogs/tool_catalog.yaml");
  const { dir, run } = project();
  expect(run("import", example).status).toBe(0);
  expect((await compile(undefined, { cwd: dir })).manifest).toEqual((await compile(example)).manifest);
});

test("a catalog's settings come along, with paths that still lead to the same place", () => {
  const settings = { rules: { "missing-usage": "off" }, accepted_changes: [{ fingerprint: "00000001" }] };
  const { run, read } = project({
    "old.yaml": { ...settings, build: { out: "built", price: 2 }, tools: { a: tool("A.") } },
  });
  run("import", "old.yaml", "--out", "new/");
  expect(parse(read("new/tool_catalog.yaml"))).toMatchObject({ ...settings, build: { out: "../built", price: 2 } });
});

test("definitions are shared only where that changes no tool", async () => {
  const to = (name) => ({ $ref: `#/$defs/${name}` });
  const entry = (description, type, used) => {
    const $defs = {
      Same: { type: "string" },
      Differs: { type },
      Wraps: { not: to("Differs") },
      Root: { items: { $ref: "#" } },
    };
    return {
      description,
      schema: { type: "object", properties: Object.fromEntries(used.map((name) => [name, to(name)])), $defs },
    };
  };
  const all = ["Same", "Wraps", "Root"];
  const tools = { a: entry("A.", "null", all), b: entry("B.", "number", all), c: entry("C.", "null", []) };
  const { dir, run, read } = project({ "list.json": { tools } });
  run("import", "list.json");
  expect(Object.keys(parse(read("tool_catalog.yaml")).$defs)).toEqual(["Same"]);
  expect(await digestsOf(undefined, dir)).toEqual(await digestsOf("list.json", dir));
});

const AWKWARD = [
  ..."no Y ~ null 1.10 007 0o7 0x1F 1e3 1_000 12:30 2024-01-01 .inf << = __proto__ --- ... <<<<<<< “quoted” é 😀".split(
    " ",
  ),
  ..."#:-?*&!|>%@`'\"\\,[]{} \t\n\r\0\x1b\x1a\x7f\x85\xa0\u2028\u200b\u3000\ufeff\uffff\ud800",
  ...["", ": ", " #", "\r\n", "\n\n", "word", "x".repeat(1100)],
];

test("text that YAML could mangle builds to the same tools", async () => {
  const tools = AWKWARD.map((text, i) => ({
    name: `t${i}`,
    ...tool(text, { [text]: { enum: [text] } }, { metadata: { [text]: text } }),
  }));
  const named = ["no", "1.10", "<<", "__proto__", "a: b", "tools"].map((name) => ({ name, ...tool(`Is ${name}.`) }));
  const { dir, run } = project({ "list.json": [...tools, ...named] });
  expect(run("import", "list.json").status).toBe(0);
  expect(await digestsOf(undefined, dir)).toEqual(await digestsOf("list.json", dir));
});

test("any text is read back from the file as it was, without a warning, also by YAML 1.1", () => {
  const texts = fc.array(fc.constantFrom(...AWKWARD), { maxLength: 5 }).map((pieces) => pieces.join(""));
  const survives = fc.property(texts, texts, fc.double({ noNaN: true, min: -1e15, max: 1e15 }), (key, text, number) => {
    const catalog = {
      preamble: text,
      tools: { [key]: { [key]: text, list: [text, number + 0], map: { [key]: text } } },
    };
    const written = decodeText(Buffer.from(catalogYaml(catalog))).text;
    const { documents, findings } = parseEither(new SourceFile("", "", written));
    expect([JSON.stringify(documents[0]?.value), findings]).toEqual([JSON.stringify(catalog), []]);
    expect(JSON.stringify(parse(written, { version: "1.1" }))).toBe(JSON.stringify(catalog));
  });
  fc.assert(survives, { seed: 5, numRuns: 500 });
});
