import { closeObjects, formatAmong, requireEverything, withPossibleLiterals } from "../adapt/index.js";
import { defineTarget, type StrictMode } from "../target.js";
import { chatTool, openaiChat } from "./openai-chat.js";

const LOOKAROUND = /\(\?<?[=!]/;
export const STRICT_FORMATS = ["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];

export const OPENAI_STRICT: StrictMode = {
  dialect: {
    refusedAtRoot: openaiChat.dialect.refusedAtRoot,
    subset: {
      keywords: {
        $defs: true,
        $ref: true,
        title: true,
        description: true,
        type: true,
        enum: true,
        const: true,
        anyOf: true,
        properties: true,
        required: true,
        additionalProperties: true,
        items: true,
        minItems: true,
        maxItems: true,
        minimum: true,
        maximum: true,
        exclusiveMinimum: true,
        exclusiveMaximum: true,
        multipleOf: true,
        pattern: ({ pattern = "" }) => !LOOKAROUND.test(pattern),
        format: formatAmong(...STRICT_FORMATS),
      },
      refs: "bare",
      loops: "any",
      typeLists: true,
    },
    finish: (schema, losses) => requireEverything(closeObjects(withPossibleLiterals(schema, losses))),
  },
  nullMeansOmitted: true,
  perSchema: {
    properties: 5000,
    levels: 10,
    enumValues: 1000,
    characters: 120_000,
    largeEnum: { values: 250, characters: 15_000 },
  },
};

export const openaiChatStrict = defineTarget({
  ...openaiChat,
  name: "openai-chat-strict",
  description: "OpenAI Chat Completions, with `strict: true` where a tool allows it",
  strict: OPENAI_STRICT,
  entry: (tool) => chatTool(tool, tool.strict),
});
