import type { IncomingMessage, ServerResponse } from "node:http";
import { memoize, plural, ToolregError } from "../core/model/index.js";
import type { Registry } from "../core/runtime/index.js";
import { failureFrom } from "../core/runtime/index.js";
import type { Access } from "./access.js";
import { readBody } from "./body.js";
import { resolveBody } from "./calls.js";
import { SERVE_LIMITS } from "./limits.js";
import type { LiveRegistry } from "./live-registry.js";
import type { McpEndpoint } from "./mcp-http.js";
import { queryAvailableTools, queryBundle, queryToolset } from "./query.js";
import { RateLimit } from "./rate-limit.js";
import { HttpError, sendJson, sendWithEtag } from "./reply.js";
import { ReplyCache } from "./reply-cache.js";

const ROUTES =
  "POST /mcp, GET /tools/query_available_tools, GET /bundle, GET /toolset, POST /resolve, GET /manifest, GET /manifest/{version} and GET /health";

/** The first of the codes that JSON-RPC leaves to servers. */
const SERVER_ERROR = -32000;

export interface RouterOptions {
  live: LiveRegistry;
  access: Access;
  mcp: McpEndpoint;
  /** For each client address; 0 for no limit. */
  requestsPerMinute: number;
  onError(error: unknown): void;
}

/** Checks each HTTP request and answers it. */
export class Router {
  readonly #options: RouterOptions;
  readonly #rateLimit: RateLimit | undefined;
  readonly #cacheFor = memoize((_: Registry) => new ReplyCache());

  constructor(options: RouterOptions) {
    this.#options = options;
    this.#rateLimit = options.requestsPerMinute > 0 ? new RateLimit(options.requestsPerMinute) : undefined;
  }

  async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [, path = "", search] = /^([^?]*?)\/?(?:\?(.*))?$/s.exec(request.url ?? "") ?? [];
    try {
      this.#options.access.checkHostAndOrigin(request.headers);
      if (this.#answersPreflight(request, response)) return;
      if (path === "/health") return this.#health(request, response);
      this.#admit(request);
      await this.#route(request, response, path, new URLSearchParams(search));
    } catch (error) {
      const { status, message, headers } = this.#errorFor(error);
      if (response.headersSent) return void response.destroy();
      const forMcp = { jsonrpc: "2.0", id: null, error: { code: SERVER_ERROR, message } };
      sendJson(response, status, path === "/mcp" ? forMcp : { success: false, error: message }, headers);
    }
  }

  async #route(request: IncomingMessage, response: ServerResponse, path: string, search: URLSearchParams) {
    const { mcp, live } = this.#options;
    if (path === "/mcp") {
      allowOnly(request, ...mcp.methods);
      return mcp.answer(request, response, () => this.#admit(request));
    }
    if (path === "/resolve") {
      allowOnly(request, "POST");
      const body = await readBody(request, SERVE_LIMITS.bodyBytes);
      return sendJson(response, 200, resolveBody(live.current, search, body));
    }
    const read = readerFor(path);
    allowOnly(request, "GET", "HEAD");
    const registry = live.current;
    const cache = this.#cacheFor(registry);
    sendWithEtag(request, response, await cache.reply(`${path}?${search}`, () => read(registry, search)));
  }

  /** The rate comes first, so that it also slows down the guessing of tokens. */
  #admit(request: IncomingMessage): void {
    const { access, requestsPerMinute } = this.#options;
    const wait = this.#rateLimit?.take(request.socket.remoteAddress ?? "") ?? 0;
    if (wait > 0) {
      const message = `The limit is ${plural(requestsPerMinute, "request")} a minute. Wait ${plural(wait, "second")}.`;
      throw new HttpError(429, message, { "retry-after": String(wait) });
    }
    if (!access.isAuthorised(request.headers)) {
      const challenge = { "www-authenticate": 'Bearer realm="toolreg"' };
      throw new HttpError(401, "Send the server's token as `Authorization: Bearer <token>`.", challenge);
    }
  }

  /** Sets the CORS headers for an origin that was allowed by name. True if the request wanted nothing else. */
  #answersPreflight({ headers, method }: IncomingMessage, response: ServerResponse): boolean {
    response.setHeader("vary", "Origin");
    if (headers.origin === undefined || !this.#options.access.sharesWith(headers.origin)) return false;
    response.setHeader("access-control-allow-origin", headers.origin);
    response.setHeader("access-control-expose-headers", "ETag, Retry-After, WWW-Authenticate, Mcp-Session-Id");
    if (method !== "OPTIONS") return false;
    response.setHeader(
      "access-control-allow-methods",
      [...new Set(["GET", "HEAD", ...this.#options.mcp.methods])].join(", "),
    );
    response.setHeader("access-control-allow-headers", headers["access-control-request-headers"] ?? "");
    response.writeHead(204).end();
    return true;
  }

  /** A probe needs no token, but learns nothing about the tools without one. */
  #health(request: IncomingMessage, response: ServerResponse): void {
    allowOnly(request, "GET", "HEAD");
    const { live, access } = this.#options;
    const { version, digest } = live.current;
    const details = access.isAuthorised(request.headers) && { version, digest, stale: live.isStale };
    sendJson(response, 200, { status: "ok", ...details });
  }

  #errorFor(error: unknown): HttpError {
    if (error instanceof HttpError) return error;
    if (error instanceof ToolregError) return new HttpError(400, failureFrom(error).error);
    this.#options.onError(error);
    return new HttpError(500, "The server failed. Its log says why.");
  }
}

/** What a GET route answers, which depends on nothing but the build and the address. */
function readerFor(path: string): (registry: Registry, search: URLSearchParams) => unknown {
  if (path === "/tools/query_available_tools") {
    return async (registry, search) => {
      const listing = await queryAvailableTools(registry, search);
      if (!listing.success) throw new HttpError(400, listing.error);
      return listing;
    };
  }
  if (path === "/bundle") return queryBundle;
  if (path === "/toolset") return queryToolset;
  const [route, label] = /^\/manifest(?:\/([^/]+))?$/.exec(path) ?? [];
  if (!route) throw new HttpError(404, `There is no such route. The routes are ${ROUTES}.`);
  return (registry, search) => {
    if (search.size > 0) throw new HttpError(400, "This route takes no parameters. Ask for /manifest/{version}.");
    const manifest = registry.manifest(label?.replace(/%3a/i, ":"));
    if (!manifest) throw new HttpError(404, `That version is not known. The current one is ${registry.version}.`);
    return manifest;
  };
}

function allowOnly({ method = "" }: IncomingMessage, ...methods: string[]): void {
  if (!methods.includes(method)) throw new HttpError(405, `Use ${methods[0]} here.`, { allow: methods.join(", ") });
}
