import {
  type AuthProvider,
  type FetchLike,
  type JSONRPCMessage,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { restoreNumbers } from "../../core/model/index.js";
import type { Endpoint } from "../http/index.js";
import type { StoredLogin } from "./oauth.js";
import { parseOrNothing } from "./output-reader.js";
import { normaliseMessage, PendingRequests, unreadableReply } from "./replies.js";

/** The SDK's Streamable HTTP, where a request whose stream ends without an answer fails at once. */
export function streamableTransport(endpoint: Endpoint, login?: StoredLogin): StreamableHTTPClientTransport {
  const pending = new PendingRequests();
  const transport = new StreamableHTTPClientTransport(endpoint.url, optionsFor(endpoint, pending, login));
  const send = transport.send.bind(transport);
  transport.send = async (message: JSONRPCMessage, options) => {
    pending.sent(message);
    if (!("method" in message && "id" in message)) return send(message, options);
    options?.requestSignal?.addEventListener("abort", () => pending.forget(message.id));
    const onRequestStreamEnd = () => {
      options?.onRequestStreamEnd?.();
      const failure = pending.fail(message.id, "ended its reply without an answer that can be read");
      if (failure) transport.onmessage?.(failure);
    };
    await send(message, { ...options, onRequestStreamEnd }).catch((error) => {
      pending.forget(message.id);
      throw error;
    });
  };
  return transport;
}

/** The HTTP and SSE transport of the first revision. All replies come on one stream, so its end is the connection's. */
export function sseTransport(endpoint: Endpoint, login?: StoredLogin): Transport {
  const transport = new SSEClientTransport(endpoint.url, optionsFor(endpoint, new PendingRequests(), login));
  const start = transport.start.bind(transport);
  transport.start = async () => {
    await start();
    transport.onerror = (error) => {
      if (error instanceof SseError) void transport.close();
    };
  };
  return transport;
}

function optionsFor({ headers }: Endpoint, pending: PendingRequests, login?: StoredLogin) {
  const tolerant = tolerantFetch(pending);
  const sentWith = new WeakMap<Response, string | null>();
  const fetch: FetchLike = async (url, init) => {
    const response = await tolerant(url, init);
    if (response.status === 401) sentWith.set(response, new Headers(init?.headers).get("authorization"));
    return response;
  };
  const authProvider: AuthProvider | undefined = login && {
    token: login.token,
    onUnauthorized: ({ response }) => login.renew(response, sentWith.get(response)),
  };
  return { requestInit: { headers: Object.fromEntries(headers) }, fetch, authProvider };
}

/** The SDK parses replies itself, so they are normalised, and their long numbers protected, before it sees them. */
function tolerantFetch(pending: PendingRequests): FetchLike {
  const rewrite = (text: string) => {
    const messages = [parseOrNothing(text) ?? unreadableReply(text)]
      .flat()
      .flatMap((value) => normaliseMessage(value, pending) ?? []);
    for (const message of messages) pending.received(message);
    return messages.length > 0 ? JSON.stringify(messages.length === 1 ? messages[0] : messages) : undefined;
  };
  return async (url, init) => {
    const body = typeof init?.body === "string" ? restoreNumbers(init.body) : init?.body;
    const response = await fetch(url, { ...init, body });
    const type = response.headers.get("content-type")?.toLowerCase() ?? "";
    if (response.status !== 200 || !response.body) return response;
    if (type.startsWith("text/event-stream")) {
      const events = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(eventRewriter(rewrite));
      return new Response(events, response);
    }
    const isRequest = typeof body === "string" && /"method":/.test(body) && /"id":/.test(body);
    if (!isRequest) return response;
    const text = rewrite(await response.text());
    if (text === undefined) throw new SyntaxError("The answer is not valid JSON-RPC.");
    return new Response(text, {
      headers: { ...Object.fromEntries(response.headers), "content-type": "application/json" },
    });
  };
}

/** Passes server-sent events on, with the data of each rewritten where `rewrite` can read it. */
function eventRewriter(rewrite: (data: string) => string | undefined): TransformStream<string, Uint8Array> {
  let [rest, data] = ["", [] as string[]];
  const take = (line: string): string => {
    if (line.startsWith("data:")) data.push(line.slice(5));
    if (line !== "") return line.startsWith("data:") ? "" : `${line}\n`;
    const rewritten = rewrite(data.join("\n"));
    const lines = rewritten === undefined ? data : [rewritten];
    data = [];
    return `${lines.map((one) => `data:${one}\n`).join("")}\n`;
  };
  return new TransformStream({
    transform(chunk, stream) {
      const lines = chunk.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() as string;
      stream.enqueue(Buffer.from(lines.map((line) => take(line.replace(/\r$/, ""))).join("")));
    },
    // Some servers end the stream without the empty line that ends an event.
    flush: (stream) => stream.enqueue(Buffer.from(take(rest) + take(""))),
  });
}
