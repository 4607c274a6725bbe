import { randomUUID } from "node:crypto";
import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type CreateMessageRequest,
  type CreateMessageResult,
  type ElicitRequest,
  type ElicitResult,
  type InputRequiredResult,
  inputRequired,
  type LoggingMessageNotificationParams,
  type Progress,
  ProtocolError,
  ProtocolErrorCode,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { valueAt } from "../../core/model/index.js";

/** How long a person may take to answer a server's question. */
const ANSWER_TIMEOUT_MS = 10 * 60 * 1000;

type Reply = CallToolResult | InputRequiredResult;

interface Question {
  request: ElicitRequest | CreateMessageRequest;
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

/**
 * One call of a client, and the way back to it for progress, logs and a server's questions. Before revision 2026-07-28,
 * a question is a request to the client. Since then it is an interim result, and the client sends the call again with
 * the answer. The server's own call just stays open meanwhile, so that it is never sent twice.
 */
export class ClientCall {
  /** The same for all calls that are known to come from one client. */
  readonly #client: object;
  /** What the server answered. */
  forwarded: CallToolResult | undefined;
  /** A JSON-RPC error of the server's, to pass on as such. */
  protocolError: ProtocolError | undefined;
  readonly signal: AbortSignal;
  readonly #capabilities: ClientCapabilities;
  readonly #waiting: WaitingCalls | undefined;
  readonly #cancellation: AbortController | undefined;
  readonly #questions: Question[] = [];
  #context: ServerContext;
  #result: Promise<CallToolResult> | undefined;
  #onQuestion: (() => void) | undefined;

  /** `waiting` is given for a client that takes questions as results. */
  constructor(
    server: Server,
    context: ServerContext,
    { isLasting, waiting }: { isLasting: boolean; waiting?: WaitingCalls },
  ) {
    const declared = waiting
      ? valueAt(context.mcpReq.envelope, [CLIENT_CAPABILITIES_META_KEY])
      : server.getClientCapabilities();
    this.#capabilities = declared ?? {};
    this.#client = isLasting ? server : this;
    this.#context = context;
    this.#waiting = waiting;
    if (waiting && (this.#capabilities.elicitation || this.#capabilities.sampling))
      this.#cancellation = new AbortController();
    this.signal = this.#cancellation?.signal ?? context.mcpReq.signal;
  }

  /** What the client can take of a server's messages. A notification that cannot be delivered is dropped. */
  get hooks() {
    const { elicitation, sampling } = this.#capabilities;
    const onProgress = (progress: Progress) => {
      const { _meta, notify } = this.#context.mcpReq;
      if (_meta?.progressToken === undefined) return;
      notify({ method: "notifications/progress", params: { ...progress, progressToken: _meta.progressToken } }).catch(
        () => {},
      );
    };
    return {
      owner: this.#client,
      onProgress: this.#context.mcpReq._meta?.progressToken === undefined ? undefined : onProgress,
      onLog: ({ level, data, logger }: LoggingMessageNotificationParams) =>
        void this.#context.mcpReq.log(level, data, logger).catch(() => {}),
      onElicit:
        elicitation &&
        ((params: ElicitRequest["params"]) => this.#ask<ElicitResult>({ method: "elicitation/create", params })),
      onSample:
        sampling &&
        ((params: CreateMessageRequest["params"]) =>
          this.#ask<CreateMessageResult>({ method: "sampling/createMessage", params })),
    };
  }

  /** The reply to the client's request: `result`, or first a question of the server's. */
  answer(result: Promise<CallToolResult>): Promise<Reply> {
    this.#result = result;
    return this.#cancellation ? this.#nextReply() : result;
  }

  /** Goes on with the request that brings the answer. */
  resume(context: ServerContext): Promise<Reply> {
    this.#context = context;
    const answer = context.mcpReq.inputResponses?.question;
    // Without an answer, the question is asked again.
    if (answer !== undefined) this.#questions.shift()?.resolve(answer);
    return this.#nextReply();
  }

  readonly cancel = (): void => {
    for (const { reject } of this.#questions.splice(0)) reject(new Error("The client did not answer."));
    this.#cancellation?.abort();
  };

  #ask<Answer>(request: Question["request"]): Promise<Answer> {
    const { send, signal } = this.#context.mcpReq;
    if (!this.#waiting) return send(request, { signal, timeout: ANSWER_TIMEOUT_MS }) as Promise<Answer>;
    return new Promise((resolve, reject) => {
      this.#questions.push({ request, resolve: resolve as Question["resolve"], reject });
      this.#onQuestion?.();
    });
  }

  async #nextReply(): Promise<Reply> {
    const { signal } = this.#context.mcpReq;
    const asked = new Promise<undefined>((resolve) => {
      this.#onQuestion = () => resolve(undefined);
    });
    if (this.#questions.length > 0) this.#onQuestion?.();
    signal.addEventListener("abort", this.cancel);
    const result = await Promise.race([this.#result, asked]).finally(() =>
      signal.removeEventListener("abort", this.cancel),
    );
    if (result) return result;
    const inputRequests = { question: (this.#questions[0] as Question).request };
    return inputRequired({ inputRequests, requestState: this.#waiting?.add(this) });
  }
}

/** The calls that wait for a client's answer, each under a random key that only this client has been given. */
export class WaitingCalls {
  readonly #byKey = new Map<string, { call: ClientCall; timer: NodeJS.Timeout }>();

  add(call: ClientCall): string {
    const key = randomUUID();
    const timer = setTimeout(() => this.#byKey.delete(key) && call.cancel(), ANSWER_TIMEOUT_MS).unref();
    this.#byKey.set(key, { call, timer });
    return key;
  }

  /** Nothing if the request is a new call. */
  resume(context: ServerContext): Promise<Reply> | undefined {
    const key = context.mcpReq.requestState();
    if (typeof key !== "string") return undefined;
    const { call, timer } = this.#byKey.get(key) ?? {};
    if (!call) throw new ProtocolError(ProtocolErrorCode.InvalidParams, "That call no longer waits for an answer.");
    this.#byKey.delete(key);
    clearTimeout(timer);
    return call.resume(context);
  }
}
