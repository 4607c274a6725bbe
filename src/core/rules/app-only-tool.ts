import { isForAppsOnly } from "../model/index.js";
import { defineRule } from "./rule.js";

export const appOnlyTool = defineRule({
  code: "app-only-tool",
  severity: "note",
  description: "A tool is only for an MCP App, so no model sees it.",
  tool(tool, context) {
    if (tool.internal !== undefined || !isForAppsOnly(tool)) return;
    context.report(
      tool,
      [],
      `"${tool.tool_id}" is only for an MCP App, as its _meta.ui.visibility says, so it is in no bundle.`,
      {
        fix: "Set `internal: true` to confirm that, or `internal: false` to list it all the same.",
      },
    );
  },
});
