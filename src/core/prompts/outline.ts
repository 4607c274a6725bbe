import {
  compareText,
  type Group,
  getOwn,
  groupBy,
  groupOf,
  type Manifest,
  oneLine,
  type Tool,
} from "../model/index.js";

export interface Section {
  /** Absent for the tools that are in no group. */
  id?: string;
  group: Group;
  heading: string;
  /** Empty when none of the group's tools is on offer. */
  categories: CategoryOfTools[];
}

export interface CategoryOfTools {
  /** Absent for the tools that have no category. They come first, so that no heading seems to cover them. */
  id?: string;
  heading?: string;
  tools: Tool[];
}

/** Every group by `sort_order`, then "Custom Tools" if any tool is in no group. */
export function outline(manifest: Manifest, tools: readonly Tool[]): Section[] {
  const members = groupBy(tools, (tool) => groupOf(manifest, tool));
  const section = (id: string | undefined, group: Group): Section => ({
    id,
    group,
    heading: oneLine(group.name ?? id ?? "Custom Tools"),
    categories: byCategory(manifest, members.get(id) ?? [], group.categories ?? []),
  });
  const rank = (group: Group) => group.sort_order ?? Number.MAX_VALUE;
  const sections = Object.entries(manifest.groups)
    .sort(([a, first], [b, second]) => rank(first) - rank(second) || compareText(a, b))
    .map(([id, group]) => section(id, group));
  return members.has(undefined) ? [...sections, section(undefined, {})] : sections;
}

function byCategory(manifest: Manifest, tools: readonly Tool[], listed: readonly string[]): CategoryOfTools[] {
  const members = groupBy(tools, (tool) => tool.category);
  const present = [...members.keys()].filter((id) => id !== undefined).sort(compareText);
  return [...new Set([undefined, ...listed, ...present])]
    .filter((id) => members.has(id))
    .map((id) => ({
      id,
      heading: id === undefined ? undefined : oneLine(getOwn(manifest.categories, id)?.name ?? id),
      tools: members.get(id) ?? [],
    }));
}

/** Joins the parts that have any text, with a blank line between them and a line feed at the end. */
export function paragraphs(parts: readonly (string | undefined)[]): string {
  const texts = parts.map((part) => part?.trim()).filter(Boolean);
  return texts.length > 0 ? `${texts.join("\n\n")}\n` : "";
}
