import { expect, test } from "vitest";
import { LEVELS } from "../../src/core/model/outputs.js";
import { makeBundle, resolveCall, TARGETS } from "../../src/core/targets/index.js";
import { compileValue } from "../../src/pipeline/compile.js";
import { corpusFiles, corpusJson } from "../support/corpus.js";
import { failedRoundTrips, sampleCalls } from "../targets/round-trip.js";
import { brokenRules } from "../targets/rules.js";
import { wireTools } from "../targets/wire.js";

const read = (file) => corpusJson("provider-cases", file);
const compileCase = ({ tool, siblingTools = [] }) => compileValue({ tools: [tool, ...siblingTools] });
const REFUSED = "31-required-names-missing-property.json";

/** Each case's `right_result` as assertions. `on` gives the same tool for another target. */
const RIGHT_RESULTS = {
  "01-array-without-items": ({ properties, codes }, on) => {
    expect([properties.labels.items, codes]).toEqual([{}, ["untyped-for-target"]]);
    expect(on("openai-chat-strict")).toMatchObject({
      strict: false,
      codes: expect.arrayContaining(["sent-non-strict"]),
    });
  },
  "03-root-anyof": ({ schema, properties, description, codes }) => {
    expect([Object.keys(properties), schema.required, schema.anyOf]).toEqual([
      ["number", "owner"],
      undefined,
      undefined,
    ]);
    expect(description).toContain("at least one of: number; owner");
    expect(codes).toEqual(["moved-to-description"]);
  },
  "05-object-without-properties": ({ schema }) => expect(schema).toEqual({ type: "object", properties: {} }),
  "06-empty-properties": (tool) => expect(tool).not.toHaveProperty("parameters"),
  "07-dotted-name": ({ name, bundle }, on) => {
    expect([name, bundle.renamed[name].tool_id]).toEqual(["orchard_trees_count", "orchard.trees.count"]);
    expect(on("mcp").name).toBe("orchard.trees.count");
  },
  "08-long-name-collision": ({ bundle, manifest, resolve }) => {
    const names = wireTools(bundle).map(({ name }) => name);
    expect(names.map((name) => name.length <= 64)).toEqual([true, true]);
    expect(names.map((name) => resolve(name, {}).tool_id)).toEqual(manifest.tools.map(({ tool_id }) => tool_id));
  },
  "09-illegal-property-keys": ({ name, schema, properties, resolve }) => {
    const [crop, limit, other] = Object.keys(properties);
    expect([other, schema.required]).toEqual(["where_crop_", [crop]]);
    const { arguments: restored } = resolve(name, { [crop]: "a", [limit]: 1, [other]: "b" });
    expect(restored).toEqual({ "where[crop]": "a", $limit: 1, where_crop_: "b" });
  },
  "10-property-named-title": ({ schema, properties }) => {
    expect(Object.keys(properties)).toEqual(["title", "type", "description", "default"]);
    expect(schema.required).toEqual(expect.arrayContaining(["title", "type"]));
  },
  "12-boolean-exclusive-minimum": ({ properties }) => {
    expect(properties.kg).toEqual({ type: "number", exclusiveMinimum: 0 });
  },
  "14-refs-and-defs": ({ properties, codes }) => {
    const spot = { type: "OBJECT", properties: { field: { type: "STRING" } }, required: ["field"] };
    expect([properties, codes]).toEqual([{ from: spot, to: spot }, []]);
  },
  "15-required-recursion": ({ schema, diagnostics }, on) => {
    expect(JSON.stringify(schema)).not.toContain("$ref");
    expect(diagnostics).toMatchObject([{ code: "references-cut", message: expect.stringContaining("Rule > Rule") }]);
    expect(on("mcp").schema).toEqual(read("15-required-recursion.json").tool.inputSchema);
  },
  "16-type-array": ({ properties }) => expect(properties.note).toEqual({ type: "STRING", nullable: true }),
  "17-numeric-enum": ({ properties, codes }) => {
    expect([properties.litres, codes]).toEqual([
      { type: "INTEGER", description: "One of 2, 5, 10." },
      ["moved-to-description"],
    ]);
  },
  "19-unknown-keywords": ({ schema }) => {
    const properties = {
      kind: { type: "STRING", enum: ["petrol"] },
      hours: { type: "NUMBER", description: "Greater than 0." },
    };
    expect(schema).toEqual({ type: "OBJECT", properties, required: ["kind"] });
  },
  "20-implicit-types": ({ properties }) => {
    const role = { type: "STRING", enum: ["member", "guest"] };
    expect(properties.visitor).toEqual({ type: "OBJECT", properties: { role }, required: ["role"] });
  },
  "21-omitted-strict": ({ strict, schema }) => expect([strict, schema.required]).toEqual([false, ["text"]]),
  "23-open-map-strict": ({ strict, properties, codes }) => {
    expect([strict, properties.fields.additionalProperties, codes]).toEqual([
      false,
      { type: "string" },
      ["sent-non-strict"],
    ]);
  },
  "24-ref-with-sibling": ({ strict, properties }) => {
    expect([strict, properties.to.description, properties.to.$ref]).toEqual([true, "Where it goes.", undefined]);
  },
  "27-bounds-in-strict": ({ properties, codes }, on) => {
    expect(properties.celsius).toEqual({ type: "integer", description: "At least 50. At most 280." });
    expect(codes).toEqual(["moved-to-description"]);
    expect(on("anthropic").properties.celsius).toEqual({ type: "integer", minimum: 50, maximum: 280 });
  },
  "28-strict-optional-budget": ({ strict, codes }) =>
    expect([strict, codes]).toEqual([undefined, ["strict-allowance"]]),
  "29-empty-description": (tool) => expect(tool).not.toHaveProperty("description"),
  "30-nullable-without-type": ({ properties }) => expect(properties.mulch).toEqual({ enum: ["bark", "straw", null] }),
};

const files = corpusFiles("provider-cases").filter((file) => file !== REFUSED);

test.each(files)("%s gets its right result", async (file) => {
  const given = read(file);
  const { manifest } = await compileCase(given);
  for (const level of ["none", "lossless"]) {
    const on = (target) => {
      const { bundle, diagnostics } = makeBundle(manifest, manifest.tools, { target, level });
      const [tool] = wireTools(bundle);
      const resolve = (name, args) => resolveCall(manifest, manifest.tools, { target, name, arguments: args });
      const codes = diagnostics.map(({ code }) => code);
      return { ...tool, properties: tool.schema?.properties, manifest, bundle, diagnostics, codes, resolve };
    };
    for (const target of given.target === "any" ? TARGETS : [given.target]) {
      RIGHT_RESULTS[file.replace(".json", "")](on(target), on);
    }
  }
});

test.each(files)("%s also works on every other target, at every level", async (file) => {
  const { manifest } = await compileCase(read(file));
  for (const target of TARGETS) {
    for (const level of LEVELS) {
      const { bundle } = makeBundle(manifest, manifest.tools, { target, level });
      expect(brokenRules(bundle)).toEqual([]);
      expect(failedRoundTrips(manifest, bundle, (tool) => sampleCalls(tool.input_schema))).toEqual([]);
    }
  }
});

test(`${REFUSED} is an error at the name`, async () => {
  const { ok, diagnostics, sourceLine } = await compileCase(read(REFUSED));
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  expect([ok, errors.map(({ code }) => code)]).toEqual([false, ["undeclared-required"]]);
  expect(sourceLine(errors[0]).trim()).toBe('"dueDate"');
});
