import { defineTarget, type Named, type ObjectSchema } from "../target.js";
import { GEMINI_SUBSET, gemini } from "./gemini.js";

type InteractionsTool = Named & {
  type: "function";
  parameters: ObjectSchema;
  short_description?: string;
  defer_loading?: boolean;
};

// This API ignores these three, so the description has to say them.
const { minLength, maxLength, uniqueItems, ...keywords } = GEMINI_SUBSET.keywords;

export const geminiInteractions = defineTarget({
  name: "gemini-interactions",
  description: "Gemini Interactions: `tools`",
  names: gemini.names,
  dialect: { ...gemini.dialect, subset: { ...GEMINI_SUBSET, keywords } },
  searchTool: { type: "tool_search" },
  entry: ({ name, description, schema, summary, deferred }): InteractionsTool => ({
    type: "function",
    name,
    description,
    parameters: schema,
    short_description: summary,
    defer_loading: deferred || undefined,
  }),
  billing: {
    provider: "gemini",
    shown({ type, name, description, parameters, short_description, defer_loading }) {
      if (type !== "function") return [];
      return [
        defer_loading
          ? { name, description: short_description, schema: {} }
          : { name, description, schema: parameters },
      ];
    },
  },
});
