import { append, compareText } from "../../../core/model/index.js";
import type { Listing } from "../browser/index.js";
import type { Report } from "../data/index.js";
import { embeddedJson, html, type Markup } from "../markup.js";
import { empty, note } from "../parts.js";
import { featuredLevel, groupingOf } from "../reading.js";

/** The controls and the data. The page's script makes the entries, a few at a time. */
export function catalogSection(report: Report): Markup {
  if (report.tools.length === 0) return empty("The catalog has no tools.");
  const { noun, nameOf } = groupingOf(report);
  const groups = [...new Set(report.tools.map(nameOf))].sort(compareText);
  const featured = featuredLevel(report);
  const levels = report.tokens.levels.map(
    (one) => html`<option${one === featured && " selected"}>${one.level}</option>`,
  );
  const moved = Object.entries(report.instructions).filter(([, text]) => text);
  return html`
    ${report.originals === "manifest" && note("The sources of this version were not at hand, so each original is the manifest's normal form of it.")}
    <noscript>${empty("The catalog needs JavaScript. The rest of the page does not.")}</noscript>
    <div id="finder" class="finder" role="search" hidden>
      <label>Search <input id="query" type="search" placeholder="Name, description, parameter or tag" autocomplete="off" spellcheck="false"></label>
      <label${groups.length < 2 && " hidden"}>${noun} <select id="group"><option value="">All</option>${groups.map((name, index) => html`<option value="${String(index)}">${name}</option>`)}</select></label>
      <label>Order <select id="order"><option value="name">By name</option><option value="tokens">Heaviest first</option><option value="saved">Most saved first</option></select></label>
      <label>Compare with <select id="level">${levels}</select></label>
    </div>
    <p id="found" class="note" role="status"></p>
    <div id="entries"></div>
    <button id="more" type="button" hidden>Show more</button>
    ${moved.map(([level, text]) => html`<details class="card"><summary>What ${level} says once, in the instructions</summary><pre>${text}</pre></details>`)}
    <script id="listings" type="application/json">${embeddedJson(listingsOf(report, groups))}</script>`;
}

function listingsOf(report: Report, groups: readonly string[]): Listing[] {
  const { nameOf } = groupingOf(report);
  const groupIndexes = new Map(groups.map((name, index) => [name, index]));
  const dependents = new Map<string, string[]>();
  for (const { tool_id, dependencies } of report.tools) for (const id of dependencies) append(dependents, id, tool_id);
  const unused = new Set(report.usage?.events ? report.usage.never_used : []);
  return report.tools.map((tool) => ({
    ...tool,
    traits: unused.has(tool.tool_id) ? [...tool.traits, "never-used"] : tool.traits,
    groupIndex: groupIndexes.get(nameOf(tool)) ?? 0,
    dependents: dependents.get(tool.tool_id) ?? [],
  }));
}
