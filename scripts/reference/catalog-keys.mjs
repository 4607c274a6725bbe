import schema from "../../schemas/catalog.schema.json" with { type: "json" };
import { code, codeList, page, table } from "./markdown.mjs";

/** The title of each definition that has keys of its own. */
const SECTIONS = {
  tool: "Tool",
  source: "Source",
  server: "Server",
  category: "Category",
  group: "Group",
  topic: "Topic",
  profile: "Profile",
  build: "Build",
  acceptedChange: "Waiver",
};
const SIMPLE_VALUES = { name: "text", text: "text", names: "list", flag: "boolean", count: "integer" };
const TYPE_NAMES = { object: "map", array: "list", string: "text" };

const definitionName = (node) => node?.$ref?.split("/").at(-1);

function linkTo(node) {
  const title = SECTIONS[definitionName(node)];
  return title && `[${title.toLowerCase()}](#${title.toLowerCase()})`;
}

/** The reader takes several types for most keys. This names the first, which is the one that it turns them into. */
function kindOfValue(node) {
  const name = definitionName(node);
  if (name) return linkTo(node) ?? SIMPLE_VALUES[name] ?? kindOfValue(schema.$defs[name]);
  if (node.anyOf) return kindOfValue(node.anyOf[0]);
  if (node.enum) return `one of ${codeList(node.enum.filter(Boolean))}`;
  const [type] = [node.type].flat();
  const member = linkTo(node.additionalProperties ?? node.items);
  return `${TYPE_NAMES[type] ?? type}${member ? `, each a ${member}` : ""}`;
}

function rowsOf({ properties = {}, required = [] }, prefix = "") {
  return Object.entries(properties).flatMap(([key, node]) => {
    if (!node.description) throw new Error(`The catalog schema does not describe "${prefix}${key}".`);
    const aliases = node["x-aliases"] && `Also written ${codeList(node["x-aliases"])}.`;
    const meaning = [required.includes(key) && "Required.", node.description, aliases].filter(Boolean).join(" ");
    return [[code(prefix + key), kindOfValue(node), meaning], ...rowsOf(node, `${prefix}${key}.`)];
  });
}

function section(title, node) {
  const shorthand = node["x-shorthand"];
  return [
    `## ${title}`,
    shorthand ? `Text in place of the map is read as its ${code(shorthand)}.` : [],
    table(["Key", "Value", "Meaning"], rowsOf(node)),
  ];
}

export const catalogKeysPage = () =>
  page(
    "Catalog keys",
    "Every key of `tool_catalog.yaml`, from [its JSON Schema](../../schemas/catalog.schema.json). [The guide](../catalog.md) shows how to write one.",
    section("Top level", schema),
    Object.entries(SECTIONS).map(([name, title]) => section(title, schema.$defs[name])),
  );
