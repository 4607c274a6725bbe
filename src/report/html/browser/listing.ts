import type { Level } from "../../../core/model/index.js";
import type { ReportTool } from "../data/index.js";

/** What the page hands to its script. */
export interface Catalog {
  /** By id. */
  listings: Listing[];
  groups: string[];
  levels: Level[];
  /** The level that the page leads with. */
  featured: Level;
  /** How many the history has. 0 without one. */
  events: number;
}

export interface Listing extends Omit<ReportTool, "traits"> {
  /** Also `never-used`, with a history. */
  traits: string[];
  /** Its choice in the group filter. */
  listedUnder: string;
  dependents: string[];
  uses: number;
  failures: number;
}

export type Form = keyof ReportTool["forms"];

export function formName(form: Form): string {
  return form === "authored" ? "as authored" : `at ${form}`;
}
