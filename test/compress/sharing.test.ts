import fc from "fast-check";
import { expect, test } from "vitest";
import { compressTools } from "../../src/core/compress/index.js";
import { manifestOf } from "../support/manifest.js";
import { notesFor, parametersOf } from "../support/shared-notes.js";
import { compressAll, object, text } from "./support.js";

const YARD = "Yard code as printed on the gate, such as NORTH-2, which must be written in upper case.";
const toolWith = (tool_id, properties, description = "Visit.") => ({
  tool_id,
  description,
  input_schema: object(properties),
});
const visitors = (...ids) => ids.map((id) => toolWith(id, { yard: text(YARD) }));
const share = (tools) => compressAll(tools, "lossless");

test("a repeated description is said once", () => {
  const { tools, instructions } = share(visitors("a", "b", "c"));
  expect(instructions).toBe(`Shared notes on tools and their \`parameters\`.\nAll tools:\n- \`yard\`: ${YARD}`);
  for (const tool of tools) expect(tool.input_schema).toEqual(object({ yard: { type: "string" } }));
});

test("nothing moves where that would cost more", () => {
  const { tools, instructions } = share(["a", "b"].map((id) => toolWith(id, { yard: text("Gate code.") })));
  expect(instructions).toBe("");
  expect(tools[0].input_schema.properties.yard.description).toBe("Gate code.");
});

test.each([
  ["says something else", { yard: text("Length in yards.") }],
  ["says nothing", { yard: { type: "number" } }],
  ["is `true`", { yard: true }],
  ["is nested", { plot: object({ yard: { type: "number" } }) }],
  ["is only required", { plot: { type: "object", required: ["yard"] } }],
  ["sits beside one that has the text", { yard: text(YARD), plot: object({ yard: { type: "number" } }) }],
  ["is marked x-keep", { yard: text(YARD, { "x-keep": true }) }],
])("a note excludes a parameter of the same name that %s", (_, properties) => {
  const { tools, instructions } = share([...visitors("a", "b", "c", "d"), toolWith("odd", properties)]);
  expect(instructions).toContain("All tools except odd:\n- `yard`");
  expect(JSON.stringify(tools[4].input_schema)).toBe(JSON.stringify(object(properties)).replace(',"x-keep":true', ""));
});

test("a sentence is shared between parameters of different names", () => {
  const names = ["from", "to", "via"];
  const { tools, instructions } = share(
    names.map((name) => toolWith(name, { [name]: text(`Going ${name}. ${YARD}`) })),
  );
  expect(instructions).toContain(`- \`from\`, \`to\`, \`via\`: ${YARD}`);
  expect(tools[0].input_schema.properties.from.description).toBe("Going from.");
});

test("a tool keeps its first sentence, and one that the next leans on", () => {
  const description = `${YARD} Needs the keeper's written leave for every single visit. Otherwise it fails.`;
  const { tools, instructions } = share(["a", "b", "c"].map((id) => toolWith(id, {}, description)));
  expect([instructions, tools[0].description]).toEqual(["", description]);
});

test("a note never uses a name that a target would change", () => {
  const keys = share(["a", "b", "c"].map((id) => toolWith(id, { $yard: text(YARD) })));
  expect(keys.instructions).toBe("");
  const { instructions } = share([...visitors("a", "b", "c", "d.e"), toolWith("odd.one", { yard: true })]);
  expect(instructions).toContain("Only a, b, c:");
});

test("a subset gets only its own notes", () => {
  const manifest = manifestOf([...visitors("a", "b", "c"), toolWith("odd", { yard: true }), toolWith("other", {})]);
  const instructionsFor = (from, to) =>
    compressTools(manifest, manifest.tools.slice(from, to), "lossless").instructions;
  expect(instructionsFor(0, 5)).toContain("except odd");
  expect(instructionsFor(0, 3)).toContain("All tools:");
  expect(instructionsFor(2, 5)).toBe("");
});

test("with its notes, every parameter and tool has exactly the sentences that it had", () => {
  const sentences = [YARD, "Give the name that the keeper wrote on the lid of the box.", "Short.", "Never empty."];
  const description = fc.shuffledSubarray(sentences).map((chosen) => chosen.join(" "));
  const members = fc.dictionary(
    fc.constantFrom("yard", "hive", "constructor"),
    description.map((one) => text(one)),
  );
  const tool = fc.tuple(members, fc.option(members), description);
  const sentencesIn = (...texts) => sentences.filter((sentence) => texts.some((one) => one.includes(sentence)));
  let shared = 0;

  const property = fc.property(fc.array(tool, { minLength: 2, maxLength: 9 }), (drawn) => {
    const originals = drawn.map(([own, nested, description], index) =>
      toolWith(`t${index}`, { ...own, ...(nested && { box: object(nested, { maxProperties: 9 }) }) }, description),
    );
    const { tools, instructions } = share(originals);
    if (instructions) shared++;
    for (const { tool, description, input_schema } of tools) {
      const read = (own, name) => sentencesIn(own, ...notesFor(instructions, tool.tool_id, name));
      expect(read(description)).toEqual(sentencesIn(tool.description));
      expect(parametersOf(input_schema).map(([name, own]) => [name, read(own, name)])).toEqual(
        parametersOf(tool.input_schema).map(([name, own]) => [name, sentencesIn(own)]),
      );
    }
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
  expect(shared).toBeGreaterThan(100);
});
