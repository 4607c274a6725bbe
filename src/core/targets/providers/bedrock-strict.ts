import { defineTarget } from "../target.js";
import { anthropicStrict } from "./anthropic-strict.js";
import { bedrock } from "./bedrock.js";

/** Only some models on Bedrock have a strict mode. Claude's subset and allowance are assumed. */
export const bedrockStrict = defineTarget({
  ...bedrock,
  name: "bedrock-strict",
  description: "Amazon Bedrock Converse, with `strict: true` where a tool allows it",
  strict: anthropicStrict.strict,
});
