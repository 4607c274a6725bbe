import { formatNumber, plural } from "../../../core/model/index.js";
import { listAddress, percent } from "../browser/index.js";
import type { Report, Usage } from "../data/index.js";
import { LARGEST_PAIRED_EVENT, leastFailureRate } from "../data/index.js";
import { type Content, html, type Markup } from "../markup.js";
import { bar, card, empty, note, toolLink } from "../parts.js";
import { ranking, table, toolNames } from "../tables.js";

const SHOWN = 7;

type WeightOf = (id: string) => number;

export function usageSection({ usage, tools }: Report): Markup {
  if (usage === undefined) {
    return empty("No history was given. Add `--history FILE` to see which tools are used, fail and go together.");
  }
  const { events, failures, used, unknown } = usage;
  if (events === 0) return empty("The history has no events yet, so it does not say which tools are used.");
  const weights = new Map(tools.map(({ tool_id, forms }) => [tool_id, forms.authored.tokens ?? 0]));
  const weightOf: WeightOf = (id) => weights.get(id) ?? 0;
  return html`
    <p>${plural(events, "event")}, of which ${failures} failed (${percent(failures, events)}), used ${plural(used.length, "tool")}.
      <a href="${listAddress({ order: "uses" })}">List the catalog by use.</a></p>
    ${unknown.length > 0 && html`<div class="note">The history also names tools that the catalog does not have: ${toolNames(unknown, { known: new Set() })}</div>`}
    <div class="columns">
      ${card("Most used", mostUsed(usage))}
      ${used.length > SHOWN && card("Least used", leastUsed(usage, weightOf))}
      ${card("Never used", neverUsed(usage, weightOf))}
      ${card("Failure rates", failureRates(usage))}
      ${card("Used together", usedTogether(usage))}
    </div>`;
}

function mostUsed({ used, events }: Usage): Content {
  if (used.length === 0) return empty("No event names a tool of this catalog.");
  return ranking("Most used tools", ["Tool", "", "Uses", "Of events"], used, {
    rowOf: ({ tool_id, uses }) => [toolLink(tool_id), bar(uses, used[0]?.uses ?? 0), uses, percent(uses, events)],
    shown: SHOWN,
    address: listAddress({ order: "uses" }),
  });
}

/** Of those that are not seen under "Most used". Among equals, the one that costs most comes first. */
function leastUsed({ used, events }: Usage, weightOf: WeightOf): Content {
  const rare = used.slice(SHOWN).sort((a, b) => a.uses - b.uses || weightOf(b.tool_id) - weightOf(a.tool_id));
  return ranking("Least used tools", ["Tool", "Uses", "Of events", "Tokens"], rare, {
    rowOf: ({ tool_id, uses }) => [toolLink(tool_id), uses, percent(uses, events), weightOf(tool_id)],
    shown: SHOWN,
    address: listAddress({ order: "rarest" }),
  });
}

function neverUsed({ never_used }: Usage, weightOf: WeightOf): Content {
  const [heaviest] = never_used;
  if (heaviest === undefined) return empty("Every offered tool was used at least once.");
  const wasted = formatNumber(never_used.reduce((sum, id) => sum + weightOf(id), 0));
  return [
    ranking("Tools that were never used", ["Tool", "", "Tokens"], never_used, {
      rowOf: (id) => [toolLink(id), bar(weightOf(id), weightOf(heaviest), "hue-none"), weightOf(id)],
      shown: SHOWN,
      address: listAddress({ q: "never-used", order: "tokens" }),
    }),
    note(
      `${plural(never_used.length, "unused tool adds", "unused tools add")} ${wasted} tokens to each request, as authored.`,
    ),
  ];
}

function failureRates({ used }: Usage): Content {
  const failing = used.filter(({ failures }) => failures > 0).sort((a, b) => leastFailureRate(b) - leastFailureRate(a));
  if (failing.length === 0) return empty("No event that used one of these tools failed.");
  return [
    ranking("Failure rates", ["Tool", "", "Failed", "Rate"], failing, {
      rowOf: ({ tool_id, uses, failures }) => {
        return [toolLink(tool_id), bar(failures, uses, "bad"), html`${failures} of ${uses}`, percent(failures, uses)];
      },
      shown: SHOWN,
      address: listAddress({ order: "failures" }),
    }),
    note(
      "Red is the share that failed. A failed event counts against each of its tools. A rate that rests on few uses ranks lower.",
    ),
  ];
}

function usedTogether({ together }: Usage): Content {
  if (together.length === 0) return empty("No two tools were used together more than once.");
  const rows = together.map(({ tools: [first, second], events }) => [
    html`${toolLink(first)} + ${toolLink(second)}`,
    events,
  ]);
  return [
    table("Tools used together", ["Tools", "Events"], rows, { shown: SHOWN }),
    note(
      `The most common pairs, in events of up to ${LARGEST_PAIRED_EVENT} tools. Each tool's entry names its own partners.`,
    ),
  ];
}
