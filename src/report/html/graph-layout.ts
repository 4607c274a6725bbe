import { Graph, layout } from "@dagrejs/dagre";

/** Indexes of nodes. */
export type Arrow = readonly [from: number, to: number];

export interface Point {
  x: number;
  y: number;
}

/** In pixels. */
export interface Layout {
  width: number;
  height: number;
  /** Of each node. */
  centres: Point[];
  /** Of each arrow, as an SVG path. */
  routes: string[];
}

export const NODE_HEIGHT = 26;
const ROW_HEIGHT = NODE_HEIGHT + 10;
const MARGIN = 4;
/** The room for arrows beside a single column. */
const LANE = 84;

export const pixels = (length: number) => `${Math.round(length)}`;

/** Left to right. Boxes of one width leave a clear lane between two columns for the arrows. */
export function inColumns(nodes: number, nodeWidth: number, arrows: readonly Arrow[]): Layout {
  // Nodes are named by index, since the library keeps them as keys of plain objects.
  const spacing = { nodesep: 8, edgesep: 6, ranksep: 56, marginx: MARGIN, marginy: MARGIN };
  const graph = new Graph().setGraph({ rankdir: "LR", ...spacing });
  for (let index = 0; index < nodes; index++) graph.setNode(`${index}`, { width: nodeWidth, height: NODE_HEIGHT });
  for (const [from, to] of arrows) graph.setEdge(`${from}`, `${to}`, {});
  layout(graph);

  const centreOf = (index: number): Point => graph.node(`${index}`);
  const routes = arrows.map(([from, to]) => {
    const { points }: { points: Point[] } = graph.edge(`${from}`, `${to}`);
    // Every other point lies in a column of boxes. An arrow crosses those level, and bends only in the lanes between.
    const crossings = points.slice(2, -2).filter((_, index) => index % 2 === 0);
    const sides = ({ x, y }: Point) => [x - nodeWidth / 2, x + nodeWidth / 2].map((side) => ({ x: side, y }));
    return curveThrough([centreOf(from), ...crossings, centreOf(to)].flatMap(sides).slice(1, -1));
  });
  const { width, height }: { width: number; height: number } = graph.graph();
  return { width, height, centres: Array.from({ length: nodes }, (_, index) => centreOf(index)), routes };
}

/** For a phone: one column, in which a node follows all that point to it, with the arrows as arcs at its side. */
export function inOneColumn(nodes: number, nodeWidth: number, arrows: readonly Arrow[]): Layout {
  const seen = new Set<number>();
  const order: number[] = [];
  const place = (node: number) => {
    if (seen.has(node)) return;
    seen.add(node);
    for (const [from, to] of arrows) if (to === node) place(from);
    order.push(node);
  };
  for (let node = 0; node < nodes; node++) place(node);

  const edge = MARGIN + nodeWidth;
  const yOf = (node: number) => MARGIN + order.indexOf(node) * ROW_HEIGHT + NODE_HEIGHT / 2;
  const routes = arrows.map(([from, to]) => {
    const [start, end] = [yOf(from) + 6, yOf(to) - 6];
    const turn = edge + 16 + (LANE - 20) * Math.sqrt(Math.abs(end - start) / (nodes * ROW_HEIGHT));
    const bend = Math.sign(end - start) * 10;
    const [x, near] = [pixels(turn), pixels(turn - 10)];
    return `M${pixels(edge)} ${start}H${near}Q${x} ${start} ${x} ${start + bend}V${end - bend}Q${x} ${end} ${near} ${end}H${pixels(edge)}`;
  });
  const centres = Array.from({ length: nodes }, (_, node) => ({ x: MARGIN + nodeWidth / 2, y: yOf(node) }));
  return { width: edge + LANE, height: nodes * ROW_HEIGHT, centres, routes };
}

function curveThrough(route: readonly Point[]): string {
  const steps = route.map(({ x, y }, index) => {
    const previous = route[index - 1];
    if (previous === undefined) return `M${pixels(x)} ${pixels(y)}`;
    const middle = (previous.x + x) / 2;
    return `C${[middle, previous.y, middle, y, x, y].map(pixels).join(" ")}`;
  });
  return steps.join("");
}
