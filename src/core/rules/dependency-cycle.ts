import type { Tool } from "../model/index.js";
import { defineRule } from "./rule.js";

export const dependencyCycle = defineRule({
  code: "dependency-cycle",
  severity: "error",
  description: "Dependencies go in a circle.",
  catalog(context) {
    for (const cycle of disjointCycles(context.byId)) {
      const [first, second = first] = cycle as [Tool, Tool?];
      const route = [...cycle, first].map(({ tool_id }) => tool_id).join(" → ");
      const path = ["dependencies", first.dependencies.indexOf(second.tool_id)];
      context.report(first, path, `The dependencies go in a circle: ${route}.`, {
        fix: "Remove one of them, or move it to `related`.",
      });
    }
  },
});

/** Depth first, on a stack of its own so that no chain is too long. A tool is in at most one of the cycles. */
function* disjointCycles(byId: ReadonlyMap<string, Tool>): Generator<Tool[]> {
  const visited = new Set<Tool>();
  for (const start of byId.values()) {
    if (visited.has(start)) continue;
    visited.add(start);
    const trail = [{ tool: start, next: 0 }];
    const depths = new Map([[start, 0]]);
    /** The depths on the trail up to which its tools are in a cycle already. */
    let taken = 0;
    for (let step = trail.at(-1); step; step = trail.at(-1)) {
      const id = step.tool.dependencies[step.next++];
      const dependency = id === undefined ? undefined : byId.get(id);
      const depth = dependency && depths.get(dependency);
      if (id === undefined) {
        depths.delete(step.tool);
        trail.pop();
        taken = Math.min(taken, trail.length);
      } else if (depth !== undefined && depth >= taken) {
        taken = trail.length;
        yield trail.slice(depth).map(({ tool }) => tool);
      } else if (dependency && !visited.has(dependency)) {
        visited.add(dependency);
        depths.set(dependency, trail.length);
        trail.push({ tool: dependency, next: 0 });
      }
    }
  }
}
