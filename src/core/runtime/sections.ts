import type { Manifest, Tool } from "../model/index.js";
import { outline } from "../prompts/index.js";

export const CUSTOM_TOOLS = "Custom Tools";

/** Tools that have one use: a category, or the tools of a group that have no category, or those with neither. */
export interface Section {
  kind: "category" | "group";
  id: string;
  /** The display name, where it is not the id. */
  name?: string;
  tools: Tool[];
}

/** In the order, and under the labels, of the condensed prompt. */
export function sectionsOf(manifest: Manifest, tools: readonly Tool[]): Section[] {
  const sections = new Map<string, Section>();
  for (const group of outline(manifest, tools)) {
    for (const category of group.categories) {
      const kind = category.id === undefined ? "group" : "category";
      const id = category.id ?? group.id ?? CUSTOM_TOOLS;
      const name = category.heading ?? group.heading;
      // A category comes up once for each group that has some of its tools.
      const earlier = sections.get(`${kind}:${id}`)?.tools ?? [];
      sections.set(`${kind}:${id}`, { kind, id, ...(name !== id && { name }), tools: earlier.concat(category.tools) });
    }
  }
  return [...sections.values()];
}
