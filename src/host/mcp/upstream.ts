import { setTimeout as sleep } from "node:timers/promises";
import {
  type CallToolResult,
  type Client,
  type CreateMessageRequest,
  type CreateMessageResult,
  type ElicitRequest,
  type ElicitResult,
  type LoggingMessageNotification,
  type Progress,
  ProtocolError,
  ProtocolErrorCode,
  type RequestOptions,
  type Tool,
} from "@modelcontextprotocol/client";
import { type ServerConfig, ToolregError } from "../../core/model/index.js";
import { callTimeout, DEFAULT_CALL_SECONDS, untilAborted, withDeadline } from "../deadline.js";
import { networkCauseOf } from "../http/index.js";
import { Secrets } from "../secrets/index.js";
import { declaredAddress } from "./address.js";
import { Connection, NO_SDK_TIMEOUT } from "./connection.js";
import { httpStatusOf } from "./failure.js";
import { AS_SENT, listAllTools } from "./listing.js";
import { NO_REPLY } from "./replies.js";

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 30_000;
/** A call sits out a pause that is this short. During a longer one it fails at once. */
const LONGEST_WAIT_MS = 2000;
const ABANDONED_MS = 30_000;
const HEALTH_CHECK_SECONDS = 5;
/** A first download takes long, whatever a call may take. */
const LEAST_START_SECONDS = 60;

export interface CallOptions {
  signal?: AbortSignal;
  /**
   * Stands for the client. MCP does not say which call a server's request or log message belongs to, so one is relayed
   * only while all calls under way have the same owner.
   */
  owner?: unknown;
  onProgress?(progress: Progress): void;
  onLog?(params: LoggingMessageNotification["params"]): void;
  onElicit?(params: ElicitRequest["params"]): Promise<ElicitResult>;
  onSample?(params: CreateMessageRequest["params"]): Promise<CreateMessageResult>;
}

/** The server answered a call with a JSON-RPC error. */
export class UpstreamError extends ToolregError {
  readonly code: number;
  readonly data: unknown;

  constructor(message: string, code: number, data: unknown) {
    super(message);
    this.code = code;
    this.data = data;
  }
}

interface Session {
  connection: Connection;
  /** The calls under way, by progress token. `extend` restarts a call's time limit. */
  calls: Map<unknown, CallOptions & { extend(): void }>;
  tools?: Promise<Tool[]>;
  isBeingChecked?: boolean;
}

/**
 * A server of the catalog, as the gateway uses it. It starts on first use, and again after it has died or hung, with a
 * pause that doubles while it keeps failing. A call is sent once or not at all. No credential is in what comes back.
 */
export class Upstream {
  readonly #name: string;
  readonly #config: ServerConfig;
  readonly #log: (message: string) => void;
  readonly #seconds: number;
  readonly #secrets = new Secrets();
  readonly #closed = new AbortController();
  readonly #ending = new Set<Promise<void>>();
  #session: Session | undefined;
  #starting: Promise<Session> | undefined;
  #failure: { count: number; retryAt: number; error: ToolregError } | undefined;
  #nextToken = 0;

  constructor(name: string, config: ServerConfig, { log }: { log(message: string): void }) {
    this.#name = name;
    this.#config = config;
    this.#log = log;
    this.#seconds = config.timeout ?? DEFAULT_CALL_SECONDS;
  }

