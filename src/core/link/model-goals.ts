import { type Declaration, type Diagnostic, diagnostic, groupBy, listWords, type Path } from "../model/index.js";
import type { MergedTool } from "./merge.js";

/** Puts model-written goals after each tool's own. They declare no tool, so those of one that is gone are passed over. */
export function withModelGoals(tools: MergedTool[], written: Declaration[], found: Diagnostic[]): MergedTool[] {
  if (written.length === 0) return tools;
  const ids = new Set(tools.map(({ id }) => id));
  const unused = written.filter(({ id }) => !ids.has(id));
  for (const entries of groupBy(unused, ({ locate }) => locate([]).file).values()) {
    const names = listWords(
      entries.map(({ id }) => `"${id}"`),
      4,
    );
    const message = `The goals for ${names} are unused, since the catalog has no such tool.`;
    found.push(
      diagnostic("unused-goals", message, { ...entries[0]?.locate([]), fix: "`toolreg enrich` removes them." }),
    );
  }
  const byId = groupBy(written, ({ id }) => id);
  return tools.map((tool) => byId.get(tool.id)?.reduce(addGoals, tool) ?? tool);
}

function addGoals(tool: MergedTool, written: Declaration): MergedTool {
  const { goals: earlier = [] } = tool.fields;
  const { goals: offered = [] } = written.fields;
  const added = offered.filter((goal) => !earlier.includes(goal));
  const locate = (path: Path) => {
    const goal = path[0] === "goals" ? added[Number(path[1]) - earlier.length] : undefined;
    return goal === undefined ? tool.locate(path) : written.locate(["goals", offered.indexOf(goal)]);
  };
  const fields = { ...tool.fields, goals: [...earlier, ...added] };
  return { ...tool, fields, locate, modelGoals: [...(tool.modelGoals ?? []), ...added] };
}
