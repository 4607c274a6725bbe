import { describe, expect, test } from "vitest";
import { compile } from "../../src/index.js";
import { compressAll, compressOne, object, text } from "./support.js";

const DESCRIPTION = "Update a hive in the yard.";
const parameter = (name, description, rest = {}) =>
  compressOne(
    { description: DESCRIPTION, input_schema: object({ [name]: text(description, rest), queen_id: text() }) },
    "compact",
  ).input_schema.properties[name];
const number = { type: "number" };

describe("a parameter keeps", () => {
  test.each([
    [
      "a format and one example",
      "town",
      "The town of the hive, in the format of 'City, State', such as 'Davis, CA' or 'Reno, NV'.",
      "Format 'City, State', like 'Davis, CA'.",
    ],
    [
      "an example of each shape",
      "town",
      "The town, e.g. 'Davis, CA' or 'Paris, France' or 'Reno, NV'.",
      "Like 'Davis, CA' or 'Paris, France'.",
    ],
    [
      "examples that may be all the values",
      "race",
      "The race of the bees, such as 'italian', 'carniolan' or 'buckfast'.",
      "Like 'italian', 'carniolan', 'buckfast'.",
    ],
    ["a pattern of letters", "date", "The date of the visit (DD/MM/YYYY)", "DD/MM/YYYY."],
    ["a unit", "wait", "The time to wait for the scale in minutes.", "In minutes.", number],
    ["a unit that no list has", "harvest", "The harvest of the hive in firkins.", "In firkins.", number],
    ["a unit in brackets", "height", "The height of the stand (m).", "In m.", number],
    ["the case of values in brackets", "order", "The order (asc or desc).", "Either asc or desc."],
    ["the case of values in a list", "state", "Options:\n- active\n- dead", "Options: active, dead."],
    ["a base", "frame", "The zero-based frame to lift.", "Zero-based frame.", number],
    [
      "a range that the schema lacks",
      "score",
      "The score of the hive. Must be between 1 and 5.",
      "Must be between 1 and 5.",
      number,
    ],
    [
      "what codes mean",
      "kind",
      "The kind of box. 1 is a brood box, and 2 is a super.",
      "1 is a brood box, and 2 is a super.",
      { type: "integer", enum: [1, 2] },
    ],
    [
      "a list of codes",
      "kind",
      "The kind of box:\n- B: brood box\n- S: honey super",
      "B (Brood box), S (Honey super).",
      { enum: ["B", "S"] },
    ],
    [
      "values that only the prose lists",
      "state",
      "The state to set. Valid values: active, queenless, dead.",
      "One of active, queenless, dead.",
    ],
    [
      "a rule between parameters",
      "mark",
      "The mark to paint. Required if queen_id is given.",
      "Required if queen_id is given.",
    ],
    [
      "a default that the schema lacks",
      "keeper",
      "The keeper of the hive. Defaults to the current user if not provided.",
      "Default: current user.",
    ],
    [
      "a warning",
      "notes",
      "The notes for the hive. This overwrites the earlier notes.",
      "This overwrites the earlier notes.",
    ],
    ["which identifier is meant", "yard", "The slug of the yard that the hive is in.", "Slug."],
    ["what an unclear name means", "n", "The number of frames to add.", "Number of frames to add.", number],
    [
      "the keys of a free-form object",
      "box",
      "The box, containing:\n- depth (int, required): Depth in mm\n- paint (str, optional): The paint",
      "Keys: depth (int, required; In mm), paint (str).",
      { type: "object" },
    ],
    ["a language without rules", "gewicht", "Gewicht der Beute mit Deckel", "Gewicht der Beute mit Deckel"],
    ["one that is not recognised", "paino", "Paino grammoina ilman kantta", "Paino grammoina ilman kantta"],
  ])("%s", (_, name, description, expected, rest = {}) => {
    expect(parameter(name, description, rest).description).toBe(expected);
  });

  test.each([
    ["hive_id", "The unique identifier of the hive to update.", {}],
    ["colour", "The colour of the lid. Can be 'red', 'green' or 'blue'.", { enum: ["red", "green", "blue"] }],
    ["page", "Page number for pagination (min 1)", { type: "integer", minimum: 1 }],
    ["include_queen", "Whether to include the queen in the response. Defaults to false.", { type: "boolean" }],
    ["notes", "Notes on the hive. See https://example.com/notes.", {}],
  ])("nothing of %s: %s", (name, description, rest) => {
    expect(parameter(name, description, rest)).not.toHaveProperty("description");
  });

  test("a default that a model would not guess, and the first of its examples", () => {
    expect(parameter("state", undefined, { default: "active", examples: ["active:3", "dead:0"] })).toEqual({
      type: "string",
      default: "active",
      description: 'Like "active:3".',
    });
    expect(parameter("dry", undefined, { type: "boolean", default: false })).toEqual({ type: "boolean" });
  });
});

