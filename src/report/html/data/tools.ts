import { compressTools, summaryOf } from "../../../core/compress/index.js";
import type { SchemaObject } from "../../../core/model/index.js";
import {
  getOwn,
  groupOf,
  isInternal,
  isReadOnly,
  type Manifest,
  type Tool,
  withoutUndefined,
} from "../../../core/model/index.js";
import type { TokenReport } from "../../tokens/index.js";
import type { Report, ReportTool } from "./types.js";

/** Copies only the fields that it names, so that what is the host's own stays off a page that gets passed around. */
export function describeTools(
  manifest: Manifest,
  offered: readonly Tool[],
  authoredSchemas: ReadonlyMap<string, SchemaObject>,
  tokens: TokenReport,
): Pick<Report, "instructions" | "tools"> {
  const weights = new Map(tokens.tools.map((row) => [row.tool_id, row]));
  const tools = manifest.tools.map((tool): ReportTool => {
    const { tool_id, description, tags = [], dependencies } = tool;
    const input_schema = authoredSchemas.get(tool_id) ?? tool.input_schema;
    return withoutUndefined({
      tool_id,
      summary: summaryOf(manifest, tool),
      group: displayName(manifest.groups, groupOf(manifest, tool)),
      category: displayName(manifest.categories, tool.category),
      tags,
      traits: traitsOf(tool, weights.has(tool_id)),
      dependencies,
      forms: { authored: withoutUndefined({ description, input_schema, tokens: weights.get(tool_id)?.authored }) },
    });
  });

  const formsById = new Map(tools.map(({ tool_id, forms }) => [tool_id, forms]));
  const instructions: Report["instructions"] = {};
  for (const { level } of tokens.levels) {
    const compression = compressTools(manifest, offered, level);
    instructions[level] = compression.instructions;
    for (const { tool, description, input_schema } of compression.tools) {
      const forms = formsById.get(tool.tool_id);
      if (forms) forms[level] = { description, input_schema, tokens: weights.get(tool.tool_id)?.[level] };
    }
  }
  return { instructions, tools };
}

function displayName(entries: Record<string, { name?: string }>, id: string | undefined): string | undefined {
  return id === undefined ? undefined : getOwn(entries, id)?.name || id;
}

function traitsOf(tool: Tool, isOffered: boolean): ReportTool["traits"] {
  const traits: ReportTool["traits"] = [];
  if (tool.core) traits.push("core");
  if (isReadOnly(tool)) traits.push("read-only");
  if (tool.stability && tool.stability !== "stable") traits.push(tool.stability);
  if (!isOffered) traits.push(tool.enabled === false ? "disabled" : isInternal(tool) ? "internal" : "blocked");
  return traits;
}
