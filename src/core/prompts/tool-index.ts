import { formatNumber, helpPrefix, type Manifest, type Tool } from "../model/index.js";
import { outline } from "./outline.js";

/** The name of one of the runtime's own tools, as a model sees it. */
export function ownTool(manifest: Manifest, name: "help" | "find_tools" | "fetchToolManifest"): string {
  return helpPrefix(manifest) + name;
}

/** How to call `help`, and a line of names for each category. A tool that is not in `named` is only counted. */
export function toolIndex(manifest: Manifest, tools: readonly Tool[], named?: ReadonlySet<Tool>): string {
  const isNamed = (tool: Tool) => named?.has(tool) ?? true;
  const sections = outline(manifest, tools).filter(({ categories }) => categories.length > 0);
  const lines = sections.flatMap((section) =>
    section.categories.map(({ id = section.id, tools: members }) => {
      const names = members.filter(isNamed).map((tool) => `${tool.tool_id}${tool.core ? "*" : ""}`);
      const unnamed = members.length - names.length;
      if (unnamed > 0) names.push(`${formatNumber(unnamed)} ${names.length > 0 ? "more" : "not listed"}`);
      // Labels are ids, not display names, because those are what `help` takes.
      const isAlone = sections.length === 1 && section.categories.length === 1;
      const label = id ?? (isAlone ? "Tools" : section.heading);
      return `${label}: ${names.join(", ")}`;
    }),
  );
  return [
    `Call ${ownTool(manifest, "help")}(topic) with a tool's name before you first use it.`,
    ...(tools.every(isNamed) ? [] : [`Call ${ownTool(manifest, "find_tools")} for the tools not listed.`]),
    ...(tools.some((tool) => tool.core && isNamed(tool)) ? ["A * marks a core tool."] : []),
    ...(lines.length > 0 ? lines : ["No tools are available."]),
  ].join("\n");
}
