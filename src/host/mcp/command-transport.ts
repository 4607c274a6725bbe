import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import { LIMITS } from "../../core/model/index.js";
import { endProcessTree } from "./process-tree.js";

const KEPT_LOG_CHARACTERS = 64 * 1024;
const LAST_WORDS_MS = 200;

/**
 * MCP over the standard streams of a shell command. The client package's own transport signals only the process that
 * it started, which leaves the real server running behind `npx`, `uvx` or a script.
 */
export class CommandTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onerror?: (error: Error) => void;
  onclose?: () => void;
  /** The end of the server's standard error, in whole lines. */
  log = "";
  /** Why the connection ended, if the server ended it. */
  ending: string | undefined;
  readonly #command: string;
  readonly #cwd: string;
  readonly #buffer = new ReadBuffer({ maxBufferSize: LIMITS.fileBytes });
  #child: ChildProcessWithoutNullStreams | undefined;
  #closing: Promise<void> | undefined;

  constructor(command: string, cwd: string) {
    this.#command = command;
    this.#cwd = cwd;
  }

  async start(): Promise<void> {
    const detached = process.platform !== "win32";
    const child = spawn(this.#command, { shell: true, cwd: this.#cwd, detached, windowsHide: true });
    this.#child = child;
    child.stdout.on("data", (chunk: Buffer) => this.#receive(chunk));
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.log += text;
      if (this.log.length > KEPT_LOG_CHARACTERS) this.log = this.log.slice(-KEPT_LOG_CHARACTERS).replace(/^.*/, "");
    });
    // A server that has stopped reading has exited, which says more.
    child.stdin.on("error", () => {});
    child.on("exit", async (code, signal) => {
      // Its last output may still be on the way, but a process that it left behind can hold the streams open for ever.
      await Promise.race([once(child, "close"), sleep(LAST_WORDS_MS, undefined, { ref: false })]);
      this.#end(signal ? `was ended by ${signal}` : `exited with code ${code}`);
    });
    await once(child, "spawn");
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin.write(serializeMessage(message));
  }

  close(): Promise<void> {
    this.#closing ??= this.#stop();
    return this.#closing;
  }

  async #stop(): Promise<void> {
    const child = this.#child;
    if (child?.pid !== undefined) await endProcessTree(child.pid, () => child.stdin.end());
    for (const stream of child?.stdio ?? []) stream?.destroy();
    this.onclose?.();
  }

  #end(reason: string): void {
    if (!this.#closing) this.ending = reason;
    void this.close();
  }

  #receive(chunk: Buffer): void {
    try {
      this.#buffer.append(chunk);
    } catch {
      this.#end(`sent a message of more than ${LIMITS.fileBytes / 2 ** 20} MiB`);
    }
    for (;;) {
      try {
        const message = this.#buffer.readMessage();
        if (message === null) return;
        this.onmessage?.(message);
      } catch (error) {
        // Some servers log JSON to standard output.
        this.onerror?.(error as Error);
      }
    }
  }
}
