import type { Manifest, Tool } from "../model/index.js";
import { outline, paragraphs } from "./outline.js";

export interface GroupSnippet {
  group: string;
  active: string;
  inactive: string;
}

/** What to add to the system prompt, beside a bundle, when each group is switched on and when it is off. */
export function groupSnippets(manifest: Manifest, tools: readonly Tool[]): GroupSnippet[] {
  return outline(manifest, tools).flatMap(({ id, group, heading, categories }) => {
    if (id === undefined) return [];
    // A bundle does not say which group a tool is in, so the snippet names the tools that it speaks of.
    const names = categories.flatMap((category) => category.tools.map((tool) => tool.tool_id)).join(", ");
    return {
      group: id,
      active: paragraphs([`## ${heading}`, group.system_prompt_active, names && `Tools: ${names}`]),
      inactive: paragraphs([`## ${heading}`, group.system_prompt_inactive ?? "These tools are not available."]),
    };
  });
}
