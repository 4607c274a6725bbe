import { append, plural } from "../../../core/model/index.js";
import { reachable } from "../browser/index.js";
import type { Report, ReportTool } from "../data/index.js";
import { ARROWHEAD, drawGraph } from "../graph.js";
import { html, type Markup } from "../markup.js";
import { empty, legend, note } from "../parts.js";

/** A larger drawing cannot be followed, and takes long to lay out. */
const MOST_NODES = 120;
const MOST_CLUSTER_NODES = 40;
const MOST_CLUSTER_ARROWS = 100;

export function dependenciesSection({ tools }: Report): Markup {
  const all = tools.reduce((sum, { dependencies }) => sum + dependencies.length, 0);
  if (all === 0) return empty("No tool lists `dependencies`, so each can be loaded alone.");
  const drawn = partsToDraw(clustersOf(tools));
  const shown = drawn.reduce((sum, { arrows }) => sum + arrows.length, 0);
  const count = plural(all, "dependency", "dependencies");
  return html`
    ${note([
      "An arrow leads from a tool to one that is always loaded with it. Open a tool to list all that it needs.",
      shown < all &&
        html` ${shown} of ${count} are drawn, around the most connected tools. The catalog lists them all.`,
    ])}
    ${legend(
      ["foundation", "Needs no other tool"],
      drawn.some(({ nodes }) => nodes.some(({ forms }) => !forms.authored.tokens)) && ["unoffered", "Seen by no model"],
      ["arrow outgoing", "The tool you point at needs this"],
      ["arrow incoming", "This needs the tool you point at"],
      ["arrow indirect", "Through other tools"],
    )}
    ${ARROWHEAD}
    <div class="card graphs">${drawn.map(({ nodes, arrows }) => drawGraph(nodes, arrows))}</div>`;
}

function partsToDraw(clusters: readonly ReportTool[][]) {
  const parts: { nodes: ReportTool[]; arrows: [number, number][] }[] = [];
  let room = MOST_NODES;
  for (const cluster of clusters) {
    const nodes = cluster.slice(0, MOST_CLUSTER_NODES);
    if (nodes.length > room) continue;
    room -= nodes.length;
    parts.push({ nodes, arrows: arrowsAmong(nodes).slice(0, MOST_CLUSTER_ARROWS) });
  }
  return parts;
}

/** Sets of connected tools, the largest first. Each starts at its most connected tool and goes outwards. */
function clustersOf(tools: readonly ReportTool[]): ReportTool[][] {
  const byId = new Map(tools.map((tool) => [tool.tool_id, tool]));
  const neighbours = new Map<ReportTool, ReportTool[]>();
  for (const tool of tools) {
    for (const needed of tool.dependencies.flatMap((id) => byId.get(id) ?? [])) {
      append(neighbours, tool, needed);
      append(neighbours, needed, tool);
    }
  }
  const placed = new Set<ReportTool>();
  const clusters: ReportTool[][] = [];
  for (const [hub] of [...neighbours].sort(([, a], [, b]) => b.length - a.length)) {
    if (placed.has(hub)) continue;
    const cluster = [hub, ...reachable([hub], (tool) => neighbours.get(tool) ?? [])];
    for (const tool of cluster) placed.add(tool);
    clusters.push(cluster);
  }
  return clusters.sort((a, b) => b.length - a.length);
}

/** Those nearest to the first tool come first. */
function arrowsAmong(nodes: readonly ReportTool[]): [number, number][] {
  const indexes = new Map(nodes.map(({ tool_id }, index) => [tool_id, index]));
  return nodes
    .flatMap(({ dependencies }, from) =>
      dependencies.flatMap((id) => indexes.get(id) ?? []).map((to): [number, number] => [from, to]),
    )
    .sort((a, b) => Math.min(...a) - Math.min(...b));
}
