import type { Form, Listing } from "./listing.js";

interface Ordering {
  label: string;
  needsHistory?: true;
  /** The highest comes first, and ties stay in the order of their names. `left` and `right` are being compared. */
  rank(listing: Listing, sides: { left: Form; right: Form }): number;
}

const tokensOf = ({ forms }: Listing, form: Form) => forms[form]?.tokens ?? 0;

const ORDERINGS = {
  match: { label: "Best match", rank: () => 0 },
  name: { label: "By name", rank: () => 0 },
  tokens: { label: "Heaviest first", rank: (listing) => tokensOf(listing, "authored") },
  saved: { label: "Most saved first", rank: (one, { left, right }) => tokensOf(one, left) - tokensOf(one, right) },
  edits: { label: "Best edit first", rank: ({ cost }) => cost?.edits[0]?.saved ?? 0 },
  uses: { label: "Most used first", needsHistory: true, rank: ({ uses }) => uses },
  rarest: { label: "Least used first", needsHistory: true, rank: ({ uses }) => -uses },
  failures: { label: "Most failures first", needsHistory: true, rank: ({ failures }) => failures },
} satisfies Record<string, Ordering>;

export type Order = keyof typeof ORDERINGS;
export const ORDERS: Record<Order, Ordering> = ORDERINGS;

/** Those that a catalog offers. */
export function ordersFor(events: number): Order[] {
  return (Object.keys(ORDERS) as Order[]).filter((order) => events > 0 || !ORDERS[order].needsHistory);
}
