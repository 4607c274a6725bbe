import { setTimeout as sleep } from "node:timers/promises";
import {
  Client,
  type ClientOptions,
  ProtocolError,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { ToolregError } from "../../core/model/index.js";
import { LONGEST_TIMER_MS, untilAborted } from "../deadline.js";
import { networkCauseOf } from "../http/index.js";
import { VERSION } from "../version.js";
import type { Address } from "./address.js";
import { CommandTransport } from "./command-transport.js";
import { explainFailure, httpStatusOf } from "./failure.js";
import { sseTransport, streamableTransport } from "./http-transport.js";
import { storedLogin } from "./oauth.js";
import { NO_REPLY } from "./replies.js";

/** For every request. toolreg keeps the time itself. */
export const NO_SDK_TIMEOUT = { timeout: LONGEST_TIMER_MS };
const SESSION_END_MS = 1000;

/** What the gateway can pass on to its client. A server may list further tools when it is told of these. */
const RELAYED: ClientOptions["capabilities"] = { elicitation: { form: {}, url: {} }, sampling: {} };

/** One way to talk to a server. `legacy` is the `initialize` handshake; `auto` first tries the revisions without it. */
interface Approach {
  mode: "legacy" | "auto";
  open(): Transport;
}

export interface ConnectOptions {
  /** Its reason is what the attempt fails with. */
  signal: AbortSignal;
  /** What the server had not yet done, should it exit. */
  task?: string;
  /** Called with each client before it connects. */
  prepare?(client: Client): void;
  listChanged?: ClientOptions["listChanged"];
}

/** A server that has been started or reached, and has agreed on a protocol revision. */
export class Connection {
  readonly client: Client;
  readonly #address: Address;
  readonly #transport: Transport;
  #closing: Promise<void> | undefined;

  private constructor(address: Address, { mode, open }: Approach, { listChanged }: ConnectOptions) {
    const capabilities = address.name === undefined ? {} : RELAYED;
    const logger = { debug() {}, warn() {} };
    this.client = new Client(
      { name: "toolreg", version: VERSION },
      { versionNegotiation: { mode }, capabilities, listChanged, logger },
    );
    this.#address = address;
    this.#transport = open();
  }

  /** If it fails, no process that it started is left running. */
  static async open(address: Address, options: ConnectOptions): Promise<Connection> {
    const { signal, prepare } = options;
    let failure: ToolregError | undefined;
    for (const approach of approachesTo(address)) {
      signal.throwIfAborted();
      const connection = new Connection(address, approach, options);
      try {
        prepare?.(connection.client);
        await untilAborted(connection.client.connect(connection.#transport, NO_SDK_TIMEOUT), signal);
        return connection;
      } catch (error) {
        const explained = connection.explain(error, options.task);
        await connection.close();
        if (signal.aborted || !mayBeOtherRevision(error, address)) throw explained;
        failure ??= explained;
      }
    }
    throw failure;
  }

  /** Whether the server's process has ended. */
  get hasEnded(): boolean {
    return this.#command?.ending !== undefined;
  }

  /** Whether the server keeps a session, which it may forget. */
  get hasSession(): boolean {
    return this.#transport.sessionId !== undefined;
  }

  /** `task` completes "The server exited before it had …". */
  explain(error: unknown, task = "listed its tools"): ToolregError {
    return explainFailure(error, this.#address, task, this.#command);
  }

  close(): Promise<void> {
    this.#closing ??= this.#hangUp();
    return this.#closing;
  }

  get #command(): CommandTransport | undefined {
    return this.#transport instanceof CommandTransport ? this.#transport : undefined;
  }

  async #hangUp(): Promise<void> {
    if (this.#transport instanceof StreamableHTTPClientTransport) {
      // Ending the session is a courtesy, which the server may refuse or ignore.
      await Promise.race([
        this.#transport.terminateSession().catch(() => {}),
        sleep(SESSION_END_MS, undefined, { ref: false }),
      ]);
    }
    await this.#transport.close();
  }
}

function approachesTo(address: Address): Approach[] {
  if ("command" in address) {
    const open = () => new CommandTransport(address);
    // The handshake goes first: older servers may exit or fall silent at any other opening, and starting one is slow.
    return [
      { mode: "legacy", open },
      { mode: "auto", open },
    ];
  }
  const login = storedLogin(address);
  const open = () => streamableTransport(address, login);
  return [
    { mode: "auto", open },
    { mode: "legacy", open },
    { mode: "legacy", open: () => sseTransport(address, login) },
  ];
}

function mayBeOtherRevision(error: unknown, address: Address): boolean {
  if ("command" in address) return error instanceof ProtocolError && error.code !== NO_REPLY;
  const status = httpStatusOf(error);
  return !(error instanceof ToolregError) && status !== 401 && status !== 403 && networkCauseOf(error) === undefined;
}
