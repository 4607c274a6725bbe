import { defineRule } from "./rule.js";

/** `usage` is optional, so its absence is only worth a word in a catalog that has made a habit of it. */
export const missingUsage = defineRule({
  code: "missing-usage",
  severity: "warning",
  description: "A tool has no `usage`, in a catalog where most do.",
  catalog(context) {
    const shown = context.manifest.tools.filter((tool) => !tool.internal);
    const lacking = shown.filter((tool) => tool.usage === undefined);
    if (lacking.length * 2 >= shown.length) return;
    for (const tool of lacking) {
      context.report(tool, [], `"${tool.tool_id}" has no \`usage\`, though most tools here have one.`, {
        fix: "Say when a model should use it.",
      });
    }
  },
});
