import { HELP_TOOL_NAMES, helpPrefix } from "../model/index.js";
import { defineRule } from "./rule.js";

export const helpNameTaken = defineRule({
  code: "help-name-taken",
  severity: "warning",
  description: "A tool has the name of one of the runtime's own. Set `build.help_tools.prefix`.",
  catalog(context) {
    const prefix = helpPrefix(context.manifest);
    for (const name of HELP_TOOL_NAMES) {
      const tool = context.byId.get(prefix + name);
      if (!tool || tool.internal) continue;
      context.report(tool, [], `"${tool.tool_id}" is also the name of one of the runtime's own tools.`, {
        fix: "If you use those, set `build.help_tools.prefix`, for example to toolreg_.",
      });
    }
  },
});
