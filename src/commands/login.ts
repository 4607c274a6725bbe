import { getOwn, type ServerConfig, ToolregError } from "../core/model/index.js";
import { declaredAddress, loginFile, openInBrowser, type RemoteAddress, signIn } from "../host/mcp/index.js";
import { Project } from "../pipeline/index.js";
import { type CatalogOptions, declaredServers } from "./declared-servers.js";

export const DEFAULT_LOGIN_SECONDS = 300;

export interface LoginOptions extends CatalogOptions {
  /** Given the address of the page on which the user logs in. */
  onUrl?: (url: string) => void;
  /** Whether to open that page. Default: true, unless there is an `onUrl`. */
  browser?: boolean;
}

/** Returns the file that holds the tokens. */
export async function login(server: string, options: LoginOptions): Promise<string> {
  const { onUrl, browser = onUrl === undefined, timeoutSeconds = DEFAULT_LOGIN_SECONDS, signal } = options;
  const address = await remoteServer(server, options);
  if (address.headers.has("authorization")) {
    throw new ToolregError(
      `"${server}" has an Authorization header, so a login would not be used.`,
      "Remove that header.",
    );
  }
  const show = (url: string) => {
    onUrl?.(url);
    if (browser) openInBrowser(url);
  };
  return signIn(address, { onUrl: show, timeoutSeconds, signal });
}

/** Returns whether there was a login. */
export async function logout(server: string, options: CatalogOptions): Promise<boolean> {
  const file = loginFile(await remoteServer(server, options));
  // A renewal that is under way would write the file again.
  return file.exclusively(async () => file.remove());
}

async function remoteServer(name: string, options: CatalogOptions): Promise<RemoteAddress> {
  const {
    errors: [error],
    servers,
  } = await declaredServers(new Project(options), options.from, [name]);
  if (error) throw new ToolregError(`${error.file}: ${error.message}`, error.fix);
  const address = declaredAddress(name, getOwn(servers, name) as ServerConfig);
  if ("url" in address) return address;
  throw new ToolregError(
    `"${name}" is a command, and only a server with a \`url\` has a login.`,
    "Give it a token under `env`.",
  );
}
