import { compareText } from "../../../core/model/index.js";
import type { HistoryEvent } from "../../../core/select/index.js";
import type { Report, ReportTool, ToolUsage, Usage } from "./types.js";

const MOST_PAIRS = 100;
const MOST_PARTNERS = 20;
/** An event with more tools says nothing about which belong together, and its pairs grow with the square. */
export const LARGEST_PAIRED_EVENT = 30;

/** The figures of a history, and `tools` with their partners. */
export function summariseUsage(
  events: readonly HistoryEvent[],
  tools: readonly ReportTool[],
): Pick<Report, "tools" | "usage"> {
  const rows = new Map(tools.map(({ tool_id }): [string, ToolUsage] => [tool_id, { tool_id, uses: 0, failures: 0 }]));
  const unknown = new Set<string>();
  for (const event of events) {
    for (const id of event.tools) {
      const row = rows.get(id);
      if (row === undefined) unknown.add(id);
      else {
        row.uses++;
        if (event.success === false) row.failures++;
      }
    }
  }
  const weight = ({ forms }: ReportTool) => forms.authored.tokens ?? 0;
  const idle = tools.filter((tool) => weight(tool) > 0 && rows.get(tool.tool_id)?.uses === 0);
  const shared = sharedEvents(events, unknown);
  const usage: Usage = {
    events: events.length,
    failures: events.filter(({ success }) => success === false).length,
    used: [...rows.values()].filter(({ uses }) => uses > 0).sort((a, b) => b.uses - a.uses),
    never_used: idle.sort((a, b) => weight(b) - weight(a)).map(({ tool_id }) => tool_id),
    unknown: [...unknown].sort(compareText),
    together: commonPairs(shared),
  };
  return { tools: tools.map((tool) => ({ ...tool, partners: partnersOf(tool.tool_id, shared) })), usage };
}

/** For each tool, how many events it shares with each other one. */
type SharedEvents = Map<string, Map<string, number>>;

function sharedEvents(events: readonly HistoryEvent[], unknown: ReadonlySet<string>): SharedEvents {
  const shared: SharedEvents = new Map();
  for (const { tools } of events) {
    if (tools.length > LARGEST_PAIRED_EVENT) continue;
    const ids = tools.filter((id) => !unknown.has(id));
    for (const id of ids) {
      const counts = shared.get(id) ?? new Map<string, number>();
      shared.set(id, counts);
      for (const other of ids) if (other !== id) counts.set(other, (counts.get(other) ?? 0) + 1);
    }
  }
  return shared;
}

function partnersOf(id: string, shared: SharedEvents): ReportTool["partners"] {
  return [...(shared.get(id) ?? [])]
    .map(([tool_id, events]) => ({ tool_id, events }))
    .sort((a, b) => b.events - a.events || compareText(a.tool_id, b.tool_id))
    .slice(0, MOST_PARTNERS);
}

function commonPairs(shared: SharedEvents): Usage["together"] {
  const pairs: Usage["together"] = [];
  for (const [first, counts] of shared) {
    for (const [second, events] of counts) {
      if (events > 1 && first < second) pairs.push({ tools: [first, second], events });
    }
  }
  return pairs
    .sort((a, b) => b.events - a.events || compareText(a.tools[0], b.tools[0]) || compareText(a.tools[1], b.tools[1]))
    .slice(0, MOST_PAIRS);
}

/** The lower end of Wilson's 95% interval, by which 40 failures in 100 uses rank above 1 in 1. */
export function leastFailureRate({ uses, failures }: ToolUsage): number {
  const z = 1.96;
  const spread = z * Math.sqrt((failures * (uses - failures)) / uses + z ** 2 / 4);
  return (failures + z ** 2 / 2 - spread) / (uses + z ** 2);
}
