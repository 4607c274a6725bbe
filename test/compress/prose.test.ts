import { describe, expect, test } from "vitest";
import { explainCompression } from "../../src/core/compress/index.js";
import { summaryOf } from "../../src/core/compress/summary.js";
import { manifestOf } from "../support/manifest.js";
import { compressAll, compressOne, compressSchema, LEVELS, object, text } from "./support.js";

const leanParameter = (name, description, rest = {}) =>
  compressSchema(object({ [name]: text(description) }, rest), "lean").properties[name].description;

describe("lean parameters", () => {
  test.each([
    ["hive_id", "The unique identifier of the hive to update.", undefined],
    ["repo", "Repository name", undefined],
    ["hive_id", "The ID of the hive. Must not be archived.", "Must not be archived."],
    ["page", "The page (starts at 1)", "Starts at 1"],
    ["name", "The name. It must be short.", "Name. It must be short."],
    ["colour", "The colour, e.g. 'red'.", "E.g. 'red'."],
    ["body", "The body (markdown). Used for drafts.", "The body (markdown). Used for drafts."],
    ["note", "Optional remark for the next keeper.", "Remark for next keeper."],
    ["suite", "Slug of the group the run belongs to", "Slug of group the run belongs to"],
  ])("%s: %j becomes %j", (name, description, expected) => {
    expect(leanParameter(name, description)).toBe(expected);
  });

  test.each([
    ["a constraint", "The name must be one that the yard has."],
    ["a unit", "The weight in kilograms"],
    ["a format", "The date in ISO form"],
    ["a default", "Defaults to the current yard."],
    ["a warning", "Overwrites the old value."],
    ["a condition", "Optional if a yard is given."],
    ["a remark that needs its opening", "Name (or alias)"],
    ["that a name is an ID", "Name ID"],

    ["Spanish", "Nombre que se da a la colmena"],
    ["Chinese", "蜂箱的名称，不能为空。"],
  ])("keeps %s", (_, description) => {
    expect(leanParameter("name", description)).toBe(description);
  });

  test("keeps the word optional where the schema says otherwise", () => {
    expect(leanParameter("note", "Optional remark", { required: ["note"] })).toBe("Optional remark");
  });
});

describe("tool descriptions", () => {
  const at = (level, description, input_schema = object({})) =>
    compressOne({ description, input_schema }, level).description;

  test("lossless only tidies white space", () => {
    expect(at("lossless", "\n    Weigh a hive.\n\n\n    Steps:\n      - Lift it.  \n")).toBe(
      "Weigh a hive.\n\nSteps:\n  - Lift it.",
    );
  });

  test("lean drops praise, repetition and the tour of the result", () => {
    const description =
      "Update a hive. This tool updates the hive. Returns the hive and its queen. Perfect for tidy yards. " +
      "Useful for old hives, but slow. Cannot be undone.";
    expect(at("lean", description)).toBe("Update hive. Useful for old hives, but slow. Cannot be undone.");
  });

  test.each([
    "Returns nothing and sends the keeper an email.",
    "Useful for alerts, but it wakes the keeper.",
    "Perfect for emergencies as it drops all connections.",
  ])("lean keeps a sentence that goes on to a warning: %s", (sentence) => {
    expect(at("lean", `Update. ${sentence}`)).toBe(`Update. ${sentence}`);
  });

  test("lean drops only the idle entries of a docstring's Args", () => {
    const description = "Update.\n\nArgs:\n  name: The name of the hive\n  mass: Mass in kg";
    const schema = object({ name: { type: "string" }, mass: { type: "number" } });
    expect(at("lean", description, schema)).toBe("Update.\n\nArgs:\n  mass: Mass in kg");
  });

  test.each(LEVELS)("%s copes with very long and unbalanced text", (level) => {
    const pieces = ["Lift the lid. ", "a (b ", "the x, ", "- item\n", "很长，", " ", "Args:\n", "with their "];
    for (const piece of pieces) {
      const description = `Get hives ${piece.repeat(20_000)}end`;
      const tool = { description, input_schema: object({ note: text(description) }) };
      const { tools } = compressAll(
        [
          { tool_id: "a", ...tool },
          { tool_id: "b", ...tool },
        ],
        level,
      );
      expect(tools[0].description).toMatch(/^Get hives/);
    }
  });
});

