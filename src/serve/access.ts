import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import { ToolregError } from "../core/model/index.js";
import { HttpError } from "./reply.js";

export interface AccessOptions {
  /** The address to listen on. */
  host: string;
  /** When given, requests must carry it. An address other than loopback needs one. */
  token?: string;
  /** Further names under which clients reach the server. */
  allowedHosts?: readonly string[];
  /** Web origins whose pages may call the server. */
  allowedOrigins?: readonly string[];
}

/** Who may talk to the server. */
export class Access {
  readonly #tokenHash: Buffer | undefined;
  readonly #isLocal: boolean;
  readonly #hosts: ReadonlySet<string>;
  readonly #origins: ReadonlySet<string>;

  constructor({ host, token, allowedHosts = [], allowedOrigins = [] }: AccessOptions) {
    const [own = "", ...others] = [host, ...allowedHosts].map(checkedHostname);
    this.#isLocal = isLoopback(own);
    if (!this.#isLocal && !token) {
      const fix = "Set TOOLREG_TOKEN to a long random secret, or leave out --host.";
      throw new ToolregError(`${host} is not a loopback address, so the server needs a bearer token.`, fix);
    }
    if (token && !/^[!-~]+$/.test(token)) {
      throw new ToolregError("The token has a character that no header can carry.", "Use ASCII without spaces.");
    }
    this.#tokenHash = token ? hashOf(token) : undefined;
    this.#hosts = new Set([own, ...others]);
    this.#origins = new Set(allowedOrigins.map(checkedOrigin));
  }

  /** Keeps web pages out, including through DNS rebinding. */
  checkHostAndOrigin({ host = "", origin }: IncomingHttpHeaders): void {
    const name = hostnameOf(host) ?? "";
    // Rebinding needs a name, so a bare address is safe. Load balancers' probes send one.
    const isAddress = !this.#isLocal && isIP(name.replace(/^\[|\]$/g, "")) !== 0;
    if (!isLoopback(name) && !isAddress && !this.#hosts.has(name)) {
      throw new HttpError(403, "This Host is not allowed. The server's --allow-host flag adds one.");
    }
    if (origin !== undefined && !this.#origins.has(origin) && !isLoopback(urlOf(origin)?.hostname ?? "")) {
      throw new HttpError(403, "This Origin is not allowed. The server's --allow-origin flag adds one.");
    }
  }

  /** Whether a browser should let a page of this origin read replies. */
  sharesWith(origin: string): boolean {
    return this.#origins.has(origin);
  }

  isAuthorised({ authorization = "" }: IncomingHttpHeaders): boolean {
    const [, token = ""] = /^Bearer +(\S+)$/i.exec(authorization) ?? [];
    return this.#tokenHash === undefined || timingSafeEqual(hashOf(token), this.#tokenHash);
  }
}

/** Hashes have one length, which a comparison in constant time needs. */
function hashOf(token: string): Buffer {
  return createHash("sha256").update(token).digest();
}

function isLoopback(hostname: string): boolean {
  return hostname === "localhost" || hostname === "[::1]" || (isIP(hostname) === 4 && hostname.startsWith("127."));
}

function urlOf(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}

/** In the form that URLs use: lower case, no port, and brackets around an IPv6 address. */
function hostnameOf(host: string): string | undefined {
  return /[/\\@?#*]/.test(host) ? undefined : urlOf(`http://${isIP(host) === 6 ? `[${host}]` : host}`)?.hostname;
}

function checkedHostname(host: string): string {
  const name = hostnameOf(host);
  if (name) return name;
  throw new ToolregError(`"${host}" is not a host name.`, "Give a name or an address, such as tools.example.com.");
}

function checkedOrigin(origin: string): string {
  const url = urlOf(origin);
  if (url?.host && !origin.includes("*")) return `${url.protocol}//${url.host}`;
  throw new ToolregError(`"${origin}" is not an origin.`, "Give a scheme and a host, such as https://app.example.com.");
}
