import { helpPrefix } from "../model/index.js";
import { HELP_TOOLS } from "../runtime/index.js";
import type { Rule } from "./rule.js";

export const helpNameTaken: Rule = {
  code: "help-name-taken",
  catalog(context) {
    const prefix = helpPrefix(context.manifest);
    for (const name of Object.keys(HELP_TOOLS)) {
      const tool = context.byId.get(prefix + name);
      if (!tool || tool.internal) continue;
      context.report(tool, [], `"${tool.tool_id}" is also the name of one of the runtime's own tools.`, {
        fix: "If you use those, set `build.help_tools.prefix`, for example to toolreg_.",
      });
    }
  },
};
