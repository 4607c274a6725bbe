import { isRecord, type Json, type JsonObject, type SchemaObject } from "../../core/model/index.js";
import { rewriteSchema } from "../../core/schema/index.js";
import { firstGiven, Part } from "../workspace/index.js";
import { defineSource } from "./kind.js";
import { declareTranslated } from "./translate.js";

const hasCallTemplate = (tool: Json) =>
  isRecord(tool) && (isRecord(tool.tool_call_template) || isRecord(tool.tool_provider));

/** The Python library writes null for each keyword that is not set, `const` and `default` among them. */
function schemaOf(schema: Json | undefined): unknown {
  const withoutNulls = (node: SchemaObject) =>
    Object.fromEntries(Object.entries(node).filter(([, value]) => value !== null));
  const read = isRecord(schema) ? rewriteSchema(schema, withoutNulls) : schema;
  return isRecord(read) && Object.keys(read).length === 0 ? undefined : (read ?? undefined);
}

export const utcp = defineSource({
  name: "utcp",
  description: "A manual of the Universal Tool Calling Protocol.",
  acceptsDocument: (value) =>
    isRecord(value) &&
    Array.isArray(value.tools) &&
    ("utcp_version" in value || "manual_version" in value || value.tools.some(hasCallTemplate)),
  readDocument(document, context) {
    const tools = new Part(document, ["tools"]).items().map((part) => {
      // A call template holds URLs, commands and perhaps keys, which have no place in a manifest.
      const { inputs, outputs, tool_call_template, tool_provider, provider, average_response_size, ...rest } = isRecord(
        part.value,
      )
        ? part.value
        : ({} as JsonObject);
      const kind = firstGiven(
        part.at("tool_call_template", "call_template_type"),
        part.at("tool_provider", "provider_type"),
      );
      const fields = {
        ...rest,
        input_schema: inputs === undefined ? rest.input_schema : (schemaOf(inputs) ?? []),
        output_schema: schemaOf(outputs) ?? rest.output_schema,
        binding: { type: kind.text },
      };
      return { part, fields, origins: { input_schema: part.at("inputs"), output_schema: part.at("outputs") } };
    });
    return declareTranslated(document, tools, context);
  },
});
