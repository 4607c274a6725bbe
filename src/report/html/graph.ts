import { clip } from "../../core/diff/index.js";
import { toolAddress, visible } from "./browser/index.js";
import type { ReportTool } from "./data/index.js";
import { type Arrow, inColumns, inOneColumn, NODE_HEIGHT, type Point, pixels } from "./graph-layout.js";
import { html, type Markup } from "./markup.js";

/** The style sheet shows one of the two. */
const DRAWINGS = [
  { screen: "wide", layOut: inColumns, longestLabel: 36 },
  { screen: "narrow", layOut: inOneColumn, longestLabel: 28 },
];
/** In pixels. Labels are set in a monospaced font. */
const LETTER_WIDTH = 7.2;

/** The arrowhead that every graph of a page shares. */
export const ARROWHEAD = html`<svg class="definitions" aria-hidden="true">
  <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerUnits="userSpaceOnUse" markerWidth="8" markerHeight="8" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>
</svg>`;

/** From each tool to those it needs. `arrows` are indexes into `tools`. */
export function drawGraph(tools: readonly ReportTool[], arrows: readonly Arrow[]): Markup[] {
  return DRAWINGS.map(({ screen, layOut, longestLabel }) => {
    const labelOf = ({ tool_id }: ReportTool) => clip(visible(tool_id), longestLabel);
    const nodeWidth = Math.max(...tools.map((tool) => labelOf(tool).length)) * LETTER_WIDTH + 20;
    const { centres, routes, ...size } = layOut(tools.length, nodeWidth, arrows);
    const [width, height] = [pixels(size.width), pixels(size.height)];
    const paths = arrows.map(([from, to], index) => {
      return html`<path d="${routes[index]}" data-from="${String(from)}" data-to="${String(to)}" marker-end="url(#arrow)"/>`;
    });
    const boxes = tools.map((tool, index) => {
      const { tool_id, dependencies, forms } = tool;
      const { x, y } = centres[index] as Point;
      const kind = forms.authored.tokens === undefined ? "unoffered" : dependencies.length === 0 ? "foundation" : "";
      return html`<a class="${kind}" href="${toolAddress(tool_id)}" data-node="${String(index)}"><title>${tool_id}</title>
        <rect x="${pixels(x - nodeWidth / 2)}" y="${pixels(y - NODE_HEIGHT / 2)}" width="${pixels(nodeWidth)}" height="${pixels(NODE_HEIGHT)}" rx="6"/>
        <text x="${pixels(x)}" y="${pixels(y + 4)}">${labelOf(tool)}</text>
      </a>`;
    });
    return html`<div class="scroll ${screen}"><svg class="graph" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
      ${paths}${boxes}
    </svg></div>`;
  });
}
