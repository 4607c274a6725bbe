import { defineRule } from "./rule.js";

export const nonObjectSchema = defineRule({
  code: "non-object-schema",
  severity: "error",
  description: "A tool's arguments are not an object.",
  tool(tool, context) {
    const types = [tool.input_schema.type ?? "object"].flat();
    if (types.includes("object")) return;
    const message = `The schema of "${tool.tool_id}" has the type ${types.join(" or ")}, but a tool's arguments are an object.`;
    context.report(tool, ["input_schema", "type"], message, {
      fix: "Write `type: object`, and make this schema one of its `properties`.",
    });
  },
});
