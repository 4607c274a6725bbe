import { isRecord } from "../model/index.js";
import { defineRule, nameOf } from "./rule.js";

const KEYWORDS = new Set(
  `type enum const minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength pattern format
   prefixItems items minItems maxItems uniqueItems contains minContains maxContains unevaluatedItems properties required
   patternProperties additionalProperties propertyNames minProperties maxProperties dependentRequired dependentSchemas
   unevaluatedProperties $ref $defs $comment allOf anyOf oneOf not if then else title description default examples
   deprecated readOnly writeOnly contentEncoding contentMediaType contentSchema`.split(/\s+/),
);

/** Other libraries' words, which no spelling distance finds. */
const SYNONYMS = new Map(Object.entries({ min: "minimum", max: "maximum", choices: "enum", regex: "pattern" }));

/** A validator ignores what it does not know, so a slip of the finger silently drops a constraint. */
export const misspeltKeyword = defineRule({
  code: "misspelt-keyword",
  severity: "warning",
  description: "A schema has a key that has no effect, such as `maxlength` or a parameter outside `properties`.",
  schema(site, context) {
    const { tool, node, path } = site;
    for (const key in node) {
      if (KEYWORDS.has(key) || key.startsWith("x-")) continue;
      const synonym = SYNONYMS.get(key);
      const value = node[key];
      const isParameter = node.properties && isRecord(value) && typeof value.type === "string";
      const fix =
        (synonym ? `Did you mean "${synonym}"?` : context.suggest(key, KEYWORDS)) ??
        (isParameter ? "If it is a parameter, indent it under `properties`." : undefined);
      if (fix === undefined) continue;
      context.report(tool, [...path, key], `"${key}" in ${nameOf(site)} is no keyword, and has no effect.`, { fix });
    }
  },
});
