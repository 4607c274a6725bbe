import { compressTools, summaryOf } from "../../../core/compress/index.js";
import type { CountTokens, SchemaObject } from "../../../core/model/index.js";
import {
  getOwn,
  groupOf,
  isInternal,
  isReadOnly,
  type Manifest,
  type Tool,
  withoutUndefined,
} from "../../../core/model/index.js";
import { costBreakdown, type TokenReport } from "../../tokens/index.js";
import type { Report, ReportTool } from "./types.js";

interface Counted {
  /** The tools that a model is offered, which `tokens` counts with `count`. */
  offered: readonly Tool[];
  tokens: TokenReport;
  count: CountTokens;
  authoredSchemas: ReadonlyMap<string, SchemaObject>;
  /** The names of the catalog's `servers`, if the catalog is at hand. */
  servers: readonly string[];
}

/** Copies only the fields that it names, so that what is the host's own stays off a page that gets passed around. */
export function describeTools(
  manifest: Manifest,
  { offered, tokens, count, authoredSchemas, servers }: Counted,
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
      server: serverOf(tool, manifest, servers),
      tags,
      traits: traitsOf(tool, weights.has(tool_id)),
      dependencies,
      forms: { authored: withoutUndefined({ description, input_schema, tokens: weights.get(tool_id)?.authored }) },
    });
  });

  const byId = new Map(tools.map((tool) => [tool.tool_id, tool]));
  const instructions: Report["instructions"] = {};
  for (const { level } of tokens.levels) {
    const compression = compressTools(manifest, offered, level);
    instructions[level] = compression.instructions;
    for (const { tool, description, input_schema } of compression.tools) {
      const forms = byId.get(tool.tool_id)?.forms;
      if (forms) forms[level] = { description, input_schema, tokens: weights.get(tool.tool_id)?.[level] };
    }
  }
  // Last, since compressing one tool by itself evicts the cached compression of them all.
  for (const tool of offered) {
    const described = byId.get(tool.tool_id);
    if (described) described.cost = costBreakdown(manifest, tool, count);
  }
  return { instructions, tools };
}

/** A binding that someone wrote by hand may have a `server` too, such as a private address, and that is not shown. */
function serverOf({ binding }: Tool, { groups }: Manifest, declared: readonly string[]): string | undefined {
  const name = binding?.server;
  return typeof name === "string" && (declared.includes(name) || Object.hasOwn(groups, name)) ? name : undefined;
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
