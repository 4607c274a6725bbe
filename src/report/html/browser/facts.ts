import { formatNumber, plural } from "../../../core/model/index.js";
import type { Child, Element } from "./dom.js";
import { expandable, make, toolLink } from "./elements.js";
import type { Catalog, Listing } from "./listing.js";
import { reachable } from "./reach.js";

const SHOWN_NAMES = 5;

/** Where a tool belongs, what it is loaded with, and how it is used. */
export function factsOf(listing: Listing, { listings, events }: Catalog): Element[] {
  const { group, category, server, tags, uses, failures, partners = [] } = listing;
  const byId = new Map(listings.map((one) => [one.tool_id, one]));
  const links = (label: string, key: "dependencies" | "dependents") => {
    const direct = new Set(listing[key]);
    const indirect = reachable([listing.tool_id], (id) => byId.get(id)?.[key] ?? []).filter((id) => !direct.has(id));
    return [
      ...fact(label, direct.size > 0 ? list([...direct], toolLink) : ["none"]),
      ...fact(`${label}, indirectly`, list(indirect, toolLink)),
    ];
  };
  const share = `in ${formatNumber(uses)} of ${plural(events, "event")}`;
  const used = uses === 0 ? `in none of ${plural(events, "event")}` : `${share}; ${formatNumber(failures)} failed`;
  const partner = (one: (typeof partners)[number]) => [toolLink(one.tool_id), `\u00a0(${formatNumber(one.events)})`];
  const lines = [
    [
      ...fact("Server", [server]),
      ...fact("Group", [group === server ? undefined : group]),
      ...fact("Category", [category]),
      ...fact("Tags", [tags.join(", ")]),
    ],
    [...links("Needs", "dependencies"), ...links("Needed by", "dependents")],
    events === 0 ? [] : [...fact("Used", [used]), ...fact("Most often with", list(partners, partner))],
  ];
  return lines.filter((facts) => facts.length > 0).map((facts) => make("dl.facts", facts));
}

function fact(label: string, values: readonly (Child | undefined)[]): Element[] {
  return values.some(Boolean) ? [make("div", make("dt", `${label}: `), make("dd", ...values))] : [];
}

function list<T>(items: readonly T[], draw: (item: T) => Element | Child[]): Element[] {
  return items.length === 0
    ? []
    : expandable(make("span.names"), items, SHOWN_NAMES, (item) => make("span", draw(item)));
}
