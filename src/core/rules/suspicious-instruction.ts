import { type SuspiciousText, suspiciousInCatalog, suspiciousInTool } from "../diff/index.js";
import type { Tool } from "../model/index.js";
import { defineRule, type RuleContext } from "./rule.js";

export const suspiciousInstruction = defineRule({
  code: "suspicious-instruction",
  severity: "warning",
  description: "Text seems to give a model orders that go past the tool's job. This is a heuristic.",
  catalog: (context) => report(undefined, suspiciousInCatalog(context.manifest), context),
  tool: (tool, context) => report(tool, suspiciousInTool(tool), context),
});

function report(tool: Tool | undefined, found: SuspiciousText[], context: RuleContext): void {
  for (const { path, aim, excerpt } of found) {
    const subject = `"${path.join(".")}"${tool ? ` of "${tool.tool_id}"` : ""}`;
    context.report(tool, path, `${subject} seems to ${aim}: "${excerpt}".`, {
      fix: "A model obeys such text. Remove it, or if it came from someone else, find out why it is there.",
    });
  }
}
