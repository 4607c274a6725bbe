import type { LevelTokens } from "../tokens/index.js";
import type { Report, ReportTool } from "./data/index.js";

// How the sections read a report, where they have to agree.

/** The level that the page leads with: the one that saves most and keeps the guidance that a model needs. */
export function featuredLevel({ tokens: { levels } }: Report): LevelTokens | undefined {
  return levels.findLast(({ level }) => level !== "none" && level !== "minimal") ?? levels.at(-1);
}

export interface Grouping {
  noun: "group" | "category";
  nameOf(tool: ReportTool): string;
}

/** By group, or by category in a catalog that has only those. */
export function groupingOf({ tools }: Report): Grouping {
  const noun = tools.some(({ group }) => group) || !tools.some(({ category }) => category) ? "group" : "category";
  const rest = tools.some((tool) => tool[noun]) ? `In no ${noun}` : "All tools";
  return { noun, nameOf: (tool) => tool[noun] || rest };
}

export const NOTHING_OFFERED = "No tool is offered to a model, so there is nothing to count.";
