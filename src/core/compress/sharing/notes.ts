import { groupBy, type Tool } from "../../model/index.js";
import type { Subject } from "./tool-prose.js";

/** A tool that has a subject, and what it says about it. */
export interface Holder {
  tool: Tool;
  /** What it costs to name the tool in a list; infinite if it cannot be named. */
  nameCost: number;
  texts: readonly string[];
  /** Whether a note has taken one of the texts. */
  hasGiven: boolean;
}

/** Something that several tools say about one subject. */
export interface Note {
  subject: Subject;
  text: string;
  holders: Holder[];
  /** The tools that the note is for, in words. Empty when it is for all that have the subject. */
  scope: string;
}

export const HEADING = "Shared notes on tools and their `parameters`.";

/** Names the tools that had a text or those that did not, whichever is shorter. `owners` all have the subject. */
export function scopeOf(holders: Holder[], owners: Holder[]): Pick<Note, "holders" | "scope"> {
  if (holders.length === owners.length) return { holders, scope: "" };
  const names = (tools: Holder[]) => tools.map(({ tool }) => tool.tool_id).join(", ");
  const cost = (tools: Holder[]) => tools.reduce((sum, { nameCost }) => sum + nameCost, 0);
  if (holders.length * 2 > owners.length) {
    const held = new Set(holders);
    const others = owners.filter((owner) => !held.has(owner));
    if (cost(others) < cost(holders)) return { holders, scope: `All tools except ${names(others)}` };
  }
  const nameable = holders.filter(({ nameCost }) => Number.isFinite(nameCost));
  return { holders: nameable, scope: `Only ${names(nameable)}` };
}

/** The widest scopes come first. */
export function renderNotes(notes: readonly Note[]): string {
  const breadth = (scope: string) => (scope === "" ? 0 : scope.startsWith("All") ? 1 : 2);
  const sections = [...groupBy(notes, ({ scope }) => scope)].sort(([a], [b]) => breadth(a) - breadth(b));
  return [HEADING, ...sections.flatMap(([scope, group]) => [`${scope || "All tools"}:`, ...linesOf(group)])].join("\n");
}

/** Each text is said once, after the names of all the parameters that it is about. */
function linesOf(notes: readonly Note[]): string[] {
  const aboutTools = notes.filter(({ subject }) => subject === null);
  const aboutParameters = notes.filter(({ subject }) => subject !== null);
  const labelled = [...groupBy(aboutParameters, ({ text }) => text)].map(([text, same]) => ({
    label: same.map(({ subject }) => `\`${subject}\``).join(", "),
    text,
  }));
  const lines = [
    ...aboutTools.map(({ text }) => text),
    ...[...groupBy(labelled, ({ label }) => label)].map(
      ([label, said]) => `${label}: ${said.map(({ text }) => text).join("\n")}`,
    ),
  ];
  return lines.map((line) => `- ${line.replace(/\n+/g, "\n  ")}`);
}
