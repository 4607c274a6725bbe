import { isUtf8 } from "node:buffer";
import type { CallToolResult } from "@modelcontextprotocol/client";
import {
  type ApiConfig,
  type Binding,
  type JsonObject,
  LIMITS,
  mapValues,
  ToolregError,
} from "../../core/model/index.js";
import { callTimeout, DEFAULT_CALL_SECONDS, withDeadline } from "../deadline.js";
import { Expander, Secrets } from "../secrets/index.js";
import { endpointOf } from "./endpoint.js";
import { networkCauseOf } from "./network.js";
import { type HttpRequest, requestFor } from "./request.js";

const MOST_REDIRECTS = 5;
const TEXT_TYPE = /^text\/|json|xml|yaml|javascript|urlencoded/;

/** Calls an OpenAPI tool through its binding. An HTTP error is a result with `isError`. No credential is in either. */
export async function callOperation(
  binding: Binding,
  args: JsonObject,
  api: ApiConfig,
  { signal }: { signal?: AbortSignal } = {},
): Promise<CallToolResult> {
  const [secrets, expander] = [new Secrets(), new Expander(process.env)];
  const expand = (text: string) => expander.expand(text);
  const base = endpointOf(expand(api.base_url), mapValues(api.headers ?? {}, expand), secrets);
  for (const variable of expander.used) secrets.add(...variable);
  const request = requestFor(binding, args, base);
  const seconds = api.timeout ?? DEFAULT_CALL_SECONDS;
  return withDeadline(
    seconds,
    () => callTimeout(seconds),
    signal,
    async (stop) => {
      try {
        return secrets.removeFrom(await resultOf(await send(request, stop)));
      } catch (error) {
        stop.throwIfAborted();
        if (error instanceof ToolregError) throw error;
        throw new ToolregError(
          `The request failed (${secrets.hide(networkCauseOf(error) ?? (error as Error).message)}).`,
        );
      }
    },
  );
}

/** Follows redirects. Once one leaves the API's origin, no header goes along, and no body. */
async function send(first: HttpRequest, signal: AbortSignal): Promise<Response> {
  let { url, ...init } = first;
  for (let redirects = 0; ; redirects++) {
    const response = await fetch(url, { ...init, signal, redirect: "manual" });
    const location = [301, 302, 303, 307, 308].includes(response.status) && response.headers.get("location");
    if (!location) return response;
    await response.body?.cancel();
    if (redirects === MOST_REDIRECTS) throw new ToolregError("The API redirects too often.");
    const next = new URL(location, url);
    const isRead = ["GET", "HEAD"].includes(init.method);
    if (response.status === 303 || (response.status < 303 && init.method === "POST")) {
      init.headers.delete("content-type");
      init = { method: "GET", headers: init.headers };
    } else if (next.origin !== url.origin && !isRead) {
      throw new ToolregError(`The API redirects this ${init.method} to another site, so it was not sent on.`);
    }
    if (next.origin !== url.origin) init.headers = new Headers();
    url = next;
  }
}

async function resultOf(response: Response): Promise<CallToolResult> {
  const bytes = await bytesOf(response);
  const contentType = response.headers.get("content-type")?.toLowerCase() ?? "";
  const mimeType = contentType.split(";")[0]?.trim() || "application/octet-stream";
  const status = `HTTP ${response.status} ${response.statusText}`.trim();
  const isText =
    TEXT_TYPE.test(mimeType) || bytes.length === 0 || !response.ok || (contentType === "" && isUtf8(bytes));
  if (isText) {
    // JSON is passed on as text, so that no digit changes.
    const text = decode(bytes, /charset="?([\w-]+)/.exec(contentType)?.[1]);
    if (response.ok) return { content: [{ type: "text", text: text || status }] };
    return { content: [{ type: "text", text: `${status}\n${text}`.trim() }], isError: true };
  }
  const data = bytes.toString("base64");
  const type = (["image", "audio"] as const).find((kind) => mimeType.startsWith(`${kind}/`));
  return {
    content: [
      type
        ? { type, data, mimeType }
        : { type: "resource", resource: { uri: "toolreg:response", mimeType, blob: data } },
    ],
  };
}

async function bytesOf({ body }: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > LIMITS.fileBytes)
      throw new ToolregError(`The API's answer is larger than ${LIMITS.fileBytes / 2 ** 20} MiB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function decode(bytes: Buffer, charset = "utf-8"): string {
  try {
    return new TextDecoder(charset).decode(bytes);
  } catch {
    return bytes.toString();
  }
}
