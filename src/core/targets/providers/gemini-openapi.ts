import type { JsonObject } from "../../model/index.js";
import { formatAmong, toOpenApi } from "../adapt/index.js";
import { defineTarget, type Named } from "../target.js";
import { gemini, inOneTool } from "./gemini.js";

type Declaration = Named & { parameters?: JsonObject };

/** `parameters` is a subset of OpenAPI 3.0 that refuses any field that it does not know. */
export const geminiOpenApi = defineTarget({
  ...gemini,
  name: "gemini-openapi",
  description: "Gemini generateContent: `tools`, with the older `parameters`",
  keys: { illegal: /[^A-Za-z0-9_]/gu, illegalStart: /^\d/, maxLength: 64, nested: true },
  dialect: {
    refusedAtRoot: gemini.dialect.refusedAtRoot,
    subset: {
      keywords: {
        title: true,
        description: true,
        default: true,
        type: true,
        enum: ({ type, enum: values = [] }) =>
          type === "string" && values.every((value) => typeof value === "string" && value !== ""),
        anyOf: true,
        properties: true,
        required: true,
        minProperties: true,
        maxProperties: true,
        items: true,
        minItems: true,
        maxItems: true,
        minimum: true,
        maximum: true,
        minLength: true,
        maxLength: true,
        pattern: true,
        format: formatAmong("date-time", "int32", "int64", "float", "double"),
      },
      refs: "none",
      loops: "none",
      typeLists: false,
    },
    finish: toOpenApi,
  },
  entry: ({ name, description, schema }): Declaration => ({
    name,
    description,
    parameters: schema.properties && (schema as JsonObject),
  }),
  wrap: inOneTool<Declaration>,
  billing: {
    provider: "gemini",
    shown: (tool) => tool.functionDeclarations.map((one) => ({ ...one, schema: one.parameters ?? {} })),
  },
});
