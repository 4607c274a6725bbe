import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/client";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import spawn from "cross-spawn";
import { LIMITS, restoreNumbers, ToolregError } from "../../core/model/index.js";
import { disk } from "../files/index.js";
import type { Launch } from "./address.js";
import { OutputReader } from "./output-reader.js";
import { endProcessTree, endWithThisProcess } from "./process-tree.js";
import { PendingRequests } from "./replies.js";

const KEPT_LOG_CHARACTERS = 64 * 1024;
const LAST_OUTPUT_MS = 200;

/**
 * MCP over the standard streams of a command. The client package's own transport signals only the process that it
 * started, which leaves the real server running behind `npx`, `uvx` or a script.
 */
export class CommandTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onerror?: (error: Error) => void;
  onclose?: () => void;
  /** Why the connection ended, if the server ended it. */
  ending: string | undefined;
  readonly #launch: Launch;
  readonly #pending = new PendingRequests();
  #log = "";
  #child: ChildProcessWithoutNullStreams | undefined;
  #dismissWatchdog: (() => void) | undefined;
  #closing: Promise<void> | undefined;

  constructor(launch: Launch) {
    this.#launch = launch;
  }

  /** The end of the server's standard error and of its stray output, in whole lines. */
  get log(): string {
    return stripVTControlCharacters(this.#log);
  }

  async start(): Promise<void> {
    const { command, args, cwd, env } = this.#launch;
    if (!disk.stat(cwd)?.isDirectory)
      throw new ToolregError(`The server's folder ${cwd} does not exist.`, "Correct its `cwd`.");
    // On Windows `npx` is a batch file, which cross-spawn finds and quotes for.
    const child = spawn(command, args ?? [], {
      cwd,
      env: env && { ...getDefaultEnvironment(), ...env },
      shell: args === undefined,
      detached: process.platform !== "win32",
      windowsHide: true,
    }) as ChildProcessWithoutNullStreams;
    this.#child = child;
    if (child.pid !== undefined) this.#dismissWatchdog = endWithThisProcess(child.pid);
    const reader = new OutputReader(this.#pending, {
      message: (message) => {
        this.#pending.received(message);
        this.onmessage?.(message);
      },
      stray: (line) => this.#note(`${line}\n`),
      overflow: () => this.#end(`sent a message of more than ${LIMITS.fileBytes / 2 ** 20} MiB`),
    });
    child.stdout.on("data", (chunk: Buffer) => reader.push(chunk)).on("end", () => reader.flush());
    child.stderr.setEncoding("utf8").on("data", (text: string) => this.#note(text));
    // A server that has stopped reading has exited, which says more.
    child.stdin.on("error", () => {});
    child.on("error", ({ code }: NodeJS.ErrnoException) => this.#end(`could not be started (${code})`));
    child.on("exit", async (code, signal) => {
      this.ending ??= this.#closing ? undefined : signal ? `was ended by ${signal}` : `exited with code ${code}`;
      // Its last output may still be on the way, but a process that it left behind can hold the streams open for ever.
      await Promise.race([new Promise((closed) => child.once("close", closed)), sleep(LAST_OUTPUT_MS)]);
      void this.close();
    });
    await once(child, "spawn").catch(({ code }: NodeJS.ErrnoException) => {
      const problem = code === "ENOENT" ? "was not found" : `cannot be run (${code})`;
      throw new ToolregError(`The command "${command}" ${problem}.`, "Install it, or give its full path.");
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#pending.sent(message);
    this.#child?.stdin.write(`${restoreNumbers(JSON.stringify(message))}\n`);
  }

  /** Open requests fail at once. The promise waits until the server and all that it started have ended. */
  close(): Promise<void> {
    if (this.#closing) return this.#closing;
    this.#closing = this.#stop();
    this.onclose?.();
    return this.#closing;
  }

  async #stop(): Promise<void> {
    const child = this.#child;
    if (child?.pid !== undefined) await endProcessTree(child);
    for (const stream of child?.stdio ?? []) stream?.destroy();
    this.#dismissWatchdog?.();
  }

  #end(reason: string): void {
    if (!this.#closing) this.ending ??= reason;
    void this.close();
  }

  #note(text: string): void {
    this.#log += text;
    if (this.#log.length > 2 * KEPT_LOG_CHARACTERS)
      this.#log = this.#log.slice(-KEPT_LOG_CHARACTERS).replace(/^.*/, "");
  }
}
