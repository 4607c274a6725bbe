import { defineRule } from "./rule.js";

export const missingDescription = defineRule({
  code: "missing-description",
  severity: "warning",
  description: "A tool that a model sees has no description.",
  tool(tool, context) {
    if (tool.description.trim() !== "" || tool.internal || context.faulty.has(tool.tool_id)) return;
    context.report(tool, [], `"${tool.tool_id}" has no description.`, {
      fix: "Say what it does: a model chooses a tool by its description.",
    });
  },
});