test.each([
  ["Update a hive by its ID. Returns the hive and its queen. Great for tidy yards.", "Update hive"],
  ["Delete a hive. This permanently removes it. It cannot be undone.", "Delete hive. Irreversible."],
  ["Update a hive. Omitted fields are erased.", "Update hive. Omitted fields are erased."],
  [
    "Update a hive. At least one of name or queen is required.",
    "Update hive. At least one of name or queen is required.",
  ],
  [
    "Sell a hive. It cannot be undone. The buyer is charged at once.",
    "Sell hive. Cannot be undone. Buyer is charged at once.",
  ],
  ["Update a hive. All dates must be in UTC.", "Update hive. All dates must be in UTC."],
  ["更新蜂箱。日期的格式为 yyyy-MM-dd。", "更新蜂箱。日期的格式为 yyyy-MM-dd。"],
  ["Actualiza la colmena. Las fechas van en día y mes.", "Actualiza la colmena. Las fechas van en día y mes."],
])("the tool %j becomes %j", (description, expected) => {
  expect(compressOne({ description }, "compact").description).toBe(expected);
});

test("a docstring's Args go to their parameters", () => {
  const description =
    "Weigh a hive.\n\nArgs:\n    hive: The hive to weigh\n    tare: The weight of the empty box in grams\n\nReturns:\n    The weight in kg";
  expect(compressOne({ description, input_schema: object({ hive: text(), tare: number }) }, "compact")).toMatchObject({
    description: "Weigh hive",
    input_schema: object({ hive: { type: "string" }, tare: { ...number, description: "Weight in grams." } }),
  });
});

test("near twins keep what tells them apart", () => {
  const { tools } = compressAll(
    [
      { tool_id: "hives", description: "List the hives that the keeper has on record from all yards." },
      {
        tool_id: "hives_here",
        description: "List the hives that the keeper has on record in one yard. To see them all, use `hives` instead.",
      },
    ],
    "compact",
  );
  expect(tools.map(({ description }) => description)).toEqual([
    expect.stringMatching(/from all yards$/),
    expect.stringMatching(/in one yard\. To see them all, use hives instead\.$/),
  ]);
});

describe("with a fact that tools repeat", () => {
  const since = text("The first day to count, in the format of 'DD.MM.YYYY', such as '31.01.2024'.");
  const toolsWith = (level) =>
    ["a", "b", "c", "d"].map((tool_id) => ({
      tool_id,
      description: `Count the ${tool_id} bees. It is fun.`,
      input_schema: object({ since }),
      level: tool_id === "a" ? level : undefined,
    }));

  test("it is said once", () => {
    const { tools, instructions } = compressAll(toolsWith(), "compact");
    expect(instructions).toContain("All tools:\n- `since`: Format 'DD.MM.YYYY', like '31.01.2024'.");
    expect(JSON.stringify(tools.map(({ input_schema }) => input_schema))).not.toContain("DD.MM");
  });

  test.each(["lossless", "compact", "minimal"])("a tool's own level holds at %s", (level) => {
    const { tools, instructions } = compressAll(toolsWith("none"), level);
    expect(tools[0]).toMatchObject({ description: "Count the a bees. It is fun.", input_schema: object({ since }) });
    expect(tools[1].input_schema).toEqual(object({ since: { type: "string" } }));
    expect(instructions).not.toContain("All tools:");
  });

  test("and it compresses nothing further", () => {
    expect(compressAll(toolsWith("minimal"), "lossless").tools[0].description).toContain("It is fun.");
  });
});

test("a catalog gives a tool its level, and any other value of that key stays metadata", async () => {
  const tools = { a: { description: "Count bees.", level: "lean" }, b: { description: "Count wasps.", level: 3 } };
  const [a, b] = (await compile({ tools })).manifest.tools;
  expect([a.level, a.metadata, b.level, b.metadata]).toEqual(["lean", undefined, undefined, { level: 3 }]);
});
