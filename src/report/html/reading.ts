import { type LevelTokens, percentSaved } from "../tokens/index.js";
import type { Report, ReportTool } from "./data/index.js";

// How the sections read a report, where they have to agree.

/** The level that the page leads with: the one that saves most and keeps the guidance that a model needs. */
export function featuredLevel({ tokens: { levels } }: Report): LevelTokens | undefined {
  return levels.findLast(({ level }) => level !== "none" && level !== "minimal") ?? levels.at(-1);
}

export interface Grouping {
  noun: "server" | "group" | "category";
  nameOf(tool: ReportTool): string;
}

/** By group, or by category in a catalog that has only those. By server where the groups are only the servers. */
export function groupingOf({ tools }: Report): Grouping {
  if (tools.some(({ server }) => server) && tools.every(({ server, group }) => server === group)) return BY_SERVER;
  const noun = tools.some(({ group }) => group) || !tools.some(({ category }) => category) ? "group" : "category";
  const rest = tools.some((tool) => tool[noun]) ? `In no ${noun}` : "All tools";
  return { noun, nameOf: (tool) => tool[noun] || rest };
}

export const BY_SERVER: Grouping = { noun: "server", nameOf: ({ server }) => server ?? "From no server" };

export function offeredTools({ tools }: Report): ReportTool[] {
  return tools.filter(({ forms }) => forms.authored.tokens !== undefined);
}

/** Such as "38%", and nothing where that would be 0% or less. */
export function savingOf(before: number, after: number): string | undefined {
  const saving = percentSaved(before, after);
  return after < before && saving !== "0%" ? saving : undefined;
}

export const NOTHING_OFFERED = "No tool is offered to a model, so there is nothing to count.";
