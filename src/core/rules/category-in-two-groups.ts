import type { Path } from "../model/index.js";
import { defineRule } from "./rule.js";

export const categoryInTwoGroups = defineRule({
  code: "category-in-two-groups",
  severity: "warning",
  description: "A category is in two groups. Its tools go to the group whose id sorts first.",
  catalog(context) {
    const firsts = new Map<string, { group: string; path: Path }>();
    for (const [group, { categories = [] }] of Object.entries(context.manifest.groups)) {
      for (const [index, category] of categories.entries()) {
        const path = ["groups", group, "categories", index];
        const first = firsts.get(category) ?? { group, path };
        firsts.set(category, first);
        if (first.group === group) continue;
        const message = `The category "${category}" is in the groups "${first.group}" and "${group}". Its tools go to "${first.group}".`;
        context.report(undefined, path, message, {
          fix: "Keep it in one group. A single tool can name its own `group`.",
          related: [{ message: "The other is here.", ...context.locate(undefined, first.path) }],
        });
      }
    }
  },
});
