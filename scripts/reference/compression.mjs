import { Registry } from "../../dist/core/index.js";
import { compile } from "../../dist/index.js";
import { code, page, table } from "./markdown.mjs";

/** What the text holds, then the parameter's name, type and description. */
const PARAMETERS = [
  ["A format", "town", "string", "The town, in the format of 'City, State', such as 'Davis, CA' or 'Reno, NV'."],
  ["A unit", "wait", "integer", "The time to wait for the scale in minutes."],
  ["What codes mean", "box_kind", "integer", "The kind of box. 1 is a brood box, and 2 is a super."],
  ["A list of values", "state", "string", "The state to set. Valid values: active, queenless, dead."],
  ["A rule", "mark", "string", "The mark to paint. Required if queen_id is given."],
  ["A default", "keeper", "string", "The keeper of the hive. Defaults to the current user if not provided."],
  ["What an unclear name means", "n", "integer", "The number of frames to add."],
  ["The name again, and a rule", "hive_id", "string", "The ID of the hive. Must not be archived."],
  ["The name again, and a base", "page", "integer", "The page (starts at 1)"],
  ["What `required` already says", "remark", "string", "Optional remark for the next keeper."],
];

const TOOLS = {
  delete_hive: "Delete a hive. This permanently removes it. It cannot be undone.",
  update_hive: "Update a hive. Returns the hive and its queen. Perfect for tidy yards.",
  weigh_hive: "Use this tool to weigh a hive. It takes a minute.",
  list_hives: "Lists the hives in a yard, including their queens and the date of each visit.",
  get_weight: "该工具用于查询蜂箱的重量，包括历史记录。需要先登录。",
};

async function atLevels(levels, name, description, properties = {}) {
  const { manifest } = await compile({ tools: { [name]: { description, schema: { type: "object", properties } } } });
  return levels.map((level) => Registry.from(manifest).bundle({ target: "anthropic", level }).tools[0]);
}

async function parameterRow([holds, name, type, description]) {
  const tools = await atLevels(["lean", "compact"], "update_hive", "Update a hive.", { [name]: { type, description } });
  const kept = tools.map(({ input_schema }) => input_schema.properties[name].description ?? "(nothing)");
  return [holds, `${code(name)}: ${description}`, ...kept];
}

async function toolRow([name, description]) {
  const tools = await atLevels(["lean", "compact", "minimal"], name, description);
  return [description, ...tools.map((tool) => tool.description)];
}

export const compressionPage = async () =>
  page(
    "What each level keeps",
    "These are the compressor's own results for some typical descriptions. [The guide](../compression.md) explains the levels.",
    "## Parameters",
    table(["The text holds", "As written", "`lean`", "`compact`"], await Promise.all(PARAMETERS.map(parameterRow))),
    "## Tools",
    "At `minimal`, the description is the tool's summary.",
    table(["As written", "`lean`", "`compact`", "`minimal`"], await Promise.all(Object.entries(TOOLS).map(toolRow))),
  );
