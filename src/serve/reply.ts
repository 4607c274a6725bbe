import { createHash } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { restoreNumbers } from "../core/model/index.js";

/** Ends a request with a status of 400 or more, and says why. */
export class HttpError extends Error {
  readonly status: number;
  readonly headers: Record<string, string>;

  constructor(status: number, message: string, headers: Record<string, string> = {}) {
    super(message);
    this.status = status;
    this.headers = headers;
  }
}

/** A JSON body, and a tag that is the same on every replica. */
export interface EtaggedBody {
  body: Buffer;
  etag: string;
}

export function withEtag(value: unknown): EtaggedBody {
  const body = Buffer.from(JSON.stringify(value));
  return { body, etag: `"${createHash("sha256").update(body).digest("base64url")}"` };
}

/** A cache may keep the reply, but must ask each time, since a new build can hide a tool even in an old version. */
export function sendWithEtag(request: IncomingMessage, response: ServerResponse, { body, etag }: EtaggedBody): void {
  const held = request.headers["if-none-match"]?.split(",").map((tag) => tag.trim().replace(/^W\//, ""));
  const headers = { etag, "cache-control": "private, no-cache" };
  if (held?.includes(etag) || held?.includes("*")) response.writeHead(304, headers).end();
  else send(response, 200, body, headers);
}

export function sendJson(response: ServerResponse, status: number, value: unknown, headers = {}): void {
  send(response, status, Buffer.from(restoreNumbers(JSON.stringify(value))), {
    "cache-control": "no-store",
    ...headers,
  });
}

function send(response: ServerResponse, status: number, body: Buffer, headers: Record<string, string>): void {
  const content = { "content-type": "application/json; charset=utf-8", "content-length": body.length };
  response.writeHead(status, { ...content, "x-content-type-options": "nosniff", ...headers }).end(body);
}
