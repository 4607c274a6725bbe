import { compareText } from "../../../core/model/index.js";
import type { HistoryEvent } from "../../../core/select/index.js";
import type { ReportTool, ToolUsage, Usage } from "./types.js";

const MOST_PAIRS = 100;
/** An event with more tools says nothing about which belong together, and its pairs grow with the square. */
export const LARGEST_PAIRED_EVENT = 30;

export function summariseUsage(events: readonly HistoryEvent[], tools: readonly ReportTool[]): Usage {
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
  return {
    events: events.length,
    failures: events.filter(({ success }) => success === false).length,
    used: [...rows.values()].filter(({ uses }) => uses > 0).sort((a, b) => b.uses - a.uses),
    never_used: idle.sort((a, b) => weight(b) - weight(a)).map(({ tool_id }) => tool_id),
    unknown: [...unknown].sort(compareText),
    together: commonPairs(events, unknown),
  };
}

function commonPairs(events: readonly HistoryEvent[], unknown: ReadonlySet<string>): Usage["together"] {
  const partners = new Map<string, Map<string, number>>();
  for (const { tools } of events) {
    if (tools.length > LARGEST_PAIRED_EVENT) continue;
    const ids = tools.filter((id) => !unknown.has(id)).sort(compareText);
    for (const [index, first] of ids.entries()) {
      const counts = partners.get(first) ?? new Map<string, number>();
      partners.set(first, counts);
      for (const second of ids.slice(index + 1)) counts.set(second, (counts.get(second) ?? 0) + 1);
    }
  }
  const pairs: Usage["together"] = [];
  for (const [first, counts] of partners) {
    for (const [second, count] of counts) if (count > 1) pairs.push({ tools: [first, second], events: count });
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
