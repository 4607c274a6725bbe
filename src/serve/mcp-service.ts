import type { Server } from "@modelcontextprotocol/server";

/** What the stdio and HTTP transports serve: the help tools, or the gateway. */
export interface McpService {
  /** For a connection that lasts, or for one request of a client that has no session. */
  server(connection: { era: "legacy" | "modern"; isLasting: boolean }): Server;
  /** Reads the text of a JSON-RPC message or batch. */
  parse(text: string): unknown;
  maxBodyBytes: number;
  /**
   * There if the service sends messages of its own. Older clients then get HTTP sessions, without which they could
   * neither answer a question nor cancel a call.
   */
  onListChanged?(listener: () => void): void;
}
