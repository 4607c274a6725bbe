import { formatNumber, type Level } from "../../../core/model/index.js";
import { createEntry } from "./entry.js";
import { createSearch } from "./search.js";
import type { Browser, Listing } from "./types.js";

declare const window: Browser;

const PAGE_SIZE = 50;

/** Wires up the catalog's controls, and follows links to tools. */
function startCatalog(browser: Browser): void {
  const { document, location } = browser;
  const byId = (id: string) => {
    const element = document.getElementById(id);
    if (element === null) throw new Error(`The page has no #${id}.`);
    return element;
  };
  const [query, group, order, level] = [byId("query"), byId("group"), byId("order"), byId("level")];
  const [entries, more] = [byId("entries"), byId("more")];
  const listings: Listing[] = JSON.parse(byId("listings").textContent);
  const search = createSearch(listings);
  let found: Listing[] = [];

  const showUpTo = (count: number) => {
    for (const listing of found.slice(entries.children.length, count)) {
      entries.append(createEntry(browser, listing, level.value as Level));
    }
    more.hidden = count >= found.length;
    const [shown, all] = [entries.children.length, found.length].map(formatNumber);
    const tally = `${more.hidden ? "" : `The first ${shown} of `}${all} ${found.length === 1 ? "tool" : "tools"}`;
    byId("found").textContent =
      found.length > 0 ? `${tally}, with tokens as authored → at ${level.value}.` : "No tool matches.";
  };

  const refresh = (count = PAGE_SIZE) => {
    const opened = new Set(found.filter((_, index) => entries.children[index]?.open));
    found = search({ query: query.value, group: group.value, order: order.value, level: level.value as Level });
    entries.replaceChildren();
    showUpTo(count);
    for (const [index, entry] of Array.from(entries.children).entries()) {
      entry.open = opened.has(found[index] as Listing);
    }
  };

  const followAddress = () => {
    const wanted = listings.find(({ tool_id }) => location.hash === `#tool=${encodeURIComponent(tool_id)}`);
    if (wanted === undefined) return;
    if (entries.children[found.indexOf(wanted)] === undefined) {
      query.value = wanted.tool_id;
      group.value = "";
      refresh();
    }
    const entry = entries.children[found.indexOf(wanted)];
    if (entry === undefined) return;
    entry.open = true;
    entry.children[0]?.focus({ preventScroll: true });
    entry.scrollIntoView();
  };

  for (const control of [query, group, order]) control.addEventListener("input", () => refresh());
  level.addEventListener("input", () => refresh(Math.max(PAGE_SIZE, entries.children.length)));
  more.addEventListener("click", () => {
    const shown = entries.children.length;
    showUpTo(shown + PAGE_SIZE);
    entries.children[shown]?.children[0]?.focus();
  });
  browser.addEventListener("hashchange", followAddress);
  // A link to the address that the page is at already raises no hashchange.
  document.addEventListener("click", ({ target }) => {
    if (target.closest("a")?.getAttribute("href") === location.hash) followAddress();
  });
  byId("finder").hidden = false;
  refresh();
  followAddress();
}

startCatalog(window);
