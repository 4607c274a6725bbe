import { unescape as unescapeUrl } from "node:querystring";
import { ToolregError } from "../../core/model/index.js";
import type { Secrets } from "../secrets/index.js";

export interface Endpoint {
  url: URL;
  headers: Headers;
}

/** No message here repeats what it was given, which may hold a credential. `secrets` is told of those. */
export function endpointOf(address: string, given: Record<string, string> | undefined, secrets: Secrets): Endpoint {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new ToolregError(
      "The server's address is not an HTTP URL.",
      "Write it in full, as in https://example.com/mcp.",
    );
  }
  const headers = new Headers();
  // `fetch` refuses a URL with a password, and quotes it in doing so.
  if (url.username || url.password) headers.set("authorization", `Basic ${basicCredentials(url)}`);
  [url.username, url.password] = ["", ""];
  for (const [name, value] of Object.entries(given ?? {})) {
    try {
      // An optional variable that is not set leaves its header out.
      if (value !== "") headers.set(name, value);
    } catch {
      throw new ToolregError(
        "A header has a character that HTTP does not allow.",
        "Look for a line break, or a space in its name.",
      );
    }
  }
  secrets.add("", address);
  for (const [name, value] of [...url.searchParams, ...headers]) {
    secrets.add(name, value);
    secrets.suspect(value);
  }
  return { url, headers };
}

function basicCredentials({ username, password }: URL): string {
  return Buffer.from(`${unescapeUrl(username)}:${unescapeUrl(password)}`).toString("base64");
}
