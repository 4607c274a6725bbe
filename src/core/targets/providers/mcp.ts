import type { SchemaObject } from "../../model/index.js";
import { asObject, mapValues } from "../../model/index.js";
import type { Target } from "../target.js";

/** Clients on version 1 of the official SDK refuse a whole list for a boolean property or a non-object output. */
export const mcp: Target = {
  names: { illegal: /[^A-Za-z0-9_.-]/gu, maxLength: 128 },
  dialect: { refusedAtRoot: [], finish: withoutBooleanProperties },
  takesOutputSchema: (schema) => schema.type === "object",
  entry: ({ tool, name, description, schema, outputSchema }) => ({
    name,
    title: tool.title,
    description,
    inputSchema: schema,
    outputSchema: outputSchema && withoutBooleanProperties(outputSchema),
    annotations: tool.annotations,
  }),
};

function withoutBooleanProperties(schema: SchemaObject): SchemaObject {
  const { properties = {} } = schema;
  const isFit = Object.values(properties).every((property) => typeof property !== "boolean");
  return isFit ? schema : { ...schema, properties: mapValues(properties, asObject) };
}
