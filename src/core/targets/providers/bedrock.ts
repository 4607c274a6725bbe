import { withoutUndefined } from "../../model/index.js";
import type { Target } from "../target.js";
import { anthropic } from "./anthropic.js";

/** The Converse API. The model's own rules hold there too, and Claude's are the ones that are known. */
export const bedrock: Target = {
  names: { illegal: /[^A-Za-z0-9_-]/gu, maxLength: 64 },
  keys: anthropic.keys,
  dialect: anthropic.dialect,
  entry: ({ name, description, schema }) => ({
    toolSpec: withoutUndefined({ name, description, inputSchema: { json: schema } }),
  }),
};
