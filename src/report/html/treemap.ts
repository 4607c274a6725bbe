import { hierarchy, treemap, treemapSquarify } from "d3-hierarchy";
import { formatNumber, plural } from "../../core/model/index.js";
import { listAddress, toolAddress, visible } from "./browser/index.js";
import { html, type Markup } from "./markup.js";
import { breakable, fraction } from "./parts.js";
import { NARROW } from "./style.js";

export interface Weighed {
  name: string;
  tokens: number;
  /** What is left after compression. */
  kept: number;
}

export interface Region extends Weighed {
  hue: string;
  /** Heaviest first. */
  tools: Weighed[];
}

/** Beyond this many, tiles are too small to point at, so each region's lightest tools share one. */
const MOST_TILES = 300;

/** Only the proportions matter, since boxes are placed in percent. */
const SCREENS = { wide: { width: 1100, height: 440 }, narrow: { width: 340, height: 560 } };

/** Names run sideways, so the layout is squared as if the screen were this much narrower. */
const TILE_ASPECT = 1.7;

interface Size {
  width: number;
  height: number;
}

interface Tile extends Weighed {
  address: string;
}

/** The page's policy forbids style attributes, so the places of the boxes are returned as a style sheet. */
export function drawTreemap(regions: readonly Region[], level: string): { markup: Markup; style: string } {
  const heaviest = regions.flatMap(({ tools }) => tools).sort((a, b) => b.tokens - a.tokens);
  const drawn = new Set(heaviest.slice(0, MOST_TILES));
  const tiles = regions.map((region) => tilesOf(region, drawn));

  const placesOn = (screen: Size) =>
    layOut(regions, screen).flatMap(({ place, size }, r) => [
      `#region-${r}{${place}}`,
      ...layOut(tiles[r] ?? [], size).map((box, t) => `#tile-${r}-${t}{${box.place}}`),
    ]);
  const shades = tiles.flatMap((own, r) =>
    own.map(({ kept, tokens }, t) => `#tile-${r}-${t}{--kept:${fraction(Math.min(kept, tokens), tokens)}}`),
  );
  const style = [...shades, ...placesOn(SCREENS.wide), `@media ${NARROW}{`, ...placesOn(SCREENS.narrow), "}"];

  const boxes = regions.map(({ name, tokens, hue }, r) => {
    return html`<div class="region ${hue}" id="region-${String(r)}">
      ${regions.length > 1 && html`<div class="region-name" title="${name}"><b>${name}</b> ${tokens}</div>`}
      <div class="tiles">${tiles[r]?.map((tile, t) => drawTile(tile, `tile-${r}-${t}`, level))}</div>
    </div>`;
  });
  // Hundreds of tab stops would be a trap. The tables below and the catalog have the same figures.
  return { markup: html`<div class="treemap" aria-hidden="true">${boxes}</div>`, style: style.join("\n") };
}

export function total(name: string, parts: readonly Weighed[]): Weighed {
  const sum = (field: "tokens" | "kept") => parts.reduce((all, part) => all + part[field], 0);
  return { name, tokens: sum("tokens"), kept: sum("kept") };
}

function tilesOf({ name, tools }: Region, drawn: ReadonlySet<Weighed>): Tile[] {
  const rest = tools.filter((tool) => !drawn.has(tool));
  const own = (rest.length > 1 ? tools.filter((tool) => drawn.has(tool)) : tools).map((tool) => {
    return { ...tool, address: toolAddress(tool.name) };
  });
  const label = plural(rest.length, own.length > 0 ? "lighter tool" : "tool");
  return rest.length > 1
    ? [...own, { ...total(label, rest), address: listAddress({ group: visible(name), order: "tokens" }) }]
    : own;
}

function layOut(items: readonly Weighed[], { width, height }: Size): { place: string; size: Size }[] {
  type Node = { tokens?: number; children?: readonly Node[] };
  const squeezed = width / TILE_ASPECT;
  const root = hierarchy<Node>({ children: items }).sum(({ tokens = 0 }) => tokens);
  const { children = [] } = treemap<Node>().tile(treemapSquarify.ratio(1)).size([squeezed, height])(root);
  return children.map(({ x0, x1, y0, y1 }) => {
    const inset = [fraction(y0, height), fraction(squeezed - x1, squeezed), fraction(height - y1, height)];
    return {
      place: `inset:${[...inset, fraction(x0, squeezed)].join(" ")}`,
      size: { width: (x1 - x0) * TILE_ASPECT, height: y1 - y0 },
    };
  });
}

function drawTile({ name, tokens, kept, address }: Tile, id: string, level: string): Markup {
  const title = `${name}: ${plural(tokens, "token")}, ${formatNumber(kept)} at ${level}`;
  const label = html`<span><b>${breakable(name)}</b> ${tokens}</span>`;
  return html`<a class="tile" id="${id}" href="${address}" title="${title}" tabindex="-1">${label}</a>\n`;
}
