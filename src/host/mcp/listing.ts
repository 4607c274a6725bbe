import {
  type Client,
  METHOD_NOT_FOUND,
  ProtocolError,
  type RequestOptions,
  type StandardSchemaV1,
} from "@modelcontextprotocol/client";
import { canonicalJson, formatNumber, isRecord, type Json, LIMITS, ToolregError } from "../../core/model/index.js";
import { NO_REPLY } from "./replies.js";

/** The client's own check refuses a whole page for one odd tool. toolreg's names the tool and the keyword. */
export const AS_SENT: StandardSchemaV1 = {
  "~standard": { version: 1, vendor: "toolreg", validate: (value) => ({ value }) },
};

const REPORT_IT = "This is a fault of the server. No snapshot was taken, since it could lack tools.";

/**
 * Every page of the server's tools. A cursor is followed for as long as it brings new tools, even if it is empty or
 * was given before: some servers mean the end by that, and others keep the position themselves.
 */
export async function listAllTools(client: Client, options: RequestOptions): Promise<Json[]> {
  const tools = new Map<string, Json>();
  const followed = new Set<unknown>();
  let [cursor, size]: [Json | undefined, number] = [undefined, 0];
  for (;;) {
    followed.add(cursor);
    const page = await askForPage(client, cursor, options);
    const before = tools.size;
    // Pages may overlap.
    for (const tool of page.tools) tools.set(canonicalJson(tool), tool);
    size += JSON.stringify(page).length;
    if (tools.size > LIMITS.tools || size > LIMITS.fileBytes) {
      const limits = `${formatNumber(LIMITS.tools)} tools or ${LIMITS.fileBytes / 2 ** 20} MiB`;
      throw new ToolregError(
        `The server's list goes past the limit of ${limits}.`,
        "Have the server offer fewer tools.",
      );
    }
    const isStuck = tools.size === before && followed.has(page.nextCursor);
    const isEnd = cursor === "" || page.nextCursor === "" || (page.tools.length === 0 && page.nextCursor === cursor);
    if (page.nextCursor === undefined || (isStuck && isEnd)) return [...tools.values()];
    if (isStuck) throw new ToolregError("The server's pages go round in a loop: it gave a cursor twice.", REPORT_IT);
    cursor = page.nextCursor;
  }
}

async function askForPage(
  client: Client,
  cursor: Json | undefined,
  options: RequestOptions,
): Promise<{ tools: Json[]; nextCursor?: Json }> {
  const params = cursor === undefined ? undefined : { cursor };
  const page = await client.request({ method: "tools/list", params }, AS_SENT, options).catch((error) => {
    if (!(error instanceof ProtocolError)) throw error;
    // A server that ends its list with an empty cursor may refuse to be given it back.
    if (cursor === "" && error.code !== NO_REPLY) return { tools: [] };
    if (error.code !== METHOD_NOT_FOUND) throw error;
    throw new ToolregError("The server offers no tools.", "It may have only prompts or resources.");
  });
  if (isRecord(page) && Array.isArray(page.tools))
    return { tools: page.tools, nextCursor: (page.nextCursor ?? undefined) as Json | undefined };
  throw new ToolregError("The server's answer to tools/list has no list of tools.", REPORT_IT);
}
