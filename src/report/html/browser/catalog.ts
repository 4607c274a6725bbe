import { closest, formatNumber, plural } from "../../../core/model/index.js";
import { PAGE_SIZE, type View } from "./address.js";
import type { Element } from "./dom.js";
import { byId, make, toolLink } from "./elements.js";
import { createEntry, type Entry } from "./entry.js";
import { type Catalog, formName, type Listing } from "./listing.js";
import { createSearch } from "./search.js";

export interface CatalogList {
  /** Sets every control and entry from `view` alone. */
  show(view: View): void;
  entryOf(id: string): Entry | undefined;
}

/** The catalog's controls and entries. They change nothing themselves, but ask for a `change` of the view. */
export function createCatalogList(catalog: Catalog, change: (to: Partial<View>) => void): CatalogList {
  const search = createSearch(catalog.listings);
  const listings = new Map(catalog.listings.map((listing) => [listing.tool_id, listing]));
  const controls = { query: byId("query"), group: byId("group"), order: byId("order"), right: byId("level") };
  const more = byId("more");
  let entries = new Map<string, Entry>();
  let current: View;

  const fill = (list: Element, wanted: readonly Listing[], view: View): [string, Entry][] => {
    const own = wanted.map((listing): [string, Entry] => {
      const entry = entries.get(listing.tool_id) ?? createEntry(listing, catalog, change);
      entry.show(view);
      return [listing.tool_id, entry];
    });
    // An element that is put back loses the focus, so a list that is right is left alone.
    if (list.children.length !== own.length || own.some(([, { element }], at) => list.children[at] !== element)) {
      list.replaceChildren();
      for (const [, { element }] of own) list.append(element);
    }
    return own;
  };

  const show = (view: View) => {
    current = view;
    for (const key of ["query", "group", "order", "right"] as const) {
      if (controls[key].value !== view[key]) controls[key].value = view[key];
    }
    const found = search(view);
    const listed = found.slice(0, view.shown);
    // A link may open a tool that the search leaves out, or that is thousands of entries down.
    const linked = view.open.flatMap((id) => listings.get(id) ?? []).filter((listing) => !listed.includes(listing));
    entries = new Map([...fill(byId("linked"), linked, view), ...fill(byId("entries"), listed, view)]);
    more.hidden = listed.length === found.length;
    byId("found").textContent = tally(listed.length, found.length, view);
    const unknown = view.open.filter((id) => !listings.has(id));
    byId("unknown").replaceChildren(...unknown.map((id) => noSuchTool(id, closest(id, listings.keys()))));
  };

  for (const key of ["query", "group", "order"] as const) {
    controls[key].addEventListener("input", () => {
      const next: View = { ...current, [key]: controls[key].value, shown: PAGE_SIZE };
      const listed = new Set(
        search(next)
          .slice(0, PAGE_SIZE)
          .map(({ tool_id }) => tool_id),
      );
      change({ ...next, open: next.open.filter((id) => listed.has(id)) });
    });
  }
  controls.right.addEventListener("input", () => change({ right: controls.right.value as View["right"] }));
  more.addEventListener("click", () => {
    const { shown } = current;
    change({ shown: shown + PAGE_SIZE });
    byId("entries").children[shown]?.children[0]?.focus();
  });
  byId("finder").hidden = false;
  return { show, entryOf: (id) => entries.get(id) };
}

function tally(listed: number, found: number, { left, right }: View): string {
  if (found === 0) return "No tool matches.";
  const part = listed < found ? `The first ${formatNumber(listed)} of ` : "";
  return `${part}${plural(found, "tool")}, with tokens ${formName(left)} → ${formName(right)}.`;
}

function noSuchTool(id: string, likely: string | undefined): Element {
  const advice =
    likely === undefined ? ["It may have been renamed or removed."] : ["Did you mean ", toolLink(likely), "?"];
  return make("p.warning", "The address names a tool that this report does not have: ", make("code", id), ". ", advice);
}
