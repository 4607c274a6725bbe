import type { JsonObject, TargetName } from "../model/index.js";
import type { Bundle as AnyBundle } from "../targets/index.js";

// Just precise enough for the providers' SDKs to take `bundle.tools` without a cast.

type ObjectSchema = { type: "object"; [keyword: string]: unknown };
type Named = { name: string; description?: string };

type OpenAiChatTool = { type: "function"; function: Named & { parameters: ObjectSchema; strict?: boolean } };
type OpenAiResponsesTool = Named & { type: "function"; parameters: ObjectSchema; strict: boolean };
type AnthropicTool = Named & { input_schema: ObjectSchema; strict?: boolean };

interface WireTools {
  "openai-chat": OpenAiChatTool;
  "openai-chat-strict": OpenAiChatTool;
  "openai-responses": OpenAiResponsesTool;
  "openai-responses-strict": OpenAiResponsesTool;
  anthropic: AnthropicTool;
  "anthropic-strict": AnthropicTool;
  gemini: { functionDeclarations: (Named & { parametersJsonSchema: ObjectSchema })[] };
  "gemini-openapi": { functionDeclarations: (Named & { parameters?: JsonObject })[] };
  bedrock: { toolSpec: Named & { inputSchema: { json: JsonObject } } };
  mcp: Named & { title?: string; inputSchema: ObjectSchema; outputSchema?: ObjectSchema; annotations?: JsonObject };
}

/** One item of a request's `tools`. With `defer_loading`, the provider's own search tool follows them. */
export type WireTool<Target extends TargetName = TargetName> = WireTools[Target];

export interface Bundle<Target extends TargetName = TargetName> extends Omit<AnyBundle, "target" | "tools"> {
  target: Target;
  /** Exactly the value that the provider's request takes. */
  tools: WireTool<Target>[];
}
