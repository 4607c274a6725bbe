import { filterTools, listWords } from "../model/index.js";
import { defineRule } from "./rule.js";

export const blockedTool = defineRule({
  code: "blocked-tool",
  severity: "warning",
  description: "A tool is left out because it needs one that is disabled, or that a profile forbids.",
  catalog(context) {
    const { manifest, byId } = context;
    const always = new Set<string>();
    for (const { tool_id, needs } of filterTools(manifest).blocked) {
      always.add(tool_id);
      const message = `"${tool_id}" is never offered, because it needs the disabled tool "${needs}".`;
      context.report(byId.get(tool_id), ["dependencies"], message, { fix: "Enable both, or disable both." });
    }
    for (const [name, profile] of Object.entries(manifest.profiles)) {
      const blocked = filterTools(manifest, profile).blocked.filter(({ tool_id }) => !always.has(tool_id));
      if (blocked.length === 0) continue;
      const losses = listWords(
        blocked.map(({ tool_id, needs }) => `"${tool_id}" (needs "${needs}")`),
        5,
      );
      context.report(
        undefined,
        ["profiles", name],
        `The profile "${name}" forbids a dependency, and so loses ${losses}.`,
        {
          fix: "Allow the dependency, or add what needs it to the profile's `exclude`.",
        },
      );
    }
  },
});
