import type { Rule } from "./rule.js";

export const deprecatedDependency: Rule = {
  code: "deprecated-dependency",
  tool(tool, context) {
    if (tool.stability === "deprecated") return;
    for (const [index, id] of tool.dependencies.entries()) {
      if (context.byId.get(id)?.stability !== "deprecated") continue;
      context.report(tool, ["dependencies", index], `"${tool.tool_id}" depends on the deprecated tool "${id}".`, {
        fix: "Depend on its successor, or deprecate this tool too.",
      });
    }
  },
};
