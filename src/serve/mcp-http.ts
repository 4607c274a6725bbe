import type { IncomingMessage, ServerResponse } from "node:http";
import { createMcpHandler, type McpHttpHandler } from "@modelcontextprotocol/server";
import { isRecord, restoreNumbers } from "../core/model/index.js";
import { readBody } from "./body.js";
import type { McpService } from "./mcp-service.js";
import { type Session, Sessions } from "./mcp-sessions.js";
import { HttpError } from "./reply.js";

/** The only revision that has batches. A request without the header counts as this one. */
const BATCHING_REVISION = "2025-03-26";

/** Passes Node's requests to the SDK, which speaks in the web's `Request` and `Response`. */
export class McpEndpoint {
  readonly methods: string[];
  readonly #service: McpService;
  readonly #handler: McpHttpHandler;
  readonly #sessions: Sessions | undefined;
  /** The open `subscriptions/listen` streams. */
  readonly #subscriptions = new Set<AbortController>();

  constructor(service: McpService) {
    this.#service = service;
    this.#handler = createMcpHandler(({ era }) => service.server({ era, isLasting: false }));
    this.#sessions = service.onListChanged && new Sessions(service);
    this.methods = this.#sessions ? ["POST", "GET", "DELETE"] : ["POST"];
    service.onListChanged?.(() => this.#handler.notify.toolsChanged());
  }

  /** `admit` counts each further message of a batch toward the rate limit. */
  async answer(request: IncomingMessage, response: ServerResponse, admit: () => void): Promise<void> {
    const { method, headers } = request;
    const text = method === "POST" ? await readBody(request, this.#service.maxBodyBytes) : undefined;
    const parsedBody = text === undefined ? undefined : this.#parsed(text);
    if (Array.isArray(parsedBody)) {
      if ((headers["mcp-protocol-version"] ?? BATCHING_REVISION) !== BATCHING_REVISION) {
        throw new HttpError(400, `Send one JSON-RPC message. Only revision ${BATCHING_REVISION} has batches.`);
      }
      parsedBody.slice(1).forEach(admit);
    }
    const rpcMethod = isRecord(parsedBody) && parsedBody.method;
    const session = await this.#sessionOf(request, rpcMethod === "initialize");

    const gone = new AbortController();
    if (session) session.uses++;
    if (rpcMethod === "subscriptions/listen") this.#subscriptions.add(gone);
    response.once("close", () => {
      if (session) session.uses--;
      this.#subscriptions.delete(gone);
      if (!response.writableFinished) gone.abort();
    });
    const webRequest = new Request("http://localhost/mcp", {
      method,
      headers: Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)]),
      // The SDK words the error for a body that is not JSON.
      body: parsedBody === undefined ? text : undefined,
      // A session's calls end when they are cancelled, and not when a connection drops.
      signal: session ? undefined : gone.signal,
    });
    const answer = await (session
      ? session.transport.handleRequest(webRequest, { parsedBody })
      : this.#handler.fetch(webRequest, { parsedBody }));
    await relay(answer, response, gone.signal);
  }

  /** Ends the streams that only wait for notifications. */
  closeStreams(): void {
    this.#sessions?.closeStreams();
    for (const subscription of this.#subscriptions) subscription.abort();
  }

  async close(): Promise<void> {
    await Promise.all([this.#handler.close(), this.#sessions?.close()]);
  }

  #parsed(text: string): unknown {
    try {
      return this.#service.parse(text);
    } catch {
      return undefined;
    }
  }

  async #sessionOf({ headers }: IncomingMessage, isInitialize: boolean): Promise<Session | undefined> {
    const id = headers["mcp-session-id"];
    if (isInitialize) return this.#sessions?.open();
    return typeof id === "string" ? this.#sessions?.find(id) : undefined;
  }
}

async function relay(answer: Response, response: ServerResponse, gone: AbortSignal): Promise<void> {
  response.writeHead(answer.status, Object.fromEntries(answer.headers));
  if (!answer.body || !answer.headers.get("content-type")?.startsWith("text/event-stream")) {
    return void response.end(restoreNumbers(await answer.text()));
  }
  const reader = answer.body.getReader();
  const hangUp = () => void reader.cancel().catch(() => {});
  if (gone.aborted) hangUp();
  gone.addEventListener("abort", hangUp);
  // The first event may be a long time coming, and a client waits for the headers.
  response.flushHeaders();
  // The SDK writes each event as one chunk.
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    response.write(restoreNumbers(Buffer.from(chunk.value).toString()));
  }
  response.end();
}
