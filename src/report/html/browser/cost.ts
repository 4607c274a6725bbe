import { formatNumber } from "../../../core/model/index.js";
import type { Element } from "./dom.js";
import { expandable, make } from "./elements.js";
import type { Catalog, Listing } from "./listing.js";
import { percent, splitAtCode } from "./wording.js";

const SHOWN_PARTS = 6;
const SHOWN_EDITS = 4;

type Cost = NonNullable<Listing["cost"]>;

/** Where a tool's tokens go, and what to edit. Nothing for a tool that no model is offered. */
export function costOf({ cost, forms }: Listing, { featured }: Catalog): Element | undefined {
  if (cost === undefined) return undefined;
  const { tokens = 0 } = forms.authored;
  const saved = tokens - (forms[featured]?.tokens ?? tokens);
  const compression = saved > 0 && `With no edit, ${featured} takes ${formatNumber(saved)} tokens off it.`;
  return make(
    "div.columns",
    make("div", make("h3", "Tokens by parameter"), partsTable(cost, tokens)),
    make("div", make("h3", "What to edit"), editList(cost), compression && make("p.note", compression)),
  );
}

function partsTable({ description, parameters }: Cost, total: number): Element[] {
  const parts = [
    { label: make("span", "The description"), tokens: description, prose: description },
    ...parameters.map(({ name, ...counts }) => ({ label: make("code", name), ...counts })),
  ].sort((a, b) => b.tokens - a.tokens);
  const counted = parts.reduce((sum, { tokens }) => sum + tokens, 0);
  if (counted < total) parts.push({ label: make("span", "The name and the rest"), tokens: total - counted, prose: 0 });
  const most = parts.reduce((largest, { tokens }) => Math.max(largest, tokens), 1);

  const body = make("tbody");
  const [, ...more] = expandable(body, parts, SHOWN_PARTS, ({ label, tokens, prose }) => {
    const bar = make("span.meter");
    bar.style.setProperty("width", `${(100 * tokens) / most}%`);
    const cells = [formatNumber(tokens), percent(tokens, Math.max(total, counted)), formatNumber(prose)];
    return make(
      "tr",
      make("th", label),
      make("td", bar),
      cells.map((cell) => make("td", cell)),
    );
  });
  const headings = ["Part", "", "Tokens", "Share", "Prose"].map((heading) => make("th", heading));
  return [make("table", make("thead", make("tr", headings)), body), ...more];
}

function editList({ edits }: Cost): Element[] {
  if (edits.length === 0) return [make("p", "No edit would save much.")];
  return expandable(make("ul.fixes"), edits, SHOWN_EDITS, ({ saved, message }) => {
    const sentence = splitAtCode(message, (text) => make("code", text));
    return make("li", make("b.good", `−${formatNumber(saved)}`), make("span", sentence));
  });
}
