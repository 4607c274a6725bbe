import { createInterface, type Interface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import type { JSONRPCMessage, RequestId, Transport } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { restoreNumbers } from "../core/model/index.js";
import type { McpService } from "./mcp-service.js";

/** A client ends the server by closing its input, and `onEnd` is then called. */
export function serveOverStdio(service: McpService, { log, onEnd }: { log(message: string): void; onEnd(): void }) {
  const transport = new StdioTransport(process.stdin, process.stdout, service.parse, onEnd);
  return serveStdio(({ era }) => service.server({ era, isLasting: true }), {
    transport,
    onerror: ({ message }) => log(message),
  });
}

interface Batch {
  waiting: Set<RequestId>;
  replies: JSONRPCMessage[];
}

/** Unlike the SDK's own transport, this one takes the batches of 2025-03-26, and keeps digits. */
class StdioTransport implements Transport {
  onclose?: Transport["onclose"];
  onerror?: Transport["onerror"];
  onmessage?: Transport["onmessage"];
  readonly #input: Readable;
  readonly #output: Writable;
  readonly #parse: (line: string) => unknown;
  readonly #onEnd: () => void;
  /** By the id of each request that is still to be answered. */
  readonly #batches = new Map<RequestId, Batch>();
  #lines: Interface | undefined;

  constructor(input: Readable, output: Writable, parse: (line: string) => unknown, onEnd: () => void) {
    this.#input = input;
    this.#output = output;
    this.#parse = parse;
    this.#onEnd = onEnd;
  }

  async start(): Promise<void> {
    this.#lines = createInterface({ input: this.#input, crlfDelay: Number.POSITIVE_INFINITY });
    this.#lines
      .on("line", (line) => this.#receive(line))
      .once("close", () => {
        this.onclose?.();
        this.#onEnd();
      });
    // A client that has gone leaves a broken pipe.
    this.#output.on("error", () => this.close());
  }

  async send(message: JSONRPCMessage): Promise<void> {
    const id = "method" in message ? undefined : message.id;
    const batch = id === undefined ? undefined : this.#batches.get(id);
    if (!batch) return this.#write(message);
    batch.replies.push(message);
    this.#settle(id as RequestId);
  }

  async close(): Promise<void> {
    this.#lines?.close();
  }

  #receive(line: string): void {
    if (line.trim() === "") return;
    try {
      const value = this.#parse(line);
      // The SDK checks the rest of each message.
      const messages = (Array.isArray(value) ? value : [value]) as JSONRPCMessage[];
      if (!messages.every((message) => message.jsonrpc === "2.0")) throw new SyntaxError("It is not JSON-RPC.");
      if (Array.isArray(value)) {
        const ids = messages.flatMap((message) => ("method" in message && "id" in message ? [message.id] : []));
        const batch = { waiting: new Set(ids), replies: [] };
        for (const id of ids) this.#batches.set(id, batch);
      }
      for (const message of messages) {
        // A cancelled request gets no reply, so its batch must not wait for one.
        if ("method" in message && message.method === "notifications/cancelled")
          this.#settle(message.params?.requestId as RequestId);
        this.onmessage?.(message);
      }
    } catch {
      // The parser's own message would quote the line, which may hold a secret.
      this.onerror?.(new Error("A line of input was skipped, because it is not a JSON-RPC message."));
    }
  }

  #settle(id: RequestId): void {
    const batch = this.#batches.get(id);
    this.#batches.delete(id);
    if (batch?.waiting.delete(id) && batch.waiting.size === 0 && batch.replies.length > 0) this.#write(batch.replies);
  }

  #write(value: unknown): void {
    this.#output.write(`${restoreNumbers(JSON.stringify(value))}\n`);
  }
}
