import { cpSync } from "node:fs";
import { join } from "node:path";
import { project, repository } from "../support/cli.js";
import { tool } from "../support/diagnose.js";

export const historyOf = (events) =>
  events.map(([tools, success = true]) => `${JSON.stringify({ goal: "PRIVATE goal", tools, success })}\n`).join("");

/** A few tools get most of the uses, a tail gets one each, and the rest get none. */
const UNEVEN_HISTORY = [
  ...Array(60).fill([["search_tickets"]]),
  ...Array(20).fill([["get_order", "refund_order"]]),
  ...Array(10).fill([["get_order", "refund_order", "verify_identity"], false]),
  ...["get_ticket", "send_reply", "add_note", "list_orders"].flatMap((id) => Array(5).fill([[id]])),
  ...["merge_tickets", "track_parcel", "check_stock"].map((id) => [[id, "get_order"]]),
];

/** The example catalog, built twice with a break, a moved default and a rewording in between, and a history. */
export function exampleWithPast() {
  const folder = project({ "history.jsonl": historyOf(UNEVEN_HISTORY) });
  cpSync(join(repository, "catalogs"), folder.path("catalogs"), { recursive: true });
  const file = "catalogs/tool_catalog.yaml";
  folder.run("build");
  const edited = folder
    .read(file)
    .replace("[order_id, reason]", "[order_id, amount, reason]")
    .replace("default: pdf", "default: json");
  folder.write(file, edited.replace("Book a telephone call", "Arrange a telephone call"));
  folder.run("build");
  return folder;
}

export const AWKWARD = `</script></style><!--<script><img src="x.png" onerror="document.title='ran'"> \u202eevil\u0007\u{e0041}`;

/** Two versions with that text wherever a user can put text, and names that every object has. */
export function awkwardProject() {
  const catalog = (edit, choices) => ({
    name: AWKWARD,
    build: { model: AWKWARD },
    groups: { ["__proto__"]: { name: AWKWARD, categories: ["constructor"] } },
    tools: {
      ["__proto__"]: tool(
        `${edit} ${AWKWARD}`,
        { [AWKWARD]: { type: "string", enum: choices }, ["__proto__"]: { type: "string", description: AWKWARD } },
        { category: "constructor", summary: AWKWARD, tags: [AWKWARD], dependencies: ["constructor"] },
      ),
      constructor: tool("Make a thing."),
    },
  });
  const folder = project({
    "tool_catalog.yaml": catalog("Old.", ["a", AWKWARD]),
    "history.jsonl": historyOf([[["__proto__", "constructor", AWKWARD], false], [["__proto__", "constructor"]]]),
    "results.json": resultsOf(
      { goal: AWKWARD, tools: ["__proto__", AWKWARD], reason: AWKWARD, dropped: [AWKWARD] },
      { model: AWKWARD, manifest_version: AWKWARD },
    ),
  });
  folder.run("build");
  folder.write("tool_catalog.yaml", catalog(`New ${AWKWARD}`, ["a"]));
  folder.run("build");
  return folder;
}

/** Tools in 40 categories, each of which needs the one before it. */
export function chainOf(length) {
  const id = (index) => `tool_${String(index).padStart(5, "0")}`;
  const tools = Array.from({ length }, (_, index) => ({
    name: id(index),
    ...tool(`Look up record number ${index}.`, { [`field_${index}`]: { type: "string" } }),
    category: `area_${index % 40}`,
    dependencies: index > 0 ? [id(index - 1)] : [],
  }));
  return { tools };
}

/** Results of `eval --model` with one wrong call, which the second level lost. */
export function resultsOf(wrong, rest = {}) {
  const score = (level, right_call, misses) => ({
    ...{ level, mode: "all", answered: 1, failed: 0, right_tool: 1, valid_arguments: 1, right_call, tokens: 100 },
    ...{ right_call_interval: [0, 1], misses, lost: misses },
  });
  return { model: "mock", cases: 1, levels: [score("none", 1, []), score("compact", 0, [wrong])], ...rest };
}

export const sectionOf = (page, id) => new RegExp(`<section id="${id}">.*?</section>`, "s").exec(page)[0];
export const textOf = (markup) => markup.replaceAll("<wbr>", "").replace(/<.*?>/gs, " ").replace(/\s+/g, " ");
