import { defineRule } from "./rule.js";

export const deprecatedDependency = defineRule({
  code: "deprecated-dependency",
  severity: "warning",
  description: "A tool that is not deprecated depends on one that is.",
  catalog(context) {
    for (const tool of context.manifest.tools) {
      if (tool.stability === "deprecated") continue;
      for (const [index, id] of tool.dependencies.entries()) {
        if (context.byId.get(id)?.stability !== "deprecated") continue;
        context.report(tool, ["dependencies", index], `"${tool.tool_id}" depends on the deprecated tool "${id}".`, {
          fix: "Depend on its successor, or deprecate this tool too.",
        });
      }
    }
  },
});
