import { groupBy, plural } from "../../../core/model/index.js";
import type { Report } from "../data/index.js";
import { html, type Markup } from "../markup.js";
import { bar, card, empty, note, percent, table, toolLink } from "../parts.js";
import { featuredLevel, groupingOf, NOTHING_OFFERED } from "../reading.js";
import { HUES } from "../style.js";
import { drawTreemap, type Region, total, type Weighed } from "../treemap.js";

const MOST_REGIONS = 16;
const HEAVIEST_TOOLS = 5;

export function weightsSection(report: Report): { markup: Markup; style: string } {
  const regions = regionsOf(report);
  if (regions.length === 0) return { markup: empty(NOTHING_OFFERED), style: "" };
  const level = featuredLevel(report)?.level ?? "none";
  const { noun } = groupingOf(report);
  const { markup: treemap, style } = drawTreemap(regions, level);
  const whole = total("", regions).tokens;

  const groupRows = regions.map(({ name, hue, tools, tokens, kept }) => {
    return [html`<i class="swatch ${hue}"></i><bdi>${name}</bdi>`, tools.length, tokens, percent(tokens, whole), kept];
  });
  const heaviest = regions
    .flatMap(({ tools, hue }) => tools.map((tool) => ({ ...tool, hue })))
    .sort(heaviestFirst)
    .slice(0, Math.max(HEAVIEST_TOOLS, regions.length));
  const toolRows = heaviest.map(({ name, hue, tokens, kept }) => {
    return [toolLink(name), bar(tokens, heaviest[0]?.tokens ?? 0, hue), tokens, kept];
  });
  const markup = html`
    ${note(html`A tile's area is the tool's tokens as authored. The band at its foot is what <b>${level}</b> drops, or moves to the instructions.`)}
    ${treemap}
    <div class="columns">
      ${regions.length > 1 && card(`By ${noun}`, table(`Tokens by ${noun}`, [noun, "Tools", "Tokens", "Share", `At ${level}`], groupRows))}
      ${card("Heaviest tools", table("Heaviest tools", ["Tool", "", "Tokens", `At ${level}`], toolRows))}
    </div>`;
  return { markup, style };
}

function heaviestFirst(a: Weighed, b: Weighed): number {
  return b.tokens - a.tokens;
}

function regionsOf(report: Report): Region[] {
  const level = featuredLevel(report)?.level ?? "authored";
  const { noun, nameOf } = groupingOf(report);
  const offered = report.tools.filter(({ forms }) => forms.authored.tokens !== undefined);
  const region = (name: string, tools: Weighed[]) => ({ ...total(name, tools), tools: tools.sort(heaviestFirst) });
  const all = [...groupBy(offered, nameOf)].map(([name, tools]) => {
    const weighed = tools.map(({ tool_id, forms }) => {
      return { name: tool_id, tokens: forms.authored.tokens ?? 0, kept: forms[level]?.tokens ?? 0 };
    });
    return region(name, weighed);
  });
  all.sort(heaviestFirst);
  const rest = all.length > MOST_REGIONS ? all.splice(MOST_REGIONS - 1) : [];
  const regions = all.map((one, index) => ({ ...one, hue: `hue-${index % HUES.length}` }));
  if (rest.length === 0) return regions;
  const name = plural(rest.length, "", noun === "group" ? "other groups" : "other categories");
  const tools = rest.flatMap((one) => one.tools);
  return [...regions, { ...region(name, tools), hue: "hue-none" }];
}
