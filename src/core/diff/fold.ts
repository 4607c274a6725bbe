import { append } from "../model/index.js";
import type { Change } from "./change.js";

/** One change, or the same change made to several tools. */
export interface Folded {
  change: Change;
  tools: string[];
}

/** Says once what happened alike to `least` tools or more. The order is that of each first occurrence. */
export function foldRepeats(changes: readonly Change[], least: number, mayFold = (_: Change) => true): Folded[] {
  const keyed = changes.map((change) => {
    const { tool, kind, message, words, more_values, severity, place, waived, reason } = change;
    return {
      change,
      key: JSON.stringify([tool === undefined, kind, severity, message, words, more_values, place, waived, reason]),
    };
  });
  const toolsByKey = new Map<string, string[]>();
  for (const { change, key } of keyed) if (change.tool !== undefined) append(toolsByKey, key, change.tool);
  return keyed.flatMap(({ change, key }) => {
    const tools = toolsByKey.get(key) ?? [];
    if (tools.length < least || !mayFold(change))
      return [{ change, tools: change.tool === undefined ? [] : [change.tool] }];
    return tools[0] === change.tool ? [{ change, tools }] : [];
  });
}
