import { validate } from "../schema/index.js";
import { defineRule, nameOf } from "./rule.js";

export const defaultMismatch = defineRule({
  code: "default-mismatch",
  severity: "warning",
  description: "A default does not fit its own schema, such as `default: null` on a string.",
  schema(site, context) {
    const { tool, node, path } = site;
    if (node.default === undefined) return;
    const [violation] = validate(tool.input_schema, node.default, node);
    if (!violation) return;
    const shown = typeof node.default === "object" && node.default ? "" : ` ${JSON.stringify(node.default)}`;
    const subject = violation.path.length === 0 ? "it" : `"${violation.path.join(".")}"`;
    const message = `The default${shown} of ${nameOf(site)} does not fit its schema: ${subject} ${violation.message}.`;
    context.report(tool, [...path, "default"], message, {
      fix:
        node.default === null
          ? 'Remove the default, or add "null" to the type. A model that copies it makes an invalid call.'
          : "Correct the default or the schema. A model that copies it makes an invalid call.",
    });
  },
});
