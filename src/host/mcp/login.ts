import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { auth, extractWWWAuthenticateParams } from "@modelcontextprotocol/client";
import { oneLine, ToolregError } from "../../core/model/index.js";
import { untilAborted, withDeadline } from "../deadline.js";
import { networkCauseOf } from "../http/index.js";
import { type Login, loginFile, plainFetch, providerFor, type RemoteAddress } from "./oauth.js";

export interface SignInOptions {
  /** Given the page that the user has to visit. */
  onUrl(url: string): void;
  timeoutSeconds: number;
  signal?: AbortSignal;
}

/** The authorisation code flow with PKCE. Returns the file that holds the tokens. An earlier login stays if it fails. */
export async function signIn(
  address: RemoteAddress,
  { onUrl, timeoutSeconds, signal }: SignInOptions,
): Promise<string> {
  const listener = createServer();
  const tooSlow = () =>
    new ToolregError(`Nobody logged in within ${timeoutSeconds} seconds.`, "Try again, or raise --timeout.");
  try {
    await once(listener.listen(address.oauth?.callback_port ?? 0, "127.0.0.1"), "listening");
    const login: Login = { redirectUrl: `http://127.0.0.1:${(listener.address() as AddressInfo).port}/callback` };
    await withDeadline(timeoutSeconds, tooSlow, signal, (stop) =>
      untilAborted(authorise(address, login, listener, onUrl), stop),
    );
    const file = loginFile(address);
    await file.exclusively(async () => file.write(login));
    return file.path;
  } catch (error) {
    signal?.throwIfAborted();
    throw error instanceof ToolregError ? error : explain(error as Error, address);
  } finally {
    listener.close().closeAllConnections();
  }
}

async function authorise(
  address: RemoteAddress,
  login: Login,
  listener: Server,
  onUrl: (url: string) => void,
): Promise<void> {
  const state = randomUUID();
  const callback = callbackTo(listener, state);
  const open = (url: URL) => {
    // The address comes from the server, and goes to whatever the system opens it with.
    if (!/^https?:$/.test(url.protocol)) throw new ToolregError("The server's login page is not an HTTP URL.");
    onUrl(url.href);
  };
  const provider = providerFor(login, address, { state, open });
  const { resourceMetadataUrl, scope } = await challengeOf(address);
  const options = {
    serverUrl: address.url,
    resourceMetadataUrl,
    scope: address.oauth?.scope ?? scope,
    fetchFn: plainFetch,
  };
  await auth(provider, options);
  const answer = await callback;
  const authorizationCode = answer.get("code");
  if (!authorizationCode)
    throw new ToolregError(
      `The login was refused: ${oneLine(answer.get("error") ?? "no reason given").slice(0, 100)}.`,
    );
  address.secrets.suspect(authorizationCode);
  await auth(provider, { ...options, authorizationCode, iss: answer.get("iss") ?? undefined });
}

/** A request without a token is answered with where to log in, and for which scopes. */
async function challengeOf({ url, headers }: RemoteAddress) {
  const response = await plainFetch(url, {
    method: "POST",
    redirect: "manual",
    headers: {
      ...Object.fromEntries(headers),
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 0, method: "ping" }),
  });
  await response.body?.cancel();
  return extractWWWAuthenticateParams(response);
}

/** The query that the browser comes back with. Any page can send one here, but only this login's has its `state`. */
function callbackTo(listener: Server, state: string): Promise<URLSearchParams> {
  return new Promise((resolve) => {
    listener.on("request", ({ url = "" }, response) => {
      const query = new URLSearchParams(url.replace(/^[^?]*/, ""));
      const isOurs = query.get("state") === state;
      response.writeHead(isOurs ? 200 : 400, { "content-type": "text/plain" });
      response.end(
        isOurs ? "You can close this page and go back to toolreg." : "This is not the login that toolreg waits for.",
      );
      if (isOurs) response.once("close", () => resolve(query));
    });
  });
}

function explain(error: Error, { secrets }: RemoteAddress): ToolregError {
  const cause = networkCauseOf(error);
  if (cause) return new ToolregError(`The server cannot be reached (${secrets.hide(cause)}).`, "Check its `url`.");
  const fix = /registration/i.test(error.message)
    ? "Register a client with its provider and name it under `oauth`, or give the server a token under `headers`."
    : undefined;
  return new ToolregError(`The login failed: ${secrets.hide(oneLine(error.message)).slice(0, 300)}`, fix);
}

/** With the program that BROWSER names, or the system's. A failure does no harm, since the address is shown too. */
export function openInBrowser(url: string): void {
  const system = { darwin: ["open"], win32: ["rundll32", "url.dll,FileProtocolHandler"] }[process.platform as string];
  const [command = "xdg-open", ...args] = process.env.BROWSER ? [process.env.BROWSER] : (system ?? []);
  spawn(command, [...args, url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}
