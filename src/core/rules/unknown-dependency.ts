import { defineRule } from "./rule.js";

export const unknownDependency = defineRule({
  code: "unknown-dependency",
  severity: "error",
  description: "A dependency is no tool.",
  catalog(context) {
    for (const tool of context.manifest.tools) {
      for (const [index, id] of tool.dependencies.entries()) {
        if (context.byId.has(id) || context.faulty.has(id)) continue;
        context.report(tool, ["dependencies", index], `"${tool.tool_id}" depends on "${id}", which is no tool.`, {
          fix: context.suggest(id, context.ids) ?? "Add the tool, with `internal: true` if no model should see it.",
        });
      }
    }
  },
});
