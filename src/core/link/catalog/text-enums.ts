import type { Json, JsonObject, Path, SchemaObject } from "../../model/index.js";
import { rewriteSchema, walkSchema } from "../../schema/index.js";
import type { Conformer } from "./conform.js";

const isUnquoted = (value: unknown) => typeof value === "number" || typeof value === "boolean";

function needsQuotes({ type, enum: values, const: only }: SchemaObject): boolean {
  if (!isUnquoted(only) && !(Array.isArray(values) && values.some(isUnquoted))) return false;
  const types = [type].flat().filter((name) => name !== "null" && name !== null);
  return types.length === 1 && /^str(ing)?$/i.test(String(types[0]));
}

/**
 * In the enum of a string, YAML has made numbers of `08` and `1.10`. They go back to the text that was typed, which
 * only a reader still has. `written` leads from a path in the schema to one in the document.
 */
export function withTextEnums(schema: JsonObject, written: (path: Path) => Path, conformer: Conformer): JsonObject {
  let isNeeded = false;
  walkSchema(schema, (node) => {
    isNeeded ||= needsQuotes(node);
  });
  if (!isNeeded) return schema;
  const quote = (node: SchemaObject, path: Path) => {
    if (!needsQuotes(node)) return node;
    const asText = (value: Json, ...at: Path) =>
      isUnquoted(value) ? conformer.text(value, written([...path, ...at])) : value;
    for (const keyword of ["enum", "const", "default", "example", "examples"].filter((one) => one in node)) {
      const value = node[keyword] as Json;
      node[keyword] = Array.isArray(value) ? value.map((item, i) => asText(item, keyword, i)) : asText(value, keyword);
    }
    const keyword = node.enum ? "enum" : "const";
    const message = `"${keyword}" does not have the type string, and is read as ${JSON.stringify(node[keyword])}.`;
    conformer.report("repaired-schema", message, written([...path, keyword]), {
      tool: conformer.tool,
      fix: "Add quotes.",
    });
    return node;
  };
  return rewriteSchema(schema, quote) as JsonObject;
}
