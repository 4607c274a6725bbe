import type { Json, JsonObject, SchemaObject, Tool } from "../../model/index.js";
import { asObject, getOwn, isRecord, mapValues, memoize } from "../../model/index.js";
import { accepts } from "../../schema/index.js";
import { defineTarget, type Named, type ObjectSchema } from "../target.js";

type McpTool = Named & {
  title?: string;
  inputSchema: ObjectSchema;
  outputSchema?: ObjectSchema;
  annotations?: JsonObject;
  icons?: { src: string; mimeType?: string; sizes?: string[]; theme?: "light" | "dark" }[];
  execution?: { taskSupport?: "forbidden" | "optional" | "required" };
  _meta?: JsonObject;
};

const TEXT: SchemaObject = { type: "string" };
const FLAG: SchemaObject = { type: "boolean" };

/** What the official clients demand. One other value makes them refuse the whole list. */
const ANNOTATIONS = {
  title: TEXT,
  readOnlyHint: FLAG,
  destructiveHint: FLAG,
  idempotentHint: FLAG,
  openWorldHint: FLAG,
};

/** The fields of an MCP tool that a catalog keeps in `metadata`. */
const FROM_METADATA: Record<string, SchemaObject> = {
  icons: {
    type: "array",
    items: {
      type: "object",
      properties: {
        src: TEXT,
        mimeType: TEXT,
        sizes: { type: "array", items: TEXT },
        theme: { enum: ["light", "dark"] },
      },
      required: ["src"],
    },
  },
  execution: { type: "object", properties: { taskSupport: { enum: ["forbidden", "optional", "required"] } } },
  _meta: { type: "object" },
};

/** Clients on version 1 of the official SDK refuse a whole list for a boolean property or a non-object output. */
export const mcp = defineTarget({
  name: "mcp",
  description: "Model Context Protocol: the `tools` of a `tools/list` result",
  names: { illegal: /[^A-Za-z0-9_.-]/gu, maxLength: 128 },
  dialect: { refusedAtRoot: [], finish: withoutBooleanProperties },
  takesOutputSchema: (schema) => schema.type === "object",
  refusedFields: (tool) => checkedFields(tool).refused,
  entry: ({ tool, name, description, schema, outputSchema }): McpTool => ({
    name,
    title: tool.title,
    description,
    inputSchema: schema,
    outputSchema: outputSchema && (withoutBooleanProperties(outputSchema) as ObjectSchema),
    ...checkedFields(tool).fields,
  }),
});

/** Null is how Python's SDK writes a field that is not set, so it goes without a word. */
const checkedFields = memoize(({ annotations = {}, metadata = {} }: Tool) => {
  const refused: string[] = [];
  const keepValid = (record: JsonObject, schemas: Record<string, SchemaObject>) =>
    Object.entries(record).filter(([key, value]) => {
      const isValid = accepts(getOwn(schemas, key) ?? {}, value);
      if (!isValid && value !== null) refused.push(key);
      return isValid;
    });
  const hints = keepValid(annotations, ANNOTATIONS);
  const { icons = null, execution = null, _meta = null } = metadata;
  const given = {
    icons: Array.isArray(icons) ? icons.map(withoutNulls) : icons,
    execution: withoutNulls(execution),
    _meta,
  };
  const others = Object.fromEntries(keepValid(given, FROM_METADATA));
  return { refused, fields: { annotations: hints.length > 0 ? Object.fromEntries(hints) : undefined, ...others } };
});

function withoutNulls(value: Json): Json {
  return isRecord(value) ? Object.fromEntries(Object.entries(value).filter(([, member]) => member !== null)) : value;
}

function withoutBooleanProperties(schema: SchemaObject): SchemaObject {
  const { properties = {} } = schema;
  const isFit = Object.values(properties).every((property) => typeof property !== "boolean");
  return isFit ? schema : { ...schema, properties: mapValues(properties, asObject) };
}
