import { type Content, html, type Markup } from "./markup.js";
import { breakable, note, toolLink } from "./parts.js";

// Tables and lists. A long one shows its start, and expands without the script.

/** What follows these is in the catalog, or is plain text, so that the page stays small. */
const MOST_ROWS = 100;
const MOST_LINKS = 30;
const SHOWN_NAMES = 4;

type Row = readonly Content[];

/** Nothing where `count` is 0 or less. */
export function more(count: number, rest?: Content): Content {
  return count > 0 && html`<details class="more"><summary><span>and ${count} more</span></summary>${rest}</details>`;
}

/** Ends a list that is too long for the page. */
export function inCatalog(count: number, address: string): Content {
  return count > 0 && note(html`<a href="${address}">The other ${count} are in the catalog.</a>`);
}

interface TableOptions {
  /** How many rows are seen before the table is expanded. Default: all. */
  shown?: number;
  footer?: readonly Row[];
  /** How many rows were left out, and the list of the catalog that has them. */
  beyond?: { count: number; address: string };
}

/** The first cell of a row is its heading. A wide table scrolls, also by keyboard. */
export function table(label: string, headings: Row, rows: readonly Row[], options: TableOptions = {}): Markup {
  const { shown = rows.length, footer, beyond } = options;
  const draw = ([first, ...cells]: Row) =>
    html`<tr><th scope="row">${first}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`;
  const rest = rows.slice(shown);
  // A table cannot hold a <details>, so the style sheet shows the second body while the one that follows is open.
  return html`<div class="scroll" role="group" aria-label="${label}" tabindex="0"><table>
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${rows.slice(0, shown).map(draw)}</tbody>
    ${rest.length > 0 && html`<tbody class="rest">${rest.map(draw)}</tbody>`}
    ${footer && html`<tfoot>${footer.map(draw)}</tfoot>`}
  </table></div>${more(rest.length + (beyond?.count ?? 0), beyond && inCatalog(beyond.count, beyond.address))}`;
}

/** The top of a ranking of tools. `address` is the list of the catalog that has the whole of it. */
export function ranking<T>(
  label: string,
  headings: Row,
  items: readonly T[],
  { rowOf, shown, address }: { rowOf(item: T): Row; shown: number; address: string },
): Content {
  const rows = items.slice(0, MOST_ROWS).map(rowOf);
  return table(label, headings, rows, { shown, beyond: { count: items.length - rows.length, address } });
}

interface NameOptions {
  /** The tools that have an entry to link to. Default: all. */
  known?: ReadonlySet<string>;
  /** What follows a tool's name. */
  detailOf?(index: number): Content;
}

/** Running text, which must not stand in a `<p>`. */
export function toolNames(ids: readonly string[], { known, detailOf }: NameOptions = {}): Content {
  const names = ids.map((id, index) => [
    index > 0 && ", ",
    index >= MOST_LINKS ? id : known?.has(id) === false ? html`<code>${breakable(id)}</code>` : toolLink(id),
    detailOf?.(index),
  ]);
  if (names.length <= SHOWN_NAMES + 1) return names;
  return html`${names.slice(0, SHOWN_NAMES)} ${more(names.length - SHOWN_NAMES, names.slice(SHOWN_NAMES))}`;
}
