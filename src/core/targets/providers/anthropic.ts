import type { Target } from "../target.js";

export const anthropic: Target = {
  // The API reference allows 128 characters and the guide 64.
  names: { illegal: /[^A-Za-z0-9_-]/gu, maxLength: 64 },
  keys: { illegal: /[^A-Za-z0-9_.-]/gu, maxLength: 64, nested: false },
  dialect: { refusedAtRoot: ["$ref", "allOf", "anyOf", "oneOf"] },
  maxTools: 10_000,
  searchTool: { type: "tool_search_tool_bm25_20251119", name: "tool_search_tool_bm25" },
  entry: ({ name, description, schema, strict, deferred }) => ({
    name,
    description,
    input_schema: schema,
    strict: strict || undefined,
    defer_loading: deferred || undefined,
  }),
};
