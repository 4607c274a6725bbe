import { randomUUID } from "node:crypto";
import { WebStandardStreamableHTTPServerTransport as Transport } from "@modelcontextprotocol/server";
import { SERVE_LIMITS } from "./limits.js";
import type { McpService } from "./mcp-service.js";
import { HttpError } from "./reply.js";

export interface Session {
  transport: Transport;
  /** Requests and streams that are open. */
  uses: number;
}

/** The sessions of clients that speak a revision before 2026. Few clients end theirs, so the stalest makes room. */
export class Sessions {
  readonly #service: McpService;
  /** The least recently used comes first. */
  readonly #byId = new Map<string, Session>();

  constructor(service: McpService) {
    this.#service = service;
  }

  /** It is kept once its `initialize` request has been accepted. */
  async open(): Promise<Session> {
    if (this.#byId.size >= SERVE_LIMITS.sessions) {
      const idle = [...this.#byId.values()].find(({ uses }) => uses === 0);
      if (!idle) throw new HttpError(503, "The server has too many clients.", { "retry-after": "10" });
      await idle.transport.close();
    }
    const transport = new Transport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void this.#byId.set(id, session),
    });
    const session = { transport, uses: 0 };
    transport.onclose = () => this.#byId.delete(transport.sessionId ?? "");
    await this.#service.server({ era: "legacy", isLasting: true }).connect(transport);
    return session;
  }

  find(id: string): Session {
    const session = this.#byId.get(id);
    if (!session) throw new HttpError(404, "That session has ended. Initialize a new one.");
    this.#byId.delete(id);
    this.#byId.set(id, session);
    return session;
  }

  /** Ends the streams on which clients wait for notifications, which would keep the server from stopping. */
  closeStreams(): void {
    for (const { transport } of this.#byId.values()) transport.closeStandaloneSSEStream();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#byId.values()].map(({ transport }) => transport.close()));
  }
}
