import { StringDecoder } from "node:string_decoder";
import type { JSONRPCMessage } from "@modelcontextprotocol/client";
import { LIMITS, protectNumbers } from "../../core/model/index.js";
import { normaliseMessage, type PendingRequests, unreadableReply } from "./replies.js";

/** How long to wait for a line to end, or for the real reply after a log line that looks like a broken one. */
const SETTLE_MS = 250;
const MOST_STARTS = 16;

interface Listener {
  message(message: JSONRPCMessage): void;
  /** A line that is no message. */
  stray(line: string): void;
  overflow(): void;
}

/** Finds the messages in a server's standard output, among banners, logs and colour codes. */
export class OutputReader {
  readonly #pending: PendingRequests;
  readonly #listener: Listener;
  readonly #decoder = new StringDecoder("utf8");
  #rest = "";
  #idle: NodeJS.Timeout | undefined;

  constructor(pending: PendingRequests, listener: Listener) {
    this.#pending = pending;
    this.#listener = listener;
  }

  push(chunk: Buffer): void {
    clearTimeout(this.#idle);
    const lines = this.#decoder.write(chunk).split("\n");
    lines[0] = this.#rest + lines[0];
    this.#rest = lines.pop() as string;
    for (const line of lines) if (!this.#deliver(line)) this.#passOver(line);
    if (this.#rest.length > LIMITS.fileBytes) {
      this.#rest = "";
      this.#listener.overflow();
    } else if (this.#rest !== "") this.#idle = setTimeout(() => this.flush(), SETTLE_MS).unref();
  }

  /** Takes a message whose line was never ended. */
  flush(): void {
    if (this.#deliver(this.#rest)) this.#rest = "";
  }

  #deliver(line: string): boolean {
    const text = line.slice(0, line.lastIndexOf("}") + 1);
    const starts = /\{\s*"/g;
    for (let tries = 0, start = starts.exec(text); start && tries < MOST_STARTS; tries++, start = starts.exec(text)) {
      const message = normaliseMessage(parseOrNothing(text.slice(start.index)), this.#pending);
      if (!message) continue;
      this.#listener.message(message);
      return true;
    }
    return false;
  }

  #passOver(line: string): void {
    this.#listener.stray(line);
    const broken = unreadableReply(line);
    const id = /^\s+"jsonrpc"/.test(line) && !broken ? this.#pending.only : broken?.id;
    if (id === undefined) return;
    const reason = broken?.error.message ?? "writes its JSON over several lines, where MCP needs one";
    setTimeout(() => {
      const failure = this.#pending.fail(id, reason);
      if (failure) this.#listener.message(failure);
    }, SETTLE_MS).unref();
  }
}

export function parseOrNothing(text: string): unknown {
  try {
    return JSON.parse(protectNumbers(text, ["structuredContent"]));
  } catch {
    return undefined;
  }
}
