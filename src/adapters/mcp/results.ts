import { type CallToolResult, ProtocolError, ProtocolErrorCode, type Tool } from "@modelcontextprotocol/server";
import { isRecord } from "../../core/model/index.js";
import type { DispatchResult } from "../../core/runtime/index.js";

const CONTENT_TYPES = new Set<unknown>(["text", "image", "audio", "resource", "resource_link"]);

export function listPage(tools: Tool[], params?: { cursor?: string }): { tools: Tool[] } {
  if (params?.cursor === undefined) return { tools };
  throw new ProtocolError(ProtocolErrorCode.InvalidParams, "The list has one page, so no cursor is valid.");
}

export function textResult(text: string, isError = false): CallToolResult {
  return { content: [{ type: "text", text }], isError };
}

/** Every failure is a result and not a protocol error, because clients show only results to the model. */
export function toolResult(outcome: DispatchResult, isStructured = false): CallToolResult {
  if (!outcome.ok) return textResult(outcome.errors.map(({ message }) => message).join("\n"), true);
  const { result } = outcome;
  if (isToolResult(result)) return result;
  if (result === undefined) return { content: [] };
  // Without an output schema, text alone: some clients would give a model both that and a structured copy.
  const text = typeof result === "string" ? result : JSON.stringify(result);
  return { ...textResult(text), ...(isStructured && { structuredContent: result }) };
}

function isToolResult(value: unknown): value is CallToolResult {
  const content = isRecord(value) && value.content;
  return Array.isArray(content) && content.every((block) => isRecord(block) && CONTENT_TYPES.has(block.type));
}
