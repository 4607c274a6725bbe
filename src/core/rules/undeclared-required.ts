import type { Schema, SchemaObject } from "../model/index.js";
import { forEachSubschema, IN_PLACE, matchesPattern, resolveRef } from "../schema/index.js";
import { defineRule, nameOf } from "./rule.js";

export const undeclaredRequired = defineRule({
  code: "undeclared-required",
  severity: "warning",
  description: "`required` names a parameter that is not declared. In a closed object it is an error.",
  schema(site, context) {
    const { tool, node, path } = site;
    for (const [index, name] of (node.required ?? []).entries()) {
      if (declares(node, name)) continue;
      const isClosed = node.additionalProperties === false;
      // A branch may require what the schema around it declares, and a map declares every name.
      const isBranch = path.slice(-2).some((step, i) => IN_PLACE.has(String(step)) && path.at(i - 3) !== "properties");
      const isMap = typeof node.additionalProperties === "object";
      const isDeclaredNearby = () => sameValue(tool.input_schema, node).some((part) => declares(part, name));
      if (!isClosed && (isBranch || isMap || isDeclaredNearby())) continue;

      const consequence = isClosed ? "and allows no other, so no call can pass" : "so a model is not told what to send";
      const message = `${nameOf(site)} requires "${name}" but does not declare it, ${consequence}.`;
      context.report(tool, [...path, "required", index], message, {
        severity: isClosed ? "error" : "warning",
        fix:
          context.suggest(name, new Set(Object.keys(node.properties ?? {}))) ??
          "Add it to `properties`, or remove it from `required`.",
      });
    }
  },
});

function declares({ properties = {}, patternProperties = {} }: SchemaObject, name: string): boolean {
  return Object.hasOwn(properties, name) || Object.keys(patternProperties).some((one) => matchesPattern(one, name));
}

function sameValue(root: SchemaObject, node: SchemaObject): SchemaObject[] {
  const parts = new Set([node]);
  const add = (part: Schema | undefined) => typeof part === "object" && parts.add(part);
  for (const part of parts) {
    if (part.$ref !== undefined) add(resolveRef(root, part.$ref));
    forEachSubschema(part, (child, keyword) => IN_PLACE.has(keyword) && add(child));
  }
  return [...parts];
}
