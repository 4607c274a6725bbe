import { validate } from "../schema/index.js";
import { defineRule } from "./rule.js";

export const invalidSample = defineRule({
  code: "invalid-sample",
  severity: "error",
  description: "A sample call does not fit its schema. One that cannot be parsed is a warning.",
  tool(tool, context) {
    if (!tool.example_call || context.faulty.has(tool.tool_id)) return;
    for (const { path, message } of validate(tool.input_schema, tool.example_call.input).slice(0, 5)) {
      const objection = `${path.length === 0 ? "it" : `"${path.join(".")}"`} ${message}`;
      const summary = `The sample call of "${tool.tool_id}" does not fit its schema: ${objection}.`;
      context.report(tool, ["example_call", "input", ...path], summary, {
        fix: "Correct the sample or the schema. A model copies what it is shown.",
      });
    }
  },
});
