import { type Implementation, Server, type Tool } from "@modelcontextprotocol/server";
import { ToolregError } from "../../core/model/index.js";
import type { Toolset } from "../../core/runtime/index.js";
import { listPage, toolResult } from "./results.js";

export { listPage, textResult, toolResult } from "./results.js";

/**
 * An official MCP server for one connection. A handler gets the SDK's request context as `context`, and may return
 * an MCP result, a string or any JSON value.
 */
export function mcpServer(toolset: Toolset<"mcp">, info: Implementation): Server {
  if (toolset.target !== "mcp") throw new ToolregError('mcpServer takes a toolset whose target is "mcp".');
  const listChanged = toolset.mode === "on-demand";
  const server = new Server(info, { capabilities: { tools: { listChanged } }, instructions: toolset.instructions });
  server.setRequestHandler("tools/list", ({ params }) => listPage(toolset.tools as Tool[], params));
  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const listed = listChanged ? toolset.toolNames.length : 0;
    const outcome = await toolset.dispatch(params, { signal: context.mcpReq.signal, context });
    if (listChanged && toolset.toolNames.length !== listed) await server.sendToolListChanged();
    const { outputSchema } = (toolset.tools as Tool[]).find(({ name }) => name === params.name) ?? {};
    return server.projectCallToolResult(toolResult(outcome, outputSchema !== undefined), outputSchema);
  });
  return server;
}
