import type { Client, RequestOptions, StandardSchemaV1 } from "@modelcontextprotocol/client";
import { formatNumber, isRecord, type Json, LIMITS, ToolregError } from "../../core/model/index.js";

/** The client's own check refuses a whole page for one odd tool. toolreg's names the tool and the keyword. */
const AS_SENT: StandardSchemaV1 = { "~standard": { version: 1, vendor: "toolreg", validate: (value) => ({ value }) } };

const REPORT_IT = "This is a fault of the server. No snapshot was taken, since it could lack tools.";

/** Every page of the server's tools. */
export async function listAllTools(client: Client, options: RequestOptions): Promise<Json[]> {
  const pages: Json[][] = [];
  const cursors = new Set<unknown>();
  let [count, size] = [0, 0];
  let params: { cursor: unknown } | undefined;
  do {
    const page = await client.request({ method: "tools/list", params }, AS_SENT, options);
    if (!isRecord(page) || !Array.isArray(page.tools)) {
      throw new ToolregError("The server's answer to tools/list has no list of tools.", REPORT_IT);
    }
    pages.push(page.tools);
    count += page.tools.length;
    size += JSON.stringify(page).length;
    if (count > LIMITS.tools || size > LIMITS.fileBytes) {
      const limits = `${formatNumber(LIMITS.tools)} tools or ${LIMITS.fileBytes / 2 ** 20} MiB`;
      throw new ToolregError(
        `The server's list goes past the limit of ${limits}.`,
        "Have the server offer fewer tools.",
      );
    }
    // Some servers end the list with an empty cursor, or with null.
    const cursor = page.nextCursor === "" ? undefined : (page.nextCursor ?? undefined);
    if (cursors.has(cursor))
      throw new ToolregError("The server's pages go round in a loop: it gave a cursor twice.", REPORT_IT);
    cursors.add(cursor);
    params = cursor === undefined ? undefined : { cursor };
  } while (params);
  return pages.flat();
}
