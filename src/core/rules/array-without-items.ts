import { defineRule, nameOf } from "./rule.js";

const MAY_DESCRIBE_ITEMS = ["items", "prefixItems", "$ref", "allOf", "anyOf", "oneOf", "enum", "const"];

export const arrayWithoutItems = defineRule({
  code: "array-without-items",
  severity: "warning",
  description: "A list does not say what it holds. Some providers refuse that.",
  schema(site, context) {
    const { tool, node, path } = site;
    if (node.type !== "array" && !(Array.isArray(node.type) && node.type.includes("array"))) return;
    if (node.maxItems === 0 || MAY_DESCRIBE_ITEMS.some((keyword) => keyword in node)) return;
    // A condition asks whether a value is a list; it does not describe one.
    if (path.at(-2) !== "properties" && (path.at(-1) === "if" || path.at(-1) === "not")) return;
    context.report(tool, [...path, "type"], `${nameOf(site)} is a list that does not say what it holds.`, {
      fix: "Add `items`. OpenAI and Gemini refuse a list without it; write `items: {}` if any value will do.",
    });
  },
});
