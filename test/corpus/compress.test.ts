import { beforeAll, describe, expect, test } from "vitest";
import { compressTools, explainCompression } from "../../src/core/compress/index.js";
import { summaryOf } from "../../src/core/compress/summary.js";
import { CODES } from "../../src/core/model/codes/index.js";
import { oneLine } from "../../src/core/model/text.js";
import { renderPrompt } from "../../src/core/prompts/index.js";
import { normaliseSchema } from "../../src/core/schema/normalise/index.js";
import { accepts } from "../../src/core/schema/validate.js";
import { walkSchema } from "../../src/core/schema/walk.js";
import { makeBundle } from "../../src/core/targets/index.js";
import { loadCounter } from "../../src/host/tokenizer/count.js";
import { compile, compileValue } from "../../src/pipeline/compile.js";
import { compressSchema, LEVELS } from "../compress/support.js";
import { corpusFiles, corpusJson, corpusPath } from "../support/corpus.js";
import { notesFor, parametersOf } from "../support/shared-notes.js";

const bundleOf = (manifest, level) => makeBundle(manifest, manifest.tools, { target: "anthropic", level }).bundle;

describe("the MCP servers", () => {
  const files = corpusFiles("mcp").filter((file) => file !== "many-servers.json");
  const compiled = new Map();
  beforeAll(async () => {
    for (const file of files) compiled.set(file, await compile(corpusPath("mcp", file), { lint: false }));
  });

  test.each([
    ["lossless", 15],
    ["lean", 22],
    ["compact", 55],
    ["minimal", 55],
    ["signatures", 70],
    ["condensed", 95],
  ])("%s saves a median of at least %i percent", async (form, least) => {
    const count = await loadCounter();
    const savings = [...compiled.values()].map(({ manifest, authoredSchemas }) => {
      const authored = manifest.tools.map(({ tool_id: name, description }) => ({
        name,
        description,
        input_schema: authoredSchemas.get(name),
      }));
      const bundle = LEVELS.includes(form) && bundleOf(manifest, form);
      const after = bundle
        ? count(JSON.stringify(bundle.tools)) + count(bundle.instructions)
        : count(renderPrompt(manifest, manifest.tools, { mode: form }));
      return 100 - (100 * after) / count(JSON.stringify(authored));
    });
    expect(savings.toSorted((a, b) => a - b)[Math.floor(files.length / 2)]).toBeGreaterThanOrEqual(least);
  });

  describe.each(files)("%s", (file) => {
    const manifestOfFile = () => compiled.get(file).manifest;

    /** For each tool, the prose that its author wrote and the prose that a model sees at `level`. */
    function proseAt(level) {
      const manifest = manifestOfFile();
      const { tools, instructions } = compressTools(manifest, manifest.tools, level);
      const proseOf = ({ description, input_schema: { $defs, ...schema } }, withDefinitions) => {
        const texts = [description];
        walkSchema(withDefinitions ? { ...schema, $defs } : schema, (node) => texts.push(node.description ?? ""));
        return texts;
      };
      return tools.map((one) => ({
        written: proseOf(one.tool, false),
        seen: oneLine([...proseOf(one, true), instructions.replaceAll("\n- ", "\n")].join(" ")),
      }));
    }

    test("lossless loses no word", () => {
      const wordsOf = (text) => text.split(/[\s。！？]+/).filter((word) => /\p{L}/u.test(word));
      for (const { written, seen } of proseAt("lossless")) {
        expect([...new Set(written.flatMap(wordsOf))].filter((word) => !seen.includes(word))).toEqual([]);
      }
    });

    test("lean keeps every phrase that binds", () => {
      const binding =
        /\b(?:must|never|cannot|only|defaults? to|at (?:least|most)|in \w*seconds|warning)\b(?: \w+){0,4}/gi;
      for (const { written, seen } of proseAt("lean")) {
        const phrases = written.flatMap((text) => text.match(binding) ?? []);
        expect(phrases.filter((phrase) => !seen.includes(phrase))).toEqual([]);
      }
    });

    test("a note applies only to what had its text", () => {
      const manifest = manifestOfFile();
      const { instructions } = compressTools(manifest, manifest.tools, "lossless");
      // Every tenth tool of the largest server is enough, and reading the notes is slow.
      for (const tool of manifest.tools.filter((_, index) => manifest.tools.length < 200 || index % 10 === 0)) {
        const alone = compressSchema(tool.input_schema);
        for (const [name, own] of [[undefined, tool.description], ...parametersOf(alone)]) {
          for (const note of notesFor(instructions, tool.tool_id, name)) expect(oneLine(own)).toContain(oneLine(note));
        }
      }
    });

    test("summaries are unique and do not end in mid-phrase", () => {
      const manifest = manifestOfFile();
      const summaries = manifest.tools.map((tool) => summaryOf(manifest, tool));
      expect(new Set(summaries).size).toBe(summaries.length);
      expect(summaries.filter((one) => /(?:\b(?:the|an?|and|or|by|from)|[,，、的(…])$|^$/.test(one))).toEqual([]);
    });

    test("every rewrite is shown to accept the same calls", () => {
      const manifest = manifestOfFile();
      expect(explainCompression(manifest, manifest.tools, "lossless", { count: () => 0 }).fallbacks).toEqual([]);
    });

    test("a manifest read back from JSON gives the same bundles, in any order of levels", () => {
      const copy = JSON.parse(JSON.stringify(manifestOfFile()));
      for (const level of LEVELS.toReversed()) {
        expect(JSON.stringify(bundleOf(copy, level))).toBe(JSON.stringify(bundleOf(manifestOfFile(), level)));
      }
    });
  });
});

test.each(["draft7", "draft2020-12"])("every instance of the %s suite keeps its verdict at each level", (draft) => {
  let checked = 0;
  for (const file of corpusFiles(`json-schema-test-suite/${draft}`)) {
    for (const group of corpusJson("json-schema-test-suite", draft, file)) {
      const isDeclared = draft !== "draft7" || typeof group.schema === "boolean";
      const $schema = "http://json-schema.org/draft-07/schema#";
      const { schema, problems } = normaliseSchema(isDeclared ? group.schema : { ...group.schema, $schema });
      // The tests of normalisation check that these are refused with reason.
      if (problems.some(({ code }) => CODES[code].severity === "error")) continue;
      for (const level of LEVELS) {
        const compressed = compressSchema(schema, level);
        for (const { description, data, valid } of group.tests) {
          // toolreg asserts `format`, which the suite treats as an annotation.
          const expected = file === "format.json" ? accepts(schema, data) : valid;
          expect(accepts(compressed, data), `${level}, ${group.description}: ${description}`).toBe(expected);
          checked++;
        }
      }
    }
  }
  expect(checked).toBeGreaterThan(2000);
});

describe.each(LEVELS)("provider cases at %s", (level) => {
  async function schemaOf(file) {
    const { manifest } = await compileValue({ tools: [corpusJson("provider-cases", file).tool] });
    return compressTools(manifest, manifest.tools, level).tools[0].input_schema;
  }

  test("a parameter named title survives", async () => {
    const { properties, required } = await schemaOf("10-property-named-title.json");
    expect(Object.keys(properties)).toEqual(["title", "type", "description", "default"]);
    expect(required).toEqual(["title", "type"]);
  });

  test("a definition used twice still binds both uses", async () => {
    const schema = await schemaOf("14-refs-and-defs.json");
    const [good, bad] = [{ field: "north" }, {}];
    const calls = [
      [good, good],
      [good, bad],
      [bad, good],
    ];
    expect(calls.map(([from, to]) => accepts(schema, { from, to }))).toEqual([true, false, false]);
  });

  test("a description beside a reference stays", async () => {
    const { to } = (await schemaOf("24-ref-with-sibling.json")).properties;
    expect(to).toMatchObject({ required: ["town"], additionalProperties: false });
    expect(to.description).toBe(level === "minimal" ? undefined : "Where it goes.");
  });
});

test("the condensed prompt names the 49 ComfyUI tools in under 2 KB", async () => {
  const { manifest } = await compile(corpusPath("catalogs", "comfyui.json"));
  const prompt = renderPrompt(manifest, manifest.tools, { mode: "condensed" });
  expect(manifest.tools.filter(({ tool_id }) => prompt.includes(tool_id))).toHaveLength(49);
  expect(Buffer.byteLength(prompt)).toBeLessThan(2000);
});
