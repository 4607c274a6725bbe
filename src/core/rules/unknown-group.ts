import type { Path, Tool } from "../model/index.js";
import { defineRule, type RuleContext } from "./rule.js";

export const unknownGroup = defineRule({
  code: "unknown-group",
  severity: "warning",
  description: "A tool, profile or budget names a group that is not under `groups`.",
  catalog(context) {
    for (const [name, { groups = [] }] of Object.entries(context.manifest.profiles)) {
      for (const [index, group] of groups.entries()) {
        check(
          group,
          `the profile "${name}" gets no tool from it`,
          undefined,
          ["profiles", name, "groups", index],
          context,
        );
      }
    }
    for (const group of Object.keys(context.budgets?.groups ?? {})) {
      check(group, "its budget limits nothing", undefined, ["build", "budgets", "groups", group], context);
    }
    for (const tool of context.manifest.tools) {
      if (tool.group === undefined) continue;
      check(tool.group, `"${tool.tool_id}" is listed under "Custom Tools"`, tool, ["group"], context);
    }
  },
});

function check(group: string, consequence: string, tool: Tool | undefined, path: Path, context: RuleContext): void {
  const { groups } = context.manifest;
  if (Object.hasOwn(groups, group)) return;
  context.report(tool, path, `There is no group "${group}", so ${consequence}.`, {
    fix: context.suggest(group, new Set(Object.keys(groups))) ?? "Add it under `groups`.",
  });
}
