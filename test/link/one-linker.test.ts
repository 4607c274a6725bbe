import fc from "fast-check";
import { expect, test } from "vitest";
import { InvalidToolsError, Registry } from "../../src/core/index.js";
import { compileValue } from "../../src/pipeline/index.js";

const oneOf = (...values) => fc.constantFrom(...values);
const mostly = (good, bad) => fc.oneof({ weight: 14, arbitrary: oneOf(...good) }, oneOf(...bad));
const spelt = (spellings, value) => fc.tuple(oneOf(...spellings), value);

const parameter = mostly(
  [{ type: "string" }, { type: "int" }, { enum: [] }, { type: "STRING", nullable: true }, { required: true }, null],
  [{ type: "strnig" }, { pattern: "(" }, { $ref: "#/$defs/gone" }, { minLength: -1 }],
);
const properties = fc.dictionary(oneOf("city", "days", "title"), parameter);
const schema = fc.oneof(
  fc.record(
    {
      properties,
      type: mostly(["object"], ["string"]),
      required: oneOf([], ["city"]),
      additionalProperties: fc.boolean(),
    },
    { requiredKeys: ["properties"] },
  ),
  oneOf({}, true, { city: "string" }, [{ name: "city", type: "string" }], '{"properties":{"n":{"type":"number"}}}'),
);
const field = fc.oneof(
  { weight: 3, arbitrary: spelt(["schema", "inputSchema", "parameters", "arguments"], schema) },
  spelt(["description", "docstring", "usage"], mostly(["Does it.", "", 5, ["Two", "lines"], null], [{}])),
  spelt(["dependencies", "depends_on"], mostly([[], "a", ["b", "b"]], ["gone"])),
  spelt(["tags", "related", "goals"], oneOf([], "x", ["x", 1, "x"])),
  spelt(["core", "enabled"], mostly([true, false, "no"], ["perhaps"])),
  spelt(["sample_call", "example_call"], oneOf({ input: { city: "Oslo" } }, { city: 1 })),
  spelt(["annotations", "metadata", "when", "outputSchema"], oneOf({}, { read_only_hint: true })),
  spelt(["module", "category", "stability", "owner"], oneOf("stable", "deprecated")),
);
const fields = fc.array(field, { maxLength: 5 }).map(Object.fromEntries);
const tools = fc.oneof(
  fc.record({ a: fields, b: fields }),
  fc.tuple(fields, fields, mostly(["b"], ["a", ""])).map(([a, b, name]) => [
    { tool_id: "a", ...a },
    { type: "function", function: { name, ...b } },
  ]),
);

const summary = (diagnostics) =>
  diagnostics
    .filter(({ severity }) => severity === "error")
    .map(({ code, tool, message }) => [code, tool, message.replace(/^At \/\S*: /, "")].join(" "))
    .sort();

test("registry.with and a catalog give the same tools, digest and errors", async () => {
  const empty = Registry.from((await compileValue({ tools: [] })).manifest);
  const outcomes = { built: 0, refused: 0 };
  const agree = async (tools) => {
    const { manifest, diagnostics } = await compileValue({ tools });
    let added: Registry;
    try {
      added = empty.with({ tools });
    } catch (error) {
      if (!(error instanceof InvalidToolsError)) throw error;
      expect(summary(error.diagnostics)).toEqual(summary(diagnostics));
      outcomes.refused++;
      return;
    }
    expect(summary(diagnostics)).toEqual([]);
    expect(added.digest).toBe(manifest.digest);
    expect(JSON.stringify(added.manifest().tools)).toBe(JSON.stringify(Registry.from(manifest).manifest().tools));
    outcomes.built++;
  };
  await fc.assert(fc.asyncProperty(tools, agree), { seed: 11, numRuns: 400 });
  expect(Math.min(outcomes.built, outcomes.refused)).toBeGreaterThan(80);
});
