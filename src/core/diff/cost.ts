import {
  approximateTokens,
  type CountTokens,
  compareText,
  type Manifest,
  plainDefinition,
  type Tool,
} from "../model/index.js";
import type { CacheChange, TokenChange } from "./change.js";

const definitionOf = (tool: Tool) => JSON.stringify(plainDefinition(tool));

/** Counts the tools that a model is offered. A tool that did not change is counted once, or not at all if a build did. */
export function tokenChange(old: readonly Tool[], next: readonly Tool[], count?: CountTokens): TokenChange {
  const known = new Map<string, number>();
  for (const { digest, tokens } of [...old, ...next]) if (tokens) known.set(digest, tokens.definition);
  const estimated = count === undefined && [...old, ...next].some(({ digest }) => !known.has(digest));
  // Guesses on one side and counts on the other would show a change that is not there.
  if (estimated) known.clear();

  const rows = new Map<string, TokenChange["by_tool"][number]>();
  const totals = { before: 0, after: 0 };
  for (const [column, tools] of [
    ["before", old],
    ["after", next],
  ] as const) {
    for (const tool of tools) {
      const tokens = known.get(tool.digest) ?? (count ?? approximateTokens)(definitionOf(tool));
      known.set(tool.digest, tokens);
      const row = rows.get(tool.tool_id) ?? { tool: tool.tool_id, before: 0, after: 0 };
      rows.set(tool.tool_id, { ...row, [column]: tokens });
      totals[column] += tokens;
    }
  }
  const move = ({ before, after }: typeof totals) => Math.abs(after - before);
  const by_tool = [...rows.values()].filter(move).sort((a, b) => move(b) - move(a) || compareText(a.tool, b.tool));
  return { ...totals, ...(estimated && { estimated }), by_tool };
}

/** Each manifest holds only the tools that a model is offered. */
export function cacheChange(old: Manifest, next: Manifest): CacheChange {
  const firstDifference = (textOf: (tool: Tool) => string) => {
    for (let i = 0; i < Math.max(old.tools.length, next.tools.length); i++) {
      const [before, after] = [old.tools[i], next.tools[i]];
      if (before && after && (before === after || textOf(before) === textOf(after))) continue;
      return [before?.tool_id, after?.tool_id].filter((id) => id !== undefined).sort(compareText)[0];
    }
    return undefined;
  };
  const tool = firstDifference(definitionOf);
  if (tool !== undefined) return { invalidated: true, at: "tools", tool };

  const header = ({ preamble, invocation_guide, conventions, groups, categories }: Manifest) =>
    JSON.stringify([preamble, invocation_guide, conventions, groups, categories]);
  const entry = ({ summary, usage, limitations, example_call, output_type, category, group, core, stability }: Tool) =>
    JSON.stringify([summary, usage, limitations, example_call, output_type, category, group, core, stability]);
  const promptDiffers = header(old) !== header(next) || firstDifference(entry) !== undefined;
  return promptDiffers ? { invalidated: true, at: "system-prompt" } : { invalidated: false };
}
