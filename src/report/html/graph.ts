import { Graph, layout } from "@dagrejs/dagre";
import { clip } from "../../core/diff/index.js";
import { listWords } from "../../core/model/index.js";
import { visible } from "./browser/index.js";
import type { ReportTool } from "./data/index.js";
import { html, type Markup } from "./markup.js";
import { toolAddress } from "./parts.js";

const LONGEST_LABEL = 36;
/** In pixels. Labels are set in a monospaced font. */
const LETTER_WIDTH = 7.2;
const NODE_HEIGHT = 26;

interface Point {
  x: number;
  y: number;
}

interface Box extends Point {
  width: number;
}

/** The arrowhead that every graph of a page shares. */
export const ARROWHEAD = html`<svg class="definitions" aria-hidden="true">
  <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerUnits="userSpaceOnUse" markerWidth="8" markerHeight="8" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>
</svg>`;

/** Left to right, from each tool to those it needs. `arrows` are pairs of indexes into `tools`. */
export function drawGraph(tools: readonly ReportTool[], arrows: readonly (readonly [number, number])[]): Markup {
  // Nodes are named by index, since the library keeps them as keys of plain objects.
  const graph = new Graph().setGraph({ rankdir: "LR", nodesep: 8, edgesep: 6, ranksep: 56, marginx: 4, marginy: 4 });
  // Boxes of one width leave a clear lane between two columns for the arrows.
  const nodeWidth = Math.max(...tools.map(({ tool_id }) => labelOf(tool_id).length)) * LETTER_WIDTH + 20;
  for (const index of tools.keys()) graph.setNode(`${index}`, { width: nodeWidth, height: NODE_HEIGHT });
  for (const [from, to] of arrows) graph.setEdge(`${from}`, `${to}`, {});
  layout(graph);

  const boxOf = (index: number): Box => graph.node(`${index}`);
  const drawArrow = ([from, to]: readonly [number, number]) => {
    const { points }: { points: Point[] } = graph.edge(`${from}`, `${to}`);
    const [start, end] = [boxOf(from), boxOf(to)];
    // Every other point lies in a column of boxes. An arrow crosses those level, and bends only in the lanes between.
    const crossings = points.slice(2, -2).filter((_, index) => index % 2 === 0);
    const sides = ({ x, y }: Point) => [x - nodeWidth / 2, x + nodeWidth / 2].map((side) => ({ x: side, y }));
    const route = [start, ...crossings, end].flatMap(sides).slice(1, -1);
    return html`<path d="${curveThrough(route)}" marker-end="url(#arrow)"/>`;
  };
  // A tool and its arrows are one group, so that they light up together.
  const groups = tools.map((tool, index) => {
    return html`<g>${arrows.filter(([from]) => from === index).map(drawArrow)}${drawNode(tool, boxOf(index))}</g>`;
  });
  const { width, height }: { width: number; height: number } = graph.graph();
  return html`<div class="scroll"><svg class="graph" width="${pixels(width)}" height="${pixels(height)}">
    ${groups}
  </svg></div>`;
}

const labelOf = (id: string) => clip(visible(id), LONGEST_LABEL);
const pixels = (length: number) => `${Math.round(length)}`;

function curveThrough(route: readonly Point[]): string {
  const steps = route.map(({ x, y }, index) => {
    const previous = route[index - 1];
    if (previous === undefined) return `M${pixels(x)} ${pixels(y)}`;
    const middle = (previous.x + x) / 2;
    return `C${[middle, previous.y, middle, y, x, y].map(pixels).join(" ")}`;
  });
  return steps.join("");
}

function drawNode({ tool_id, dependencies, forms }: ReportTool, { x, y, width }: Box): Markup {
  const title = dependencies.length > 0 ? `${tool_id} needs ${listWords(dependencies, 8)}` : tool_id;
  const kind = forms.authored.tokens === undefined ? "unoffered" : dependencies.length === 0 ? "foundation" : "";
  return html`<a class="${kind}" href="${toolAddress(tool_id)}"><title>${title}</title>
    <rect x="${pixels(x - width / 2)}" y="${pixels(y - NODE_HEIGHT / 2)}" width="${pixels(width)}" height="${pixels(NODE_HEIGHT)}" rx="6"/>
    <text x="${pixels(x)}" y="${pixels(y + 4)}">${labelOf(tool_id)}</text>
  </a>`;
}
