import type { Tool } from "../model/index.js";
import { defineRule } from "./rule.js";

export const caseCollision = defineRule({
  code: "case-collision",
  severity: "warning",
  description: "Two ids differ only in letter case.",
  catalog(context) {
    const firsts = new Map<string, Tool>();
    for (const tool of context.manifest.tools) {
      const first = firsts.get(tool.tool_id.toLowerCase());
      if (!first) {
        firsts.set(tool.tool_id.toLowerCase(), tool);
        continue;
      }
      context.report(tool, [], `The ids "${tool.tool_id}" and "${first.tool_id}" differ only in letter case.`, {
        fix: "Rename one: a model will mix them up.",
        related: [{ message: "The other is here.", ...context.locate(first, []) }],
      });
    }
  },
});
