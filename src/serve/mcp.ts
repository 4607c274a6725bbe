import { ProtocolError, ProtocolErrorCode, Server, type Tool } from "@modelcontextprotocol/server";
import { approximateTokens, listWords, memoize } from "../core/model/index.js";
import type { Registry } from "../core/runtime/index.js";

const LIST_TTL_MS = 60 * 60 * 1000;

/** Clients put the instructions into every request, so a large catalog's index is cut short. */
const INSTRUCTION_TOKENS = 1000;

/** Over HTTP each request gets a server of its own, so what they share is computed once for each build. */
const listingOf = memoize((registry: Registry) => ({
  instructions: instructionsOf(registry),
  tools: registry.helpTools({ target: "mcp" }) as Tool[],
}));

function instructionsOf(registry: Registry): string {
  // The preamble and conventions are never cut, so the index gets its room on top of them.
  const frame = approximateTokens(registry.prompt({ mode: "condensed", tools: [] }));
  return registry.prompt({ mode: "condensed", maxTokens: frame + INSTRUCTION_TOKENS, count: approximateTokens });
}

/** An MCP server with the four tools. Each call is answered by the registry that is current at that moment. */
export function mcpServer(current: () => Registry, version: string): Server {
  const { instructions, tools } = listingOf(current());
  const server = new Server(
    { name: "toolreg", title: current().name, version },
    { capabilities: { tools: {} }, instructions, cacheHints: { "tools/list": { ttlMs: LIST_TTL_MS } } },
  );
  server.setRequestHandler("tools/list", ({ params }) => {
    if (params?.cursor === undefined) return { tools };
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, "The list has one page, so no cursor is valid.");
  });
  server.setRequestHandler("tools/call", async ({ params }) => {
    const reply = await current().handle({ name: params.name, arguments: params.arguments });
    if (!reply) {
      const names = listWords(tools.map(({ name }) => name));
      const message = `This server only describes tools; it runs none. Its own are ${names}.`;
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
    }
    // Text alone: some clients would give a model both that and a structured copy.
    return { content: [{ type: "text", text: JSON.stringify(reply) }], isError: !reply.success };
  });
  return server;
}
