import { groupBy, plural } from "../../../core/model/index.js";
import { dollars } from "../../tokens/index.js";
import { listAddress, percent, visible } from "../browser/index.js";
import type { Report } from "../data/index.js";
import { type Content, html, type Markup } from "../markup.js";
import { bar, card, empty, legend, note, toolLink } from "../parts.js";
import { BY_SERVER, featuredLevel, type Grouping, groupingOf, NOTHING_OFFERED, offeredTools } from "../reading.js";
import { HUES } from "../style.js";
import { ranking, table } from "../tables.js";
import { drawTreemap, type Region, total, type Weighed } from "../treemap.js";

const MOST_REGIONS = 16;
const HEAVIEST_TOOLS = 7;

export function weightsSection(report: Report): { markup: Markup; style: string } {
  const grouping = groupingOf(report);
  const groups = weigh(report, grouping);
  if (groups.length === 0) return { markup: empty(NOTHING_OFFERED), style: "" };
  const level = featuredLevel(report)?.level ?? "none";
  const { markup: treemap, style } = drawTreemap(withLightestJoined(groups, grouping), level);
  const hasOtherServers = grouping !== BY_SERVER && report.tools.some(({ server }) => server);

  const heaviest = groups.flatMap(({ tools, hue }) => tools.map((tool) => ({ ...tool, hue }))).sort(heaviestFirst);
  const heaviestTools = ranking("Heaviest tools", ["Tool", "", "Tokens", `At ${level}`], heaviest, {
    rowOf: ({ name, hue, tokens, kept }) => [toolLink(name), bar(tokens, heaviest[0]?.tokens ?? 0, hue), tokens, kept],
    shown: Math.max(HEAVIEST_TOOLS, Math.min(groups.length, MOST_REGIONS)),
    address: listAddress({ order: "tokens" }),
  });
  const markup = html`
    ${legend(["kept", html`A tile's area is a tool's tokens as authored`], ["dropped", html`What <b>${level}</b> drops, or moves to the instructions`])}
    ${treemap}
    <div class="columns">
      ${(groups.length > 1 || grouping === BY_SERVER) && costCard(report, grouping, groups, groupLink)}
      ${hasOtherServers && costCard(report, BY_SERVER, weigh(report, BY_SERVER), ({ name }) => html`<bdi>${name}</bdi>`)}
      ${card("Heaviest tools", heaviestTools)}
    </div>`;
  return { markup, style };
}

function groupLink({ name, hue }: Region): Markup {
  const address = listAddress({ group: visible(name), order: "tokens" });
  return html`<i class="swatch ${hue}"></i><a href="${address}"><bdi>${name}</bdi></a>`;
}

/** Its rows add up to the totals of the headline. */
function costCard(
  report: Report,
  { noun }: Grouping,
  parts: readonly Region[],
  nameOf: (part: Region) => Content,
): Markup {
  const featured = featuredLevel(report);
  const [tokens, kept] = [report.tokens.authored.tokens, featured?.after ?? report.tokens.authored.tokens];
  const price = featured?.estimate.usd_per_request;
  const costOf = (part: number) =>
    price === undefined ? [] : [`~${dollars(1000 * price * (Math.max(0, part) / kept))}`];
  const row = (name: Content, tools: Content, part: Pick<Weighed, "tokens" | "kept">) => {
    return [name, tools, part.tokens, percent(part.tokens, tokens), part.kept, ...costOf(part.kept)];
  };
  const sum = total("", parts);
  const headings = [
    noun,
    "Tools",
    "Tokens",
    "Share",
    `At ${featured?.level}`,
    ...(price === undefined ? [] : ["Cost"]),
  ];
  const shared = { tokens: tokens - sum.tokens, kept: kept - sum.kept };
  const footer = [row("Shared", "", shared), row("All", report.tokens.tools.length, { tokens, kept })];
  const rows = parts.map((part) => row(nameOf(part), part.tools.length, part));
  return card(
    `By ${noun}`,
    html`<div class="costs">${table(`Tokens by ${noun}`, headings, rows, { shown: MOST_REGIONS, footer })}</div>`,
    note([
      "Shared are the conventions, the notes that a level says once, and the list's brackets.",
      price !== undefined && ` The cost is each row's share of 1,000 requests at ${featured?.level}.`,
    ]),
  );
}

function heaviestFirst(a: Weighed, b: Weighed): number {
  return b.tokens - a.tokens;
}

/** Heaviest first. */
function weigh(report: Report, { nameOf }: Grouping): Region[] {
  const level = featuredLevel(report)?.level ?? "authored";
  const groups = [...groupBy(offeredTools(report), nameOf)].map(([name, own]) => {
    const tools = own.map(({ tool_id, forms }) => {
      return { name: tool_id, tokens: forms.authored.tokens ?? 0, kept: forms[level]?.tokens ?? 0 };
    });
    return { ...total(name, tools), tools: tools.sort(heaviestFirst) };
  });
  const drawn = groups.length > MOST_REGIONS ? MOST_REGIONS - 1 : groups.length;
  return groups
    .sort(heaviestFirst)
    .map((group, index) => ({ ...group, hue: index < drawn ? `hue-${index % HUES.length}` : "hue-none" }));
}

function withLightestJoined(groups: readonly Region[], { noun }: Grouping): readonly Region[] {
  if (groups.length <= MOST_REGIONS) return groups;
  const rest = groups.slice(MOST_REGIONS - 1);
  const name = plural(rest.length, "", noun === "category" ? "other categories" : `other ${noun}s`);
  const tools = rest.flatMap((one) => one.tools).sort(heaviestFirst);
  return [...groups.slice(0, MOST_REGIONS - 1), { ...total(name, tools), tools, hue: "hue-none" }];
}
