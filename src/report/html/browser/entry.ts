import { formatNumber, plural } from "../../../core/model/index.js";
import type { View } from "./address.js";
import { type Comparison, createComparison } from "./comparison.js";
import { costOf } from "./cost.js";
import type { Element } from "./dom.js";
import { make } from "./elements.js";
import { factsOf } from "./facts.js";
import type { Catalog, Listing } from "./listing.js";

export interface Entry {
  element: Element;
  summary: Element;
  show(view: View): void;
}

/** One tool of the catalog. It has a body only while it is open, and asks for a `change` of the view to open or close. */
export function createEntry(listing: Listing, catalog: Catalog, change: (to: Partial<View>) => void): Entry {
  const { tool_id, traits, forms, uses } = listing;
  const count = make("span.count");
  const summary = make(
    "summary",
    make(
      "span.name",
      make("code", tool_id),
      traits.flatMap((trait) => [" ", make("span.badge", trait)]),
    ),
    make("bdi.gist", listing.summary),
    make("span.uses", catalog.events > 0 && plural(uses, "use")),
    count,
  );
  const element = make("details.entry", summary);
  let comparison: Comparison | undefined;
  let others: string[] = [];
  summary.addEventListener("click", (event) => {
    event.preventDefault();
    change({ open: element.open ? others : [...others, tool_id] });
  });

  const show = (view: View) => {
    const counts = [view.left, view.right].flatMap((form) => forms[form]?.tokens ?? []);
    count.textContent = counts.map(formatNumber).join(" → ");
    others = view.open.filter((id) => id !== tool_id);
    element.open = others.length < view.open.length;
    if (!element.open) {
      element.children[1]?.remove();
      comparison = undefined;
    } else if (comparison === undefined) {
      comparison = createComparison(listing, catalog, change);
      element.append(make("div.body", factsOf(listing, catalog), costOf(listing, catalog), comparison.element));
    }
    comparison?.show(view);
  };
  return { element, summary, show };
}
