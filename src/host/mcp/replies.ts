import type { JSONRPCMessage, RequestId } from "@modelcontextprotocol/client";
import { isRecord, type Json, type JsonObject } from "../../core/model/index.js";

/** The code of the error that stands in for a reply that did not come, or could not be read. */
export const NO_REPLY = -32099;

/** A server that logs what it receives repeats these. */
const CLIENT_METHOD = /^(initialize$|notifications\/initialized$|(tools|server|subscriptions|logging)\/)/;

/** The requests that a server has yet to answer, so that one whose answer is lost fails at once. */
export class PendingRequests {
  readonly #ids = new Set<string>();

  /** The id of the request, if only one is open. */
  get only(): string | undefined {
    return this.#ids.size === 1 ? [...this.#ids][0] : undefined;
  }

  sent(message: JSONRPCMessage): void {
    if (!("method" in message)) return;
    if ("id" in message) this.#ids.add(String(message.id));
    else if (message.method === "notifications/cancelled") this.forget(message.params?.requestId);
  }

  received(message: JSONRPCMessage): void {
    if (!("method" in message)) this.forget(message.id);
  }

  forget(id: unknown): void {
    this.#ids.delete(String(id));
  }

  /** The reply that fails a request; nothing if it has been answered. */
  fail(id: RequestId | undefined, reason: string): JSONRPCMessage | undefined {
    return this.#ids.delete(String(id))
      ? { jsonrpc: "2.0", id, error: { code: NO_REPLY, message: reason } }
      : undefined;
  }
}

/**
 * A JSON-RPC message in the strict form that the SDK takes, from the looser forms that servers send. Nothing if `value`
 * is no message of a server's.
 */
export function normaliseMessage(value: unknown, pending: PendingRequests): JSONRPCMessage | undefined {
  if (!isRecord(value)) return undefined;
  const { id, method, params, result, error } = value as JsonObject;
  const hasId = typeof id === "string" || typeof id === "number";
  const message = (fields: object) => ({ jsonrpc: "2.0", ...(hasId && { id }), ...fields }) as JSONRPCMessage;
  // A line of a JSON log may have a method or an error too.
  if (value.jsonrpc === undefined && !(hasId && isRecord(result))) return undefined;
  if (typeof method === "string" && result === undefined && !error) {
    return CLIENT_METHOD.test(method) ? undefined : message({ method, ...(isRecord(params) && { params }) });
  }
  // A server that could not parse a request cannot say which one it means.
  if (error) return message({ ...(!hasId && { id: pending.only }), error: normaliseError(error) });
  if (!hasId) return undefined;
  if (!isRecord(result)) return message({ error: { code: NO_REPLY, message: "answered without a result" } });
  const fields = Object.fromEntries(Object.entries(result).filter(([, member]) => member !== null));
  return message({ result: typeof result.protocolVersion === "string" ? normaliseGreeting(fields) : fields });
}

/** The error reply that stands in for `text`, if that was meant as a reply, in broken JSON or as Python prints it. */
export function unreadableReply(
  text: string,
): { jsonrpc: "2.0"; id: number; error: { code: number; message: string } } | undefined {
  const isReply = /["'](jsonrpc|result)["']\s*:/.test(text) && !/["']method["']\s*:/.test(text.slice(0, 200));
  const id = isReply ? /["']id["']\s*:\s*["']?(\d+)/.exec(text)?.[1] : undefined;
  return id === undefined
    ? undefined
    : { jsonrpc: "2.0", id: Number(id), error: { code: NO_REPLY, message: "sent an answer that is not valid JSON" } };
}

function normaliseError(error: Json): object {
  const { code, message, data } = isRecord(error) ? error : ({ message: error } as JsonObject);
  return { code: Number.isInteger(code) ? code : -32603, message: String(message ?? "no message"), data };
}

/** The result of `initialize`, cut down to what toolreg uses. */
function normaliseGreeting({ protocolVersion, capabilities, serverInfo, instructions }: JsonObject): object {
  const { tools, logging } = isRecord(capabilities) ? capabilities : ({} as JsonObject);
  const { name, version } = isRecord(serverInfo) ? serverInfo : ({} as JsonObject);
  return {
    protocolVersion,
    capabilities: {
      tools: { listChanged: isRecord(tools) && tools.listChanged === true },
      ...(logging && { logging: {} }),
    },
    serverInfo: { name: String(name ?? ""), version: String(version ?? "") },
    ...(typeof instructions === "string" && { instructions }),
  };
}
