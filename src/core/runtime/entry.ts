import { summaryOf } from "../compress/index.js";
import type { Manifest, Tool } from "../model/index.js";

/** How a tool appears in a list. The build stores what each entry costs in tokens. */
export interface ToolEntry {
  tool_id: string;
  summary: string;
  /** The parameters that every call needs. */
  required?: string[];
  core?: true;
  stability?: "experimental" | "deprecated";
}

export function entryOf(manifest: Manifest, tool: Tool): ToolEntry {
  const { tool_id, core, stability = "stable", input_schema } = tool;
  const { required = [] } = input_schema;
  return {
    tool_id,
    summary: summaryOf(manifest, tool),
    ...(required.length > 0 && { required: [...required] }),
    ...(core && { core }),
    ...(stability !== "stable" && { stability }),
  };
}

/**
 * A derived summary depends on the tools around it, so it may change when `original` gains or loses tools. This drops
 * the stored counts that no longer hold in `derived`.
 */
export function withoutStaleCounts(derived: Manifest, original: Manifest): Manifest {
  const originals = new Map(original.tools.map((tool) => [tool.tool_id, tool]));
  const tools = derived.tools.map((tool) => {
    const before = originals.get(tool.tool_id);
    const { tokens, ...uncounted } = tool;
    return !tokens || (before && summaryOf(original, before) === summaryOf(derived, tool)) ? tool : uncounted;
  });
  return { ...derived, tools };
}
