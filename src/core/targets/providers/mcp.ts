import { asObject, type JsonObject, mapValues, type SchemaObject } from "../../model/index.js";
import { defineTarget, type Named, type ObjectSchema } from "../target.js";

type McpTool = Named & {
  title?: string;
  inputSchema: ObjectSchema;
  outputSchema?: ObjectSchema;
  annotations?: JsonObject;
};

/** Clients on version 1 of the official SDK refuse a whole list for a boolean property or a non-object output. */
export const mcp = defineTarget({
  name: "mcp",
  description: "Model Context Protocol: the `tools` of a `tools/list` result",
  names: { illegal: /[^A-Za-z0-9_.-]/gu, maxLength: 128 },
  dialect: { refusedAtRoot: [], finish: withoutBooleanProperties },
  takesOutputSchema: (schema) => schema.type === "object",
  entry: ({ tool, name, description, schema, outputSchema }): McpTool => ({
    name,
    title: tool.title,
    description,
    inputSchema: schema,
    outputSchema: outputSchema && (withoutBooleanProperties(outputSchema) as ObjectSchema),
    annotations: tool.annotations,
  }),
});

function withoutBooleanProperties(schema: SchemaObject): SchemaObject {
  const { properties = {} } = schema;
  const isFit = Object.values(properties).every((property) => typeof property !== "boolean");
  return isFit ? schema : { ...schema, properties: mapValues(properties, asObject) };
}