  /** What the server lists now. It is the same array until the server restarts or says that its list has changed. */
  async tools(): Promise<Tool[]> {
    const session = await this.#connect();
    session.tools ??= this.#request(
      session,
      "listed its tools",
      undefined,
      (signal) =>
        listAllTools(session.connection.client, { ...NO_SDK_TIMEOUT, signal }) as Promise<unknown> as Promise<Tool[]>,
    ).catch((error) => {
      session.tools = undefined;
      throw error;
    });
    return session.tools;
  }

  /** Numbers that a double cannot hold are protected in `args` and in the result, as exact-numbers.ts describes. */
  async call(name: string, args: Record<string, unknown>, options: CallOptions = {}): Promise<CallToolResult> {
    const session = await untilAborted(this.#connect(), options.signal);
    const progressToken = this.#nextToken++;
    const params = { name, arguments: args, ...(options.onProgress && { _meta: { progressToken } }) };
    let sent: AbortSignal | undefined;
    try {
      const result = await this.#request(session, "answered", options.signal, (signal, extend) => {
        sent = signal;
        session.calls.set(progressToken, { ...options, extend });
        return this.#send(session, params, { ...NO_SDK_TIMEOUT, signal });
      });
      this.#failure = undefined;
      return result as CallToolResult;
    } finally {
      session.calls.delete(progressToken);
      if (sent?.aborted) keepAbandoned(session, progressToken, options.owner);
    }
  }

  redact(text: string): string {
    return this.#secrets.hide(text);
  }

  /** Resolves when the server and all that it started have ended. */
  async close(): Promise<void> {
    this.#closed.abort(new ToolregError("The gateway has stopped using this server."));
    await this.#starting?.catch(() => {});
    if (this.#session) this.#drop(this.#session);
    await Promise.all(this.#ending);
  }

  async #send({ connection: { client }, tools }: Session, params: { name: string }, options: RequestOptions) {
    // From the 2026 revision on, a schema can ask for arguments to be repeated in HTTP headers. The SDK does that.
    const listed = client.getProtocolEra() === "modern" && this.#config.url ? await tools : [];
    const { inputSchema } = listed?.find((tool) => tool?.name === params.name) ?? {};
    return inputSchema && JSON.stringify(inputSchema).includes('"x-mcp-header"')
      ? client.callTool(params, { ...options, toolDefinition: { name: params.name, inputSchema } })
      : client.request({ method: "tools/call", params }, AS_SENT, options);
  }

  #request<T>(
    session: Session,
    task: string,
    cancelled: AbortSignal | undefined,
    send: (signal: AbortSignal, extend: () => void) => Promise<T>,
  ): Promise<T> {
    const attempt = async (signal: AbortSignal, extend: () => void) => {
      try {
        return this.#secrets.removeFrom(await send(signal, extend));
      } catch (error) {
        if (!signal.aborted) throw this.#explain(error, session, task);
        // A server that is busy with a cancelled call gets as long as the call would have had.
        const seconds = cancelled?.aborted ? this.#seconds : Math.min(this.#seconds, HEALTH_CHECK_SECONDS);
        void this.#checkHealth(session, seconds);
        throw signal.reason;
      }
    };
    return withDeadline(this.#seconds, () => callTimeout(this.#seconds), cancelled, attempt);
  }

  /** Also drops the session if the server is gone, or has forgotten it. */
  #explain(error: unknown, session: Session, task: string): ToolregError {
    if (error instanceof ProtocolError && error.code !== NO_REPLY) {
      return new UpstreamError(this.redact(error.message), error.code, this.#secrets.removeFrom(error.data));
    }
    const { connection } = session;
    const explained = connection.explain(error, task);
    const isForgotten = connection.hasSession && [400, 404].includes(httpStatusOf(error) ?? 0);
    if (isForgotten || networkCauseOf(error) === "ECONNREFUSED") this.#drop(session, explained);
    return explained;
  }

  /** Any answer will do, even a refusal. */
  async #checkHealth(session: Session, seconds: number): Promise<void> {
    if (session.isBeingChecked) return;
    session.isBeingChecked = true;
    const { client } = session.connection;
    const method = client.getProtocolEra() === "modern" ? "server/discover" : "ping";
    await client
      .request({ method }, AS_SENT, { timeout: Math.min(seconds * 1000, NO_SDK_TIMEOUT.timeout) })
      .catch((error) => {
        if (!(error instanceof ProtocolError))
          this.#drop(session, new ToolregError("The server has stopped answering."));
      });
    session.isBeingChecked = false;
  }

  async #connect(): Promise<Session> {
    this.#closed.signal.throwIfAborted();
    if (this.#session?.connection.hasEnded) this.#lost(this.#session);
    if (this.#session) return this.#session;
    this.#starting ??= this.#start().finally(() => {
      this.#starting = undefined;
    });
    return this.#starting;
  }

  async #start(): Promise<Session> {
    const pause = (this.#failure?.retryAt ?? 0) - Date.now();
    if (this.#failure && pause > LONGEST_WAIT_MS) {
      const { message, fix } = this.#failure.error;
      throw new ToolregError(`${message} It can be tried again in ${Math.ceil(pause / 1000)} seconds.`, fix);
    }
    // The last process may still hold a port or a lock.
    await Promise.all([sleep(Math.max(pause, 0)), ...this.#ending]);
    const seconds = Math.max(this.#seconds, LEAST_START_SECONDS);
    const tooSlow = () =>
      new ToolregError(
        `The server did not start within ${seconds} seconds.`,
        "If it is only slow, raise its `timeout`.",
      );
    const calls: Session["calls"] = new Map();
    const onChanged = () => {
      if (this.#session) this.#session.tools = undefined;
    };
    try {
      const address = declaredAddress(this.#name, this.#config, this.#secrets);
      const connection = await withDeadline(seconds, tooSlow, this.#closed.signal, (signal) =>
        Connection.open(address, {
          signal,
          task: "started",
          prepare: (client) => this.#relay(client, calls),
          listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged } },
        }),
      );
      const session = { connection, calls };
      connection.client.setNotificationHandler("notifications/tools/list_changed", onChanged);
      connection.client.onclose = () => this.#lost(session);
      this.#session = session;
      return session;
    } catch (error) {
      if (error instanceof ToolregError) this.#recordFailure(error);
      throw error;
    }
  }

  #relay(client: Client, calls: Session["calls"]): void {
    const clean = <T>(params: T) => this.#secrets.removeFrom(params);
    const callWith = (hook: keyof CallOptions) => {
      const all = [...calls.values()];
      const haveOneOwner = all.length === 1 || all.every(({ owner }) => owner !== undefined && owner === all[0]?.owner);
      return haveOneOwner ? all.findLast((call) => call[hook]) : undefined;
    };
    /** The time that a person takes to answer does not count against the call. */
    const waitFor = async <T>({ extend }: { extend(): void }, answer: Promise<T>) => {
      const timer = setInterval(extend, Math.min(this.#seconds * 500, 1000)).unref();
      return answer.finally(() => clearInterval(timer));
    };
    client.setNotificationHandler("notifications/progress", ({ params: { progressToken, ...progress } }) => {
      const call = calls.get(Number(progressToken));
      call?.extend();
      call?.onProgress?.(clean(progress));
    });
    client.setNotificationHandler("notifications/message", ({ params }) => callWith("onLog")?.onLog?.(clean(params)));
    client.setRequestHandler("elicitation/create", ({ params }) => {
      const call = callWith("onElicit");
      return call?.onElicit ? waitFor(call, call.onElicit(clean(params))) : { action: "cancel" };
    });
    client.setRequestHandler("sampling/createMessage", ({ params }) => {
      const call = callWith("onSample");
      if (call?.onSample) return waitFor(call, call.onSample(clean(params)));
      throw new ProtocolError(ProtocolErrorCode.MethodNotFound, "The gateway has no client to ask for a sample.");
    });
  }

  #lost(session: Session): void {
    this.#drop(session, session.connection.explain(new ToolregError("The connection to the server was lost."), ""));
  }

  #drop(session: Session, error?: ToolregError): void {
    if (this.#session !== session) return;
    this.#session = undefined;
    if (error) this.#recordFailure(error);
    const ending: Promise<void> = session.connection.close().finally(() => this.#ending.delete(ending));
    this.#ending.add(ending);
  }

  #recordFailure(error: ToolregError): void {
    if (this.#closed.signal.aborted) return;
    const count = (this.#failure?.count ?? 0) + 1;
    const delay = count === 1 ? 0 : Math.min(FIRST_DELAY_MS * 2 ** (count - 2), LONGEST_DELAY_MS);
    this.#failure = { count, retryAt: Date.now() + delay, error };
    this.#log(`${this.#name}: ${error.message}${error.fix ? `\n  ${error.fix}` : ""}`);
  }
}

/** A server may go on with a call that was given up, and what it asks then must not reach another client. */
function keepAbandoned({ calls }: Session, progressToken: number, owner: unknown): void {
  calls.set(progressToken, { owner, extend() {} });
  setTimeout(() => calls.delete(progressToken), ABANDONED_MS).unref();
}
