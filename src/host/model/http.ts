import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { text as readText } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

/** One request got no usable reply. Others may still succeed. */
export class RequestFailure extends Error {
  override readonly name = "RequestFailure";
}

export interface Response {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

export interface PostOptions {
  headers: Record<string, string>;
  /** For each attempt. */
  timeoutSeconds: number;
  signal?: AbortSignal;
}

const RETRIES = 3;
const FIRST_DELAY_MS = 500;
/** A server that asks for a longer wait has run out of quota, and the request fails instead. */
const LONGEST_DELAY_MS = 120_000;

/** Posts to one URL, and retries as the official SDKs do. A wait that the server asks for holds back every request. */
export class Endpoint {
  readonly url: URL;
  readonly #options: PostOptions;
  #resumeAt = 0;

  constructor(url: URL, options: PostOptions) {
    this.url = url;
    this.#options = options;
  }

  /** The last response, whatever its status. Throws if none came. */
  async post(body: string): Promise<Response> {
    const { signal } = this.#options;
    for (let attempt = 0; ; attempt++) {
      while (Date.now() < this.#resumeAt) await sleep(this.#resumeAt - Date.now(), undefined, { signal });
      const isLast = attempt === RETRIES;
      const response = await this.#send(body).catch((error: unknown) => {
        // After a time-out the model may still be at work, and a second request would be paid for too.
        if (isLast || signal?.aborted || error instanceof RequestFailure) throw error;
      });
      const asked = response && askedDelay(response.headers);
      if (response && (isLast || !isTransient(response) || (asked ?? 0) > LONGEST_DELAY_MS)) return response;
      if (asked !== undefined) this.#resumeAt = Math.max(this.#resumeAt, Date.now() + asked);
      else await sleep(FIRST_DELAY_MS * 2 ** attempt * (1 - Math.random() / 4), undefined, { signal });
    }
  }

  /** Not `fetch`, which gives up after five minutes whatever the time-out, and takes the key along on a redirect. */
  async #send(body: string): Promise<Response> {
    const { headers, timeoutSeconds, signal } = this.#options;
    const send = this.url.protocol === "https:" ? httpsRequest : httpRequest;
    const request = send(this.url, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      signal,
    });
    let isLate = false;
    const timer = setTimeout(
      () => {
        isLate = true;
        request.destroy();
      },
      Math.min(timeoutSeconds * 1000, 2 ** 31 - 1),
    );
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        request.on("response", resolve).on("error", reject).end(body);
      });
      return { status: response.statusCode ?? 0, headers: response.headers, text: await readText(response) };
    } catch (error) {
      throw isLate ? new RequestFailure(`No reply came within ${timeoutSeconds} s. --timeout allows more.`) : error;
    } finally {
      clearTimeout(timer);
    }
  }
}

function isTransient({ status, headers }: Response): boolean {
  if (status < 400 || headers["x-should-retry"] === "false") return false;
  return headers["x-should-retry"] === "true" || [408, 409, 429].includes(status) || status >= 500;
}

/** In milliseconds. `Retry-After` holds seconds or a date. */
function askedDelay(headers: IncomingHttpHeaders): number | undefined {
  const after = headers["retry-after"] ?? "";
  const delays = [
    Number.parseFloat(String(headers["retry-after-ms"])),
    Number.parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  return delays.find(Number.isFinite);
}
