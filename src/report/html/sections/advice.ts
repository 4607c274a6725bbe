import { formatNumber, groupBy, plural } from "../../../core/model/index.js";
import type { TokenFix } from "../../tokens/index.js";
import { listAddress, reachable } from "../browser/index.js";
import type { Report, ReportTool } from "../data/index.js";
import { type Content, html, type Markup } from "../markup.js";
import { card, empty, note, withCode } from "../parts.js";
import { featuredLevel, NOTHING_OFFERED, offeredTools } from "../reading.js";
import { inCatalog, more, toolNames } from "../tables.js";

const SHOWN_EDITS = 5;
const MOST_EDITS = 100;

/** In tokens for each request. */
interface Saving {
  tool_id: string;
  saved: number;
}

interface Advice {
  message: string;
  saved: number;
  /** The tools that it is about, with the part of each. */
  savings: Saving[];
  /** What introduces them. */
  lead?: string;
}

export function adviceSection(report: Report): Markup {
  if (report.tokens.tools.length === 0) return empty(NOTHING_OFFERED);
  const [choices, edits] = [choicesOf(report), editsOf(offeredTools(report))];
  if (choices.length + edits.length === 0) return empty("Neither compression nor an edit would save much.");
  const list = (some: readonly Advice[]) => html`<ul class="fixes">${some.map(adviceItem)}</ul>`;
  const rest = [
    list(edits.slice(SHOWN_EDITS, MOST_EDITS)),
    inCatalog(edits.length - MOST_EDITS, listAddress({ order: "edits" })),
  ];
  const editList = [list(edits.slice(0, SHOWN_EDITS)), more(edits.length - SHOWN_EDITS, rest)];
  return html`
    ${note("In tokens for each request. Each saving is counted by itself, so they overlap and do not add up.")}
    ${choices.length > 0 && card("Without editing a tool", list(choices))}
    ${card("Edits", edits.length > 0 ? editList : html`<p>No edit to a tool would save much.</p>`)}`;
}

/** Those that change the agent, and not only what it is sent, come last. */
function choicesOf(report: Report): Advice[] {
  const fixOf = (wanted: TokenFix["kind"]) => report.tokens.fixes.filter(({ kind }) => kind === wanted);
  const level = featuredLevel(report)?.level ?? "authored";
  const savingOf = ({ tool_id, forms }: ReportTool, kept = 0) => ({
    tool_id,
    saved: (forms.authored.tokens ?? 0) - kept,
  });
  const compressed = bestFirst(offeredTools(report).map((tool) => savingOf(tool, tool.forms[level]?.tokens)));
  const idle = idleTools(report).map((tool) => savingOf(tool));
  const leaveOut = `Leave out the ${plural(idle.length, "tool")} that the history never used and no used tool needs.`;
  // The other kinds of fix are edits, which the tools' own advice has in full.
  return [
    ...fixOf("level").map((fix) => ({ ...fix, lead: "It saves most on", savings: compressed.slice(0, SHOWN_EDITS) })),
    ...(idle.length > 0 ? [summed(leaveOut, idle)] : []),
    ...fixOf("selection").map((fix) => ({ ...fix, savings: [] })),
  ];
}

function idleTools({ tools, usage }: Report): ReportTool[] {
  if (!usage?.used.length) return [];
  const needs = new Map(tools.map(({ tool_id, dependencies }) => [tool_id, dependencies]));
  const needed = new Set(
    reachable(
      usage.used.map(({ tool_id }) => tool_id),
      (id) => needs.get(id) ?? [],
    ),
  );
  const unused = new Set(usage.never_used);
  return tools.filter(({ tool_id }) => unused.has(tool_id) && !needed.has(tool_id));
}

/** The advice of `tokens --explain`, with the same edit to several tools said once. */
function editsOf(tools: readonly ReportTool[]): Advice[] {
  const edits = tools
    .flatMap(({ tool_id, cost }) => cost?.edits.map((edit) => ({ ...edit, tool_id })) ?? [])
    .filter(({ kind }) => kind !== "level");
  return bestFirst([...groupBy(edits, ({ message }) => message)].map(([message, alike]) => summed(message, alike)));
}

function summed(message: string, savings: readonly Saving[]): Advice {
  const sum = (some: readonly Saving[]) => some.reduce((all, { saved }) => all + saved, 0);
  const byTool = [...groupBy(savings, ({ tool_id }) => tool_id)].map(([tool_id, own]) => ({
    tool_id,
    saved: sum(own),
  }));
  return { message, saved: sum(savings), savings: bestFirst(byTool) };
}

function bestFirst<T extends { saved: number }>(items: readonly T[]): T[] {
  return items.filter(({ saved }) => saved > 0).sort((a, b) => b.saved - a.saved);
}

function adviceItem({ saved, message, savings, lead }: Advice): Content {
  const detailOf = (index: number) => savings.length > 1 && `\u00a0(${formatNumber(savings[index]?.saved ?? 0)})`;
  const names = toolNames(
    savings.map(({ tool_id }) => tool_id),
    { detailOf },
  );
  return html`<li><b class="good">−${saved}</b>
    <div>${withCode(message)} ${savings.length > 0 && html`<div class="note">${lead} ${names}</div>`}</div>
  </li>`;
}
