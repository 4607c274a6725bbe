import { isRecord, valueAt } from "../../core/model/index.js";

export const API_NAMES = ["chat", "responses", "messages"] as const;
export type ApiName = (typeof API_NAMES)[number];

export interface Conversation {
  system?: string;
  /** A bundle's `tools`, for the client's `target`. */
  tools?: readonly object[];
  turns: readonly Turn[];
}

export type Turn =
  | { role: "user"; text: string }
  | { role: "assistant"; answer: Answer }
  | { role: "tool"; results: { id: string; text: string }[] };

export interface ToolCall {
  id: string;
  name: string;
  /** An object, or JSON text that may be malformed. */
  arguments: unknown;
}

export interface Answer {
  text: string;
  calls: ToolCall[];
  /** The reply reached its length limit. */
  truncated: boolean;
  /** As the API reported them, cached ones included. */
  inputTokens?: number;
  /** The reply in the API's own form, which the next request must repeat with its reasoning intact. */
  items: unknown[];
}

interface Api {
  /** The bundle whose `tools` this API takes. */
  target: "openai-chat" | "openai-responses" | "anthropic";
  /** The variables and the default are those of the official SDK. */
  keyVariable: string;
  urlVariable: string;
  defaultUrl: string;
  /** What follows the base URL's own path. */
  path(base: string): string;
  headers(key: string | undefined): Record<string, string>;
  request(conversation: Conversation): object;
  /** Nothing if `body` is no reply of this API. */
  read(body: unknown): Answer | undefined;
}

const OPENAI = {
  keyVariable: "OPENAI_API_KEY",
  urlVariable: "OPENAI_BASE_URL",
  defaultUrl: "https://api.openai.com/v1",
  headers: (key: string | undefined): Record<string, string> => (key ? { authorization: `Bearer ${key}` } : {}),
};

const chat: Api = {
  ...OPENAI,
  target: "openai-chat",
  path: () => "/chat/completions",
  request: ({ system, tools, turns }) => ({
    messages: [
      ...(system ? [{ role: "system", content: system }] : []),
      ...itemsOf(turns, (results) =>
        results.map(({ id, text }) => ({ role: "tool", tool_call_id: id, content: text })),
      ),
    ],
    tools,
  }),
  read(body) {
    const message = valueAt(body, ["choices", 0, "message"]);
    if (!isRecord(message)) return undefined;
    return {
      text: typeof message.content === "string" ? message.content : textOf(message.content, "text"),
      calls: records(message.tool_calls).map(({ id, function: called }) =>
        callOf(id, valueAt(called, ["name"]), valueAt(called, ["arguments"])),
      ),
      truncated: valueAt(body, ["choices", 0, "finish_reason"]) === "length",
      inputTokens: usage(body, "prompt_tokens"),
      items: [message],
    };
  },
};

const responses: Api = {
  ...OPENAI,
  target: "openai-responses",
  path: () => "/responses",
  request: ({ system, tools, turns }) => ({
    instructions: system || undefined,
    input: itemsOf(turns, (results) =>
      results.map(({ id, text }) => ({ type: "function_call_output", call_id: id, output: text })),
    ),
    tools,
    // The provider keeps nothing, so reasoning has to travel with the conversation.
    store: false,
    include: ["reasoning.encrypted_content"],
  }),
  read(body) {
    if (!isRecord(body) || !Array.isArray(body.output) || body.error) return undefined;
    const parts = records(body.output, "message").flatMap(({ content }) => content);
    return {
      text: textOf(parts, "output_text"),
      calls: records(body.output, "function_call").map((item) => callOf(item.call_id, item.name, item.arguments)),
      truncated: valueAt(body, ["incomplete_details", "reason"]) === "max_output_tokens",
      inputTokens: usage(body, "input_tokens"),
      items: body.output,
    };
  },
};

const messages: Api = {
  target: "anthropic",
  keyVariable: "ANTHROPIC_API_KEY",
  urlVariable: "ANTHROPIC_BASE_URL",
  defaultUrl: "https://api.anthropic.com",
  // Anthropic's SDK takes a base URL without the version, and OpenAI's one with it. Either will do.
  path: (base) => (base.endsWith("/v1") ? "/messages" : "/v1/messages"),
  headers: (key) => ({ "anthropic-version": "2026-10-21", ...(key && { "x-api-key": key }) }),
  request: ({ system, tools, turns }) => ({
    max_tokens: 4096,
    system: system || undefined,
    messages: itemsOf(turns, (results) => [
      {
        role: "user",
        content: results.map(({ id, text }) => ({ type: "tool_result", tool_use_id: id, content: text })),
      },
    ]),
    tools,
  }),
  read(body) {
    if (!isRecord(body) || !Array.isArray(body.content)) return undefined;
    const fresh = usage(body, "input_tokens");
    const cached = (usage(body, "cache_read_input_tokens") ?? 0) + (usage(body, "cache_creation_input_tokens") ?? 0);
    return {
      text: textOf(body.content, "text"),
      calls: records(body.content, "tool_use").map(({ id, name, input }) => callOf(id, name, input)),
      truncated: body.stop_reason === "max_tokens",
      inputTokens: fresh === undefined ? undefined : fresh + cached,
      items: [{ role: "assistant", content: body.content }],
    };
  },
};

export const APIS: Record<ApiName, Api> = { chat, responses, messages };

function itemsOf(turns: readonly Turn[], ofResults: (results: { id: string; text: string }[]) => object[]): unknown[] {
  return turns.flatMap((turn) => {
    if (turn.role === "user") return [{ role: "user", content: turn.text }];
    return turn.role === "tool" ? ofResults(turn.results) : turn.answer.items;
  });
}

function records(list: unknown, type?: string): Record<string, unknown>[] {
  return Array.isArray(list) ? list.filter(isRecord).filter((item) => type === undefined || item.type === type) : [];
}

function textOf(parts: unknown, type: string): string {
  return records(parts, type)
    .map(({ text }) => text)
    .join("");
}

function callOf(id: unknown, name: unknown, sent: unknown): ToolCall {
  return { id: String(id ?? ""), name: String(name ?? ""), arguments: sent };
}

function usage(body: unknown, field: string): number | undefined {
  const count = valueAt(body, ["usage", field]);
  return typeof count === "number" ? count : undefined;
}
