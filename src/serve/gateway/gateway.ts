import {
  type CallToolRequestParams,
  CLIENT_INFO_META_KEY,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { listPage, toolResult } from "../../adapters/mcp/index.js";
import {
  canonicalJson,
  type JsonObject,
  jsonEqual,
  type Level,
  listWords,
  protectNumbers,
  valueAt,
} from "../../core/model/index.js";
import type { HandlerContext, Toolset } from "../../core/runtime/index.js";
import { VERSION } from "../../host/version.js";
import { asText } from "../calls.js";
import { SERVE_LIMITS } from "../limits.js";
import type { LiveRegistry } from "../live-registry.js";
import type { McpService } from "../mcp-service.js";
import { Backends } from "./backends.js";
import { ClientCall, WaitingCalls } from "./client-call.js";
import { Listing } from "./listing.js";
import { LongResults } from "./long-results.js";

export interface GatewayOptions {
  expose: "list" | "search";
  level: Level;
  log(message: string): void;
}

/** What the gateway keeps about one client. All clients without a session share one. */
interface Client {
  listing: Listing;
  toolset: Toolset<"mcp">;
}

/** Serves the catalog's tools over MCP, and forwards their calls. */
export class Gateway implements McpService {
  readonly maxBodyBytes = SERVE_LIMITS.gatewayBodyBytes;
  readonly #live: LiveRegistry;
  readonly #options: GatewayOptions;
  readonly #backends: Backends;
  readonly #longResults = new LongResults();
  readonly #waiting = new WaitingCalls();
  readonly #listeners = new Set<() => void>();
  readonly #clients = new WeakMap<object, Client>();
  #listing: Listing;

  constructor(live: LiveRegistry, options: GatewayOptions) {
    this.#live = live;
    this.#options = options;
    this.#backends = new Backends(live.compilation, { log: options.log, onWithheld: () => this.#relist() });
    this.#listing = this.#newListing();
    this.#logUnrouted();
    live.onLoad = () => {
      this.#backends.update(live.compilation);
      this.#relist();
      this.#logUnrouted();
    };
  }

  parse(text: string): unknown {
    return JSON.parse(protectNumbers(text, ["arguments"]));
  }

  onListChanged(listener: () => void): void {
    this.#listeners.add(listener);
  }

  server({ era, isLasting }: Parameters<McpService["server"]>[0]): Server {
    const first = this.#listing;
    const server = new Server(
      { name: "toolreg", title: this.#live.current.name, version: VERSION },
      { capabilities: { tools: { listChanged: true }, logging: {} }, instructions: first.instructions },
    );
    server.setRequestHandler("tools/list", ({ params }) => listPage(this.#listing.toolsAfter(first), params));
    const answer = (params: CallToolRequestParams, context: ServerContext) => {
      // Without a session, a client's name is all that tells it from others.
      const owner = isLasting ? server : canonicalJson(valueAt(context.mcpReq.envelope, [CLIENT_INFO_META_KEY]));
      const call = new ClientCall(server, context, {
        isLasting,
        waiting: era === "modern" ? this.#waiting : undefined,
      });
      return call.answer(
        this.#call(params, call, owner).then((result) => server.projectCallToolResult(result, undefined)),
      );
    };
    if (era === "modern") {
      server.setRequestHandler(
        "tools/call",
        ({ params }, context) => this.#waiting.resume(context) ?? answer(params, context),
      );
    } else {
      // A registered handler's result is parsed again, which takes time and drops the fields that the SDK does not know.
      server.fallbackRequestHandler = async ({ method, params }, context) => {
        if (method !== "tools/call") throw new ProtocolError(ProtocolErrorCode.MethodNotFound, "Method not found");
        if (typeof params?.name !== "string")
          throw new ProtocolError(ProtocolErrorCode.InvalidParams, "A call needs a name.");
        return answer(params as CallToolRequestParams, context as ServerContext);
      };
    }
    if (isLasting) {
      const announce = () => void server.sendToolListChanged().catch(() => {});
      this.#listeners.add(announce);
      server.onclose = () => {
        this.#listeners.delete(announce);
        this.#longResults.forget(server);
      };
    }
    return server;
  }

  /** Resolves when every server that the gateway started has ended. */
  async close(): Promise<void> {
    this.#live.onLoad = undefined;
    await this.#backends.close();
  }

  async #call({ name, arguments: input }: CallToolRequestParams, call: ClientCall, owner: object | string) {
    const { listing, toolset } = this.#clientOf(typeof owner === "string" ? this : owner);
    if (name === listing.readResultName) return this.#longResults.read(owner, input);

    const sent = { name, arguments: asText(input) };
    const options = { signal: call.signal, context: call };
    let outcome = await toolset.dispatch(sent, options);
    // A withheld tool is no longer listed, but a model that has seen it is told why it cannot be used.
    if (!outcome.ok && outcome.errors[0]?.code === "unknown-tool" && listing.withWithheld) {
      const second = await listing.withWithheld.dispatch(sent, options);
      if (second.tool_id !== undefined) outcome = second;
    }
    if (call.protocolError) throw call.protocolError;
    const result = (outcome.ok && call.forwarded) || toolResult(outcome);
    const maxTokens = outcome.ok ? this.#backends.resultLimitOf(outcome.tool_id) : undefined;
    if (maxTokens === undefined || listing.readResultName === undefined) return result;
    return this.#longResults.shorten(owner, result, maxTokens, listing.readResultName);
  }

  /** Each client has a toolset of its own, so that an outcome is recorded under the goal that this client searched for. */
  #clientOf(key: object): Client {
    const known = this.#clients.get(key);
    if (known?.listing === this.#listing) return known;
    const client = { listing: this.#listing, toolset: this.#listing.newToolset() };
    this.#clients.set(key, client);
    return client;
  }

  #newListing(): Listing {
    const forward = async (input: JsonObject, { tool_id, signal, context }: HandlerContext) => {
      const call = context as ClientCall;
      const result = await this.#backends.forward(tool_id, input, signal, call);
      // Some servers send structured content alone.
      call.forwarded = Array.isArray(result.content) ? result : { ...result, content: [] };
      return result;
    };
    return new Listing(this.#live.current, this.#backends, { ...this.#options, forward });
  }

  #relist(): void {
    const before = this.#listing;
    this.#listing = this.#newListing();
    if (this.#listing.instructions === before.instructions && jsonEqual(this.#listing.tools, before.tools)) return;
    for (const listener of this.#listeners) listener();
  }

  #logUnrouted(): void {
    const { unrouted } = this.#listing;
    if (unrouted.length === 0) return;
    const reason = "they come neither from one of `servers` nor from an OpenAPI source with a `base_url`";
    this.#options.log(`These tools are not served, because ${reason}: ${listWords(unrouted, 10)}.`);
  }
}
