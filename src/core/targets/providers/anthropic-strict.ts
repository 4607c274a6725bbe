import type { Json } from "../../model/index.js";
import { closeObjects, formatAmong, withPossibleLiterals, withSimpleTypeLists } from "../adapt/index.js";
import { defineTarget } from "../target.js";
import { anthropic } from "./anthropic.js";
import { STRICT_FORMATS } from "./openai-chat-strict.js";

/** Lookaround, backreferences, word boundaries, and counts of 100 or more: how large is too large is not published. */
const REFUSED_IN_PATTERN = /\(\?<?[=!]|\\[1-9kbB]|\{(\d*,)?\d{3}/;

const isPrimitive = (value: Json | undefined) => value === null || typeof value !== "object";

export const anthropicStrict = defineTarget({
  ...anthropic,
  name: "anthropic-strict",
  description: "Anthropic Messages, with `strict: true` where a tool allows it",
  strict: {
    dialect: {
      refusedAtRoot: anthropic.dialect.refusedAtRoot,
      subset: {
        keywords: {
          $defs: true,
          $ref: true,
          title: ({ $ref }) => $ref === undefined,
          description: true,
          default: ({ $ref }) => $ref === undefined,
          type: true,
          enum: (node) => node.enum?.every(isPrimitive) === true,
          const: (node) => isPrimitive(node.const),
          anyOf: true,
          properties: true,
          required: true,
          additionalProperties: true,
          items: true,
          minItems: ({ minItems = 0 }) => minItems <= 1,
          pattern: ({ pattern = "" }) => !REFUSED_IN_PATTERN.test(pattern),
          format: formatAmong(...STRICT_FORMATS, "uri"),
        },
        refs: "described",
        loops: "none",
        typeLists: true,
      },
      finish: (schema, losses) => withSimpleTypeLists(closeObjects(withPossibleLiterals(schema, losses))),
    },
    nullMeansOmitted: false,
    perRequest: { tools: 20, optionalParameters: 24, unions: 16 },
  },
});
