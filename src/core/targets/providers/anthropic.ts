import type { JsonObject } from "../../model/index.js";
import { defineTarget, type Named, type ObjectSchema } from "../target.js";

type AnthropicTool = Named & {
  input_schema: ObjectSchema;
  strict?: boolean;
  input_examples?: JsonObject[];
  defer_loading?: boolean;
};

/** Names keep to 64 characters, as the guide says, though the API reference allows 128. */
export const anthropic = defineTarget({
  name: "anthropic",
  description: "Anthropic Messages: `tools`",
  keys: { illegal: /[^A-Za-z0-9_.-]/gu, maxLength: 64, nested: false },
  dialect: { refusedAtRoot: ["$ref", "allOf", "anyOf", "oneOf"] },
  maxTools: 10_000,
  searchTool: { type: "tool_search_tool_bm25_20251119", name: "tool_search_tool_bm25" },
  takesExamples: true,
  entry: ({ name, description, schema, examples, strict, deferred }): AnthropicTool => ({
    name,
    description,
    input_schema: schema,
    input_examples: examples,
    strict: strict || undefined,
    defer_loading: deferred || undefined,
  }),
  billing: {
    provider: "anthropic",
    shown: ({ name, description, input_schema = {}, input_examples, defer_loading }) =>
      defer_loading ? [] : [{ name, description, schema: input_schema, examples: input_examples }],
  },
});
