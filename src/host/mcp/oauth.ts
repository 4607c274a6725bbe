import {
  auth,
  extractWWWAuthenticateParams,
  type OAuthClientMetadata,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type StoredOAuthClientInformation,
  type StoredOAuthTokens,
} from "@modelcontextprotocol/client";
import { ToolregError } from "../../core/model/index.js";
import type { Endpoint } from "../http/index.js";
import { PrivateFile } from "../store/index.js";
import type { Address } from "./address.js";

export type RemoteAddress = Address & Endpoint;

/** All that a login leaves behind. */
export interface Login {
  redirectUrl: string;
  client?: StoredOAuthClientInformation;
  tokens?: StoredOAuthTokens;
  discovery?: OAuthDiscoveryState;
}

export interface StoredLogin {
  token(): Promise<string | undefined>;
  /** `authorization` is the header of the request that `refusal` answers. */
  renew(refusal: Response, authorization: string | null | undefined): Promise<void>;
}

const REQUEST_MS = 30_000;

/** By the whole URL, so that a catalog which points a name elsewhere gets no token. */
export const loginFile = ({ url }: Endpoint) => new PrivateFile<Login>(url.href);

/** Without the server's own headers, which are not for its authorisation server. */
export const plainFetch = (url: string | URL, init?: RequestInit) =>
  fetch(url, { signal: AbortSignal.timeout(REQUEST_MS), ...init });

/** What the SDK's OAuth flow reads and writes. It works on `login` in memory, and its caller saves that. */
export function providerFor(
  login: Login,
  { secrets, oauth }: RemoteAddress,
  interactive?: { state: string; open(url: URL): void },
): OAuthClientProvider {
  const clientMetadata: OAuthClientMetadata = {
    client_name: "toolreg",
    redirect_uris: [login.redirectUrl],
    grant_types: ["authorization_code", "refresh_token"],
    response_types: ["code"],
    token_endpoint_auth_method: oauth?.client_secret ? "client_secret_basic" : "none",
  };
  let verifier = "";
  const set =
    <Key extends keyof Login>(key: Key) =>
    (value: Login[Key]) => {
      login[key] = value;
      hideTokens(login, secrets);
    };
  const mustLogIn = () => {
    throw new ToolregError("The login has expired.");
  };
  return {
    redirectUrl: login.redirectUrl,
    clientMetadata,
    sdkLogger: { debug() {}, warn() {} },
    state: () => interactive?.state ?? "",
    clientInformation() {
      const client = login.client ?? (oauth?.client_id ? { client_id: oauth.client_id } : undefined);
      // Outside a login, registering again would lead nowhere.
      if (!client) return interactive ? undefined : mustLogIn();
      return oauth?.client_secret ? { ...client, client_secret: oauth.client_secret } : client;
    },
    // A secret from the catalog's variables is never saved.
    saveClientInformation: (client) =>
      set("client")(oauth?.client_secret ? { ...client, client_secret: undefined } : client),
    tokens: () => login.tokens,
    saveTokens: set("tokens"),
    discoveryState: () => login.discovery,
    saveDiscoveryState: set("discovery"),
    codeVerifier: () => verifier,
    saveCodeVerifier(value) {
      verifier = value;
    },
    redirectToAuthorization: interactive?.open ?? mustLogIn,
  };
}

function hideTokens({ tokens, client }: Partial<Login>, secrets: Address["secrets"]): void {
  for (const value of [tokens?.access_token, tokens?.refresh_token, client?.client_secret])
    secrets.add("token", value ?? "");
}

/** Sends the token of an earlier `toolreg login`, and renews it when the server refuses it. Never opens a browser. */
export function storedLogin(address: RemoteAddress): StoredLogin | undefined {
  if (address.name === undefined || address.headers.has("authorization")) return undefined;
  const file = loginFile(address);
  let seen: string | undefined;
  let renewing: Promise<void> | undefined;

  const fix = `Run \`toolreg login ${address.name}\`, or give it a token under \`headers\`.`;

  /** Nothing if another request or process has renewed it meanwhile. A refresh token may work only once. */
  const refusedLogin = (authorization: string | null | undefined) => {
    const login = file.read();
    if (!login?.tokens) throw new ToolregError("The server asks for a login (HTTP 401).", fix);
    return authorization === `Bearer ${login.tokens.access_token}` ? login : undefined;
  };
  const renew = async (refusal: Response, login: Login | undefined) => {
    if (!login) return;
    const { resourceMetadataUrl } = extractWWWAuthenticateParams(refusal);
    await auth(providerFor(login, address), { serverUrl: address.url, resourceMetadataUrl, fetchFn: plainFetch }).catch(
      () => {
        throw new ToolregError("The login has expired, and could not be renewed.", fix);
      },
    );
    file.write(login);
  };
  return {
    // Read for each request, so that a running gateway follows `login` and `logout`.
    async token() {
      const login = file.read();
      if (login?.tokens?.access_token !== seen) hideTokens(login ?? {}, address.secrets);
      seen = login?.tokens?.access_token;
      return seen;
    },
    async renew(refusal, authorization) {
      if (!refusedLogin(authorization)) return;
      renewing ??= file
        .exclusively(() => renew(refusal, refusedLogin(authorization)))
        .finally(() => {
          renewing = undefined;
        });
      return renewing;
    },
  };
}
