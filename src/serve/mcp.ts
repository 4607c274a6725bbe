import { ProtocolError, ProtocolErrorCode, Server, type Tool } from "@modelcontextprotocol/server";
import { listPage, textResult } from "../adapters/mcp/index.js";
import { approximateTokens, listWords, memoize } from "../core/model/index.js";
import type { Registry } from "../core/runtime/index.js";
import { VERSION } from "../host/version.js";
import { SERVE_LIMITS } from "./limits.js";
import type { McpService } from "./mcp-service.js";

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

/** Serves the four tools. Each call is answered by the registry that is current at that moment. */
export function helpService(current: () => Registry): McpService {
  return { server: () => helpServer(current), parse: JSON.parse, maxBodyBytes: SERVE_LIMITS.bodyBytes };
}

function helpServer(current: () => Registry): Server {
  const { instructions, tools } = listingOf(current());
  const server = new Server(
    { name: "toolreg", title: current().name, version: VERSION },
    { capabilities: { tools: {} }, instructions, cacheHints: { "tools/list": { ttlMs: LIST_TTL_MS } } },
  );
  server.setRequestHandler("tools/list", ({ params }) => listPage(tools, params));
  server.setRequestHandler("tools/call", async ({ params }) => {
    const reply = await current().handle({ name: params.name, arguments: params.arguments });
    if (!reply) {
      const names = listWords(tools.map(({ name }) => name));
      const message = `This server only describes tools; it runs none without --gateway. Its own are ${names}.`;
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
    }
    return textResult(JSON.stringify(reply), !reply.success);
  });
  return server;
}
