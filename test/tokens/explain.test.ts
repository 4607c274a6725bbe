import { expect, test } from "vitest";
import { tokens } from "../../src/index.js";
import { object, text } from "../compress/support.js";
import { project } from "../support/cli.js";

const RULE = "It must belong to the yard that the keeper is signed in to.";
const inputSchema = object(
  {
    method: { type: "string", enum: ["move_hive", "split_hive"] },
    hive: text(`The hive. ${RULE}`),
    stand: text(`The stand. ${RULE}`),
    lid: text(`The lid, for all but 'split_hive'. ${RULE}`),
    country: { type: "string", enum: "at be bg ch cy cz de dk ee es fi fr gr hr hu".split(" ") },
    frames: {
      ...object({ brood: { type: "integer" }, honey: { type: "integer" }, empty: { type: "integer" } }),
      description: "How to share out the frames. Only for 'split_hive'.",
    },
  },
  { required: ["method", "hive"] },
);
const description =
  'Change a hive.\n\n```json\n{"method": "move_hive", "hive": "H-1", "stand": "S-2", "country": "fr"}\n```';
const setUp = () => project({ "tools.json": { tools: [{ name: "change_hive", description, inputSchema }] } });

test("--explain lists the parameters by weight, and each kind of edit with its saving", () => {
  expect(setUp().run("tokens", "tools.json", "--explain", "change_hive", "--top", "3").stdout).toMatchInlineSnapshot(`
    "change_hive: 262 tokens (o200k_base)
    lossless 262, lean 260, compact 202, minimal 139

    parameter      tokens  share  prose
    frames             48    18%     16
    (description)      45    17%     45
    country            39    15%      0
    lid                34    13%     25
    (3 others)         70    27%     34

    What to edit
      -60  Send it at the level compact, which needs no edit.
      -49  Give method "split_hive" a tool of its own, sent only when needed: only it uses "frames".
      -39  Move the example in the description to \`sample_call\` or \`usage\`, which \`help\` shows.
      -31  Take the enum of 15 values off "country", and list them in a help topic.
      -28  Say "It must belong to the yard that the keeper is signed in to." once, and not 3 times ("hive", "stand" and "lid").
    "
  `);
});

test("an edit saves about what it promised", async () => {
  const folder = setUp();
  const explain = async () => (await tokens("tools.json", { cwd: folder.dir, explain: "change_hive" })).explanation;
  const before = await explain();
  const { frames: _, ...properties } = inputSchema.properties;
  folder.write("tools.json", {
    tools: [{ name: "change_hive", description, inputSchema: { ...inputSchema, properties } }],
  });
  const promised = before.edits.find(({ kind }) => kind === "mode").saved;
  expect(Math.abs(before.tokens - (await explain()).tokens - promised)).toBeLessThanOrEqual(2);
});

test("an unknown tool gets a suggestion", async () => {
  await expect(tokens("tools.json", { cwd: setUp().dir, explain: "change_hiv" })).rejects.toMatchObject({
    fix: 'Did you mean "change_hive"?',
  });
});
