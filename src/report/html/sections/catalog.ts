import { append, compareText } from "../../../core/model/index.js";
import { type Catalog, type Listing, ORDERS, ordersFor, toPool, visible } from "../browser/index.js";
import type { Report } from "../data/index.js";
import { embeddedJson, html, type Markup } from "../markup.js";
import { empty, note } from "../parts.js";
import { featuredLevel, groupingOf } from "../reading.js";

/** The controls and the data. The page's script makes the entries, a few at a time. */
export function catalogSection(report: Report): Markup {
  if (report.tools.length === 0) return empty("The catalog has no tools.");
  const catalog = catalogOf(report);
  const { groups, levels, events } = catalog;
  const option = (value: string, label = value) => html`<option value="${value}">${label}</option>`;
  // A browser would otherwise restore a control's old value after Back, over the one that the address gives.
  const select = (id: string, options: Markup[]) => html`<select id="${id}" autocomplete="off">${options}</select>`;
  const moved = Object.entries(report.instructions).filter(([, text]) => text);
  return html`
    ${report.originals === "manifest" && note("The sources of this version were not at hand, so each original is the manifest's normal form of it.")}
    <noscript>${empty("The catalog needs JavaScript. The rest of the page does not.")}</noscript>
    <div id="finder" class="finder" role="search" hidden>
      <label>Search <input id="query" type="search" placeholder="Name, description, parameter or tag" autocomplete="off" spellcheck="false"></label>
      <label${groups.length < 2 && " hidden"}>${groupingOf(report).noun} ${select("group", [option("", "All"), ...groups.map((name) => option(name))])}</label>
      <label>Order ${select(
        "order",
        ordersFor(events).map((order) => option(order, ORDERS[order].label)),
      )}</label>
      <label>Compare with ${select(
        "level",
        levels.map((level) => option(level)),
      )}</label>
    </div>
    <div id="unknown" role="alert"></div>
    <div id="linked" class="entries"></div>
    <p id="found" class="note" role="status"></p>
    <div id="entries" class="entries"></div>
    <button id="more" type="button" hidden>Show more</button>
    ${moved.map(([level, text]) => html`<details class="card"><summary>What ${level} says once, in the instructions</summary><pre>${text}</pre></details>`)}
    <script id="listings" type="application/json">${embeddedJson(toPool(catalog))}</script>`;
}

function catalogOf(report: Report): Catalog {
  const { tools, tokens, usage } = report;
  const { nameOf } = groupingOf(report);
  const dependents = new Map<string, string[]>();
  for (const { tool_id, dependencies } of tools) for (const id of dependencies) append(dependents, id, tool_id);
  const used = new Map(usage?.used.map((row) => [row.tool_id, row]));
  const unused = new Set(usage?.events ? usage.never_used : []);
  const listings = tools.map((tool): Listing => {
    const { tool_id, traits, cost } = tool;
    const { uses = 0, failures = 0 } = used.get(tool_id) ?? {};
    return {
      ...tool,
      traits: unused.has(tool_id) ? [...traits, "never-used"] : traits,
      // An entry has the count at each level already, and there it includes what tools share.
      cost: cost && { ...cost, edits: cost.edits.filter(({ kind }) => kind !== "level") },
      listedUnder: visible(nameOf(tool)),
      dependents: dependents.get(tool_id) ?? [],
      uses,
      failures,
    };
  });
  return {
    listings,
    groups: [...new Set(listings.map(({ listedUnder }) => listedUnder))].sort(compareText),
    levels: tokens.levels.map(({ level }) => level),
    featured: featuredLevel(report)?.level ?? "none",
    events: usage?.events ?? 0,
  };
}
