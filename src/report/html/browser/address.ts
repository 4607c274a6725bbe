import type { Level } from "../../../core/model/index.js";
import type { Catalog, Form } from "./listing.js";
import { type Order, ordersFor } from "./orders.js";

export const PAGE_SIZE = 50;

/** All that a reader can set. The address holds it, as in `#tool=get_order&q=refund&level=lean`. */
export interface View {
  /** The section that the reader went to. Empty once they use the catalog. */
  section: string;
  /** The ids of the open entries. A link lands on the last. */
  open: string[];
  query: string;
  /** Empty for all. */
  group: string;
  order: Order;
  /** The two sides of every comparison. */
  left: Form;
  right: Level;
  /** How many of the matches are listed. */
  shown: number;
}

export function toolAddress(id: string): string {
  return `#${new URLSearchParams({ tool: id })}`;
}

/** A link to a list of the catalog. */
export function listAddress(choice: { q?: string; group?: string; order?: Order }): string {
  return `#${new URLSearchParams(choice)}`;
}

/** A choice that this report does not offer gives way to the default. Tools are kept, so that the page can say so. */
export function readAddress(hash: string, { groups, levels, featured, events }: Catalog): View {
  const fields = new URLSearchParams(hash.slice(1));
  const oneOf = <T extends string>(key: string, choices: readonly T[]) =>
    choices.find((choice) => choice === fields.get(key));
  return {
    section: /^#(\w+)(?:&|$)/.exec(hash)?.[1] ?? "",
    open: [...new Set(fields.getAll("tool"))],
    query: fields.get("q") ?? "",
    group: oneOf("group", groups) ?? "",
    order: oneOf("order", ordersFor(events)) ?? "match",
    left: oneOf("base", levels) ?? "authored",
    right: oneOf("level", levels) ?? featured,
    shown: Math.max(PAGE_SIZE, Number.parseInt(fields.get("shown") ?? "", 10) || 0),
  };
}

/** Leaves out what is as it is by default. */
export function writeAddress(view: View, catalog: Catalog): string {
  const fields = new URLSearchParams(view.open.map((id): [string, string] => ["tool", id]));
  const usual = readAddress("", catalog);
  const names = { q: "query", group: "group", order: "order", base: "left", level: "right", shown: "shown" } as const;
  for (const [name, key] of Object.entries(names)) if (view[key] !== usual[key]) fields.set(name, `${view[key]}`);
  return `#${[view.section, `${fields}`].filter(Boolean).join("&") || "catalog"}`;
}

/** Where a link in the page leads from `view`. Only a link to a list replaces the search. */
export function followLink(view: View, hash: string, catalog: Catalog): View {
  const linked = readAddress(hash, catalog);
  if (linked.section) return { ...view, section: linked.section };
  if (linked.open.length > 0) return { ...view, section: "", open: linked.open };
  return { ...linked, left: view.left, right: view.right };
}
