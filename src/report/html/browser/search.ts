import type { View } from "./address.js";
import type { Listing } from "./listing.js";
import { ORDERS } from "./orders.js";

/** Finds the tools that have every word of a query, in the chosen order. */
export function createSearch(listings: readonly Listing[]): (view: View) => Listing[] {
  const indexed = listings.map((listing) => {
    const { tool_id, summary, group, category, server, tags, traits, forms } = listing;
    const { description, input_schema } = forms.authored;
    const parameters = Object.keys(input_schema.properties ?? {});
    const text = [tool_id, summary, description, group, category, server, tags, traits, parameters].flat().join("\n");
    return { listing, id: searchable(tool_id), text: searchable(text) };
  });

  return (view) => {
    const query = withoutQuotes(view.query).trim();
    const patterns = query
      .toLowerCase()
      .split(/[\s,;]+/)
      .filter(Boolean)
      .map(patternOf);
    const matches = (text: string) => patterns.every((pattern) => pattern.test(text));
    const rankOf = (listing: Listing, id: string) => {
      if (view.order !== "match") return ORDERS[view.order].rank(listing, view);
      return listing.tool_id === query ? 2 : Number(matches(id));
    };
    return indexed
      .filter(({ listing, text }) => (view.group === "" || view.group === listing.listedUnder) && matches(text))
      .map(({ listing, id }) => ({ listing, rank: rankOf(listing, id) }))
      .sort((a, b) => b.rank - a.rank)
      .map(({ listing }) => listing);
  };
}

function withoutQuotes(text: string): string {
  return text.replace(/["'`\p{Pi}\p{Pf}„「」]/gu, "");
}

/** In lower case, with each camelCase name once more as separate words. */
function searchable(text: string): string {
  const names = text.match(/\b\w*[a-z][A-Z]\w*/g) ?? [];
  return withoutQuotes(
    [text, ...names.map((name) => name.replace(/(?<=[a-z])(?=[A-Z])/g, " "))].join("\n"),
  ).toLowerCase();
}

/** Matches the word anywhere, and its English singular or plural where that ends a word. */
function patternOf(word: string): RegExp {
  const literal = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const otherNumbers = [
    literal.replace(/(?<=\w\w)ies$/, "y"),
    literal.replace(/(?<=\w\w)y$/, "ies"),
    literal.replace(/(?<=\w(?:[sxz]|[cs]h))es$/, ""),
    literal.replace(/(?<=\w[^s])s$/, ""),
  ];
  return new RegExp(`${literal}|(?:${otherNumbers.join("|")})(?![a-z])`);
}