describe("summaries", () => {
  const summariesOf = (tools) => {
    const manifest = manifestOf(tools);
    return manifest.tools.map((tool) => summaryOf(manifest, tool));
  };

  test.each([
    ["Use this tool to weigh a hive. It takes a minute.", "Weigh hive"],
    ["Lists the hives in a yard, including their queens and the date of each visit.", "Lists hives in yard"],
    ["IMPORTANT: call login first. Deletes a hive.", "Deletes hive"],
    ["FIRST STEP: Plan the inspection.", "Plan inspection"],
    ["Get hives (e.g. Langstroth. Or Dadant) by yard.", "Get hives by yard"],
    ["Read v1.2 records, e.g. visits.", "Read v1.2 records"],
    ["Move all the frames of honey from one hive to another.", "Move all the frames of honey from one hive to another"],
    ["Get a visit, always call this before you edit it.", "Get visit"],
    ["该工具用于查询蜂箱的重量，包括历史记录。需要先登录。", "查询蜂箱的重量"],
    ["当蜂群分蜂时，记录新蜂王。", "当蜂群分蜂时，记录新蜂王"],
    ["Returns:\n- weight\n- height", "Weigh hive"],
    ["", "Weigh hive"],
  ])("%j gives %j", (description, expected) => {
    expect(summariesOf([{ tool_id: "weighHive", description }])).toEqual([expected]);
  });

  test("tools that begin alike get what tells them apart", () => {
    const descriptions = ["List hives, including sizes.", "List hives, including queens.", "List hives."];
    expect(summariesOf(descriptions.map((description, i) => ({ tool_id: `t${i}`, description })))).toEqual([
      "List hives, including sizes",
      "List hives, including queens",
      "List hives",
    ]);
  });

  test("tools that say the same are told apart by name, in Chinese too", () => {
    const tools = ["a", "b"].map((tool_id) => ({ tool_id, description: "查询蜂箱。" }));
    expect(summariesOf(tools)).toEqual(["查询蜂箱 (a)", "查询蜂箱 (b)"]);
  });

  test("an authored summary is kept as it is, and no other tool takes it", () => {
    const tools = [
      { tool_id: "a", description: "List hives." },
      { tool_id: "b", summary: "List hives." },
    ];
    expect(summariesOf(tools)).toEqual(["List hives (a)", "List hives."]);
  });
});

describe("the explanation", () => {
  const yard = text("Yard code as printed on the gate, such as NORTH-2. Must be in upper case.");
  const tools = ["a", "b", "c"].map((tool_id) => ({
    tool_id,
    description: "Weigh a hive. Great for tidy yards.",
    input_schema: object({ yard, name: text("The name.", { title: "Name" }) }, { $defs: { Unused: object({}) } }),
  }));
  const manifest = manifestOf(tools);
  const count = (text) => text.length;
  const sizeAt = (level) => {
    const { tools: compressed, instructions } = compressAll(tools, level);
    const sizes = compressed.map((tool) => JSON.stringify([tool.description, tool.input_schema]).length);
    return sizes.reduce((sum, size) => sum + size, instructions.length);
  };

  test.each(LEVELS)("the passes of %s add up to what it saves", (level) => {
    const { passes } = explainCompression(manifest, manifest.tools, level, { count });
    expect(passes.reduce((sum, { saved }) => sum + saved, 0)).toBe(sizeAt("none") - sizeAt(level));
  });

  test("lists the dropped prose with its place", () => {
    const dropped = (level) => explainCompression(manifest, manifest.tools.slice(0, 1), level, { count }).dropped;
    expect(dropped("lossless")).toEqual([]);
    expect(dropped("lean")).toEqual([
      { tool: "a", text: "Great for tidy yards." },
      { tool: "a", path: "/properties/name", text: "The name." },
    ]);
    expect(dropped("minimal").map(({ path }) => path)).toEqual([undefined, "/properties/yard", "/properties/name"]);
  });
});
