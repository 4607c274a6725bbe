import { formatNumber, listWords, plural } from "../../../core/model/index.js";
import type { Report, Usage } from "../data/index.js";
import { LARGEST_PAIRED_EVENT, leastFailureRate } from "../data/index.js";
import { type Content, html, type Markup } from "../markup.js";
import { bar, card, empty, leftOff, note, percent, table, toolLink, withCode } from "../parts.js";

const MOST_ROWS = 10;

export function usageSection({ usage, tools }: Report): Markup {
  if (usage === undefined) {
    return empty("No history was given. Add `--history FILE` to see which tools are used, fail and go together.");
  }
  const { events, failures, used, unknown } = usage;
  if (events === 0) return empty("The history has no events yet, so it does not say which tools are used.");
  const weights = new Map(tools.map(({ tool_id, forms }) => [tool_id, forms.authored.tokens ?? 0]));
  return html`
    <p>${plural(events, "event")}, of which ${failures} failed (${percent(failures, events)}), used ${plural(used.length, "tool")}.</p>
    ${unknown.length > 0 && note(`The history also names tools that the catalog does not have: ${listWords(unknown, 10)}.`)}
    <div class="columns">
      ${card("Most used", mostUsed(usage))}
      ${card("Never used", neverUsed(usage, weights))}
      ${card("Failure rates", failureRates(usage))}
      ${card("Used together", usedTogether(usage))}
    </div>`;
}

function mostUsed({ used, events }: Usage): Content {
  if (used.length === 0) return empty("No event names a tool of this catalog.");
  const rows = used.slice(0, MOST_ROWS).map(({ tool_id, uses }) => {
    return [toolLink(tool_id), bar(uses, used[0]?.uses ?? 0), uses, percent(uses, events)];
  });
  return [table("Most used tools", ["Tool", "", "Uses", "Of events"], rows), leftOff(used.length, MOST_ROWS)];
}

function neverUsed({ never_used }: Usage, weights: ReadonlyMap<string, number>): Content {
  if (never_used.length === 0) return empty("Every offered tool was used at least once.");
  const weightOf = (id = "") => weights.get(id) ?? 0;
  const rows = never_used.slice(0, MOST_ROWS).map((id) => {
    return [toolLink(id), bar(weightOf(id), weightOf(never_used[0]), "hue-none"), weightOf(id)];
  });
  const wasted = formatNumber(never_used.reduce((sum, id) => sum + weightOf(id), 0));
  return [
    table("Tools that were never used", ["Tool", "", "Tokens"], rows),
    note(
      `${plural(never_used.length, "unused tool adds", "unused tools add")} ${wasted} tokens to each request, as authored.`,
    ),
    never_used.length > MOST_ROWS && note(withCode("Search the catalog for `never-used` to see them all.")),
  ];
}

function failureRates({ used }: Usage): Content {
  const failing = used.filter(({ failures }) => failures > 0).sort((a, b) => leastFailureRate(b) - leastFailureRate(a));
  if (failing.length === 0) return empty("No event that used one of these tools failed.");
  const rows = failing.slice(0, MOST_ROWS).map(({ tool_id, uses, failures }) => {
    return [toolLink(tool_id), bar(failures, uses, "bad"), html`${failures} of ${uses}`, percent(failures, uses)];
  });
  return [
    table("Failure rates", ["Tool", "", "Failed", "Rate"], rows),
    note("A failed event counts against each of its tools. A rate that rests on few uses ranks lower."),
    leftOff(failing.length, MOST_ROWS),
  ];
}

function usedTogether({ together }: Usage): Content {
  if (together.length === 0) return empty("No two tools were used together more than once.");
  const rows = together.slice(0, MOST_ROWS).map(({ tools: [first, second], events }) => {
    return [html`${toolLink(first)} + ${toolLink(second)}`, events];
  });
  return [
    table("Tools used together", ["Tools", "Events"], rows),
    note(`The most common pairs, in events of up to ${LARGEST_PAIRED_EVENT} tools.`),
  ];
}
