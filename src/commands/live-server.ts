import { withoutUndefined } from "../core/model/index.js";
import type { McpServer } from "../host/mcp/index.js";
import { DEFAULT_TIMEOUT_SECONDS, type LiveOptions } from "../pipeline/index.js";

/** What a server that is named on the command line lists, as a tool list with its instructions as the preamble. */
export async function listOf(server: McpServer, cwd: string, options: LiveOptions) {
  const { signal, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = options;
  const { givenAddress, takeSnapshot } = await import("../host/mcp/index.js");
  const { list, isRedacted } = await takeSnapshot(givenAddress(server, cwd), { timeoutSeconds, signal });
  return { list: withoutUndefined({ name: list.name, preamble: list.instructions, tools: list.tools }), isRedacted };
}
