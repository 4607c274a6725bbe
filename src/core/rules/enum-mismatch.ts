import { listWords } from "../model/index.js";
import { accepts } from "../schema/index.js";
import { defineRule, nameOf } from "./rule.js";

export const enumMismatch = defineRule({
  code: "enum-mismatch",
  severity: "warning",
  description: "An `enum` is empty, or it or a `const` has a value that the type rules out.",
  schema(site, context) {
    const { tool, node, path } = site;
    if (node.enum?.length === 0) {
      const message = `The enum of ${nameOf(site)} is empty, so no value fits.`;
      context.report(tool, [...path, "enum"], message, { fix: "List the values, or remove `enum`." });
    }
    const keyword = node.enum ? "enum" : "const";
    if (node.type === undefined || node[keyword] === undefined) return;
    const typed = { type: node.type };
    const strays = (node.enum ?? [node.const]).filter((value) => !accepts(typed, value));
    if (strays.length === 0) return;
    const values = listWords(
      strays.map((value) => JSON.stringify(value)),
      5,
    );
    const types = [node.type].flat();
    const message = `The ${keyword} of ${nameOf(site)} has ${values}, which its type (${types.join(" or ")}) never allows.`;
    context.report(tool, [...path, keyword], message, {
      fix: types.includes("array")
        ? "To limit what the list holds, move `enum` under `items`."
        : `Correct the type or the values.${types.includes("string") ? " Text that looks like something else needs quotes." : ""}`,
    });
  },
});
