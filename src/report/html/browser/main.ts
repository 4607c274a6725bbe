import { followLink, readAddress, type View, writeAddress } from "./address.js";
import { createCatalogList } from "./catalog.js";
import { window } from "./dom.js";
import { byId } from "./elements.js";
import { lightArrowsOf } from "./lights.js";
import type { Catalog } from "./listing.js";
import { fromPool } from "./pool.js";

// Keeps the address and the page in step. The page is always drawn from a view, and every view has an address.

/** The state of a history entry that the reader has been at, so that the browser knows where it was scrolled to. */
const VISITED = "visited";

const { document, history, location } = window;
const catalog = fromPool(JSON.parse(byId("listings").textContent)) as Catalog;
const list = createCatalogList(catalog, (change) => {
  const next = { ...view, ...change, section: "" };
  go(next, next.query !== view.query);
});
let view: View;
let wasTyping = false;

/** Each step is an entry of the history, and a search is one step however many keys it took. */
function go(next: View, isTyping = false): void {
  const address = writeAddress(next, catalog);
  const isSameStep = (isTyping && wasTyping) || address === location.hash;
  // First, so that the entry that is left keeps its own scroll position.
  record(() => history[isSameStep ? "replaceState" : "pushState"](VISITED, "", address));
  [view, wasTyping] = [next, isTyping];
  list.show(view);
}

function showAddress(): void {
  [view, wasTyping] = [readAddress(location.hash, catalog), false];
  list.show(view);
  if (history.state === VISITED) return;
  record(() => history.replaceState(VISITED, ""));
  if (location.hash) land();
}

function record(write: () => void): void {
  try {
    write();
  } catch {
    // A sandboxed frame may refuse, and so does Safari after many quick changes. The page works without the address.
  }
}

/** Scrolls to what the view is about, and takes the keyboard there. */
function land(): void {
  const entry = view.section ? undefined : list.entryOf(view.open.at(-1) ?? "");
  const target = entry?.element ?? document.getElementById(view.section || "catalog");
  if (!entry) target?.setAttribute("tabindex", "-1");
  (entry?.summary ?? target)?.focus({ preventScroll: true });
  target?.scrollIntoView();
}

document.addEventListener("click", (event) => {
  const hash = event.target.closest("a")?.getAttribute("href");
  if (!hash?.startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(followLink(view, hash, catalog));
  land();
});
window.addEventListener("popstate", showAddress);
for (const graph of document.querySelectorAll(".graph")) lightArrowsOf(graph);
showAddress();
