import { type CallToolResult, ProtocolError } from "@modelcontextprotocol/server";
import { textResult } from "../../adapters/mcp/index.js";
import {
  getOwn,
  isRecord,
  type Json,
  type JsonObject,
  jsonEqual,
  type Manifest,
  type ServerConfig,
  type Tool,
  ToolregError,
} from "../../core/model/index.js";
import { callOperation } from "../../host/http/index.js";
import { Upstream, UpstreamError } from "../../host/mcp/index.js";
import type { Compilation } from "../../pipeline/index.js";
import type { ClientCall } from "./client-call.js";
import { type Drift, driftOf } from "./drift.js";

interface BackendsOptions {
  log(message: string): void;
  /** Called when a tool is withheld, or served again. */
  onWithheld(): void;
}

interface Connection {
  upstream: Upstream;
  config: ServerConfig;
  /** The list that was last compared with the catalog. */
  checked?: { tools: readonly Json[]; done: Promise<void> };
  /** Calls under way. */
  calls: number;
}

/** The servers and APIs behind the catalog's tools. */
export class Backends {
  readonly #options: BackendsOptions;
  readonly #connections = new Map<string, Connection>();
  /** Connections that the catalog no longer has, and whose last calls have not ended. */
  readonly #retired = new Set<Connection>();
  /** Why each withheld tool is withheld. */
  readonly #withheld = new Map<string, string>();
  #compilation: Compilation;
  #tools = new Map<string, Tool>();

  constructor(compilation: Compilation, options: BackendsOptions) {
    this.#options = options;
    this.#compilation = compilation;
    this.update(compilation);
  }

  get manifest(): Manifest {
    return this.#compilation.manifest as Manifest;
  }

  /** A server whose settings are the same keeps running. Every tool is compared anew on its server's next call. */
  update(compilation: Compilation): void {
    const before = this.#tools;
    this.#compilation = compilation;
    this.#tools = new Map(this.manifest.tools.map((tool) => [tool.tool_id, tool]));
    for (const id of this.#withheld.keys())
      if (before.get(id)?.digest !== this.#tools.get(id)?.digest) this.#withheld.delete(id);
    for (const [name, connection] of this.#connections) {
      connection.checked = undefined;
      if (jsonEqual(connection.config, getOwn(compilation.servers, name))) continue;
      this.#connections.delete(name);
      this.#retired.add(connection);
      void this.#closeIfRetired(connection);
    }
  }

  canCall(id: string): boolean {
    return this.#compilation.routes.has(id);
  }

  isWithheld(id: string): boolean {
    return this.#withheld.has(id);
  }

  resultLimitOf(id: string): number | undefined {
    const { routes, servers } = this.#compilation;
    const route = routes.get(id);
    return route && ("api" in route ? route.api : getOwn(servers, route.server))?.max_result_tokens;
  }

  async forward(id: string, input: JsonObject, signal: AbortSignal, call: ClientCall): Promise<CallToolResult> {
    const route = this.#compilation.routes.get(id);
    try {
      if (!route) throw new Error("The catalog no longer has this tool.");
      if ("api" in route) return await callOperation(this.#tools.get(id)?.binding ?? {}, input, route.api, { signal });
      return await this.#callServer(id, route, input, signal, call);
    } catch (error) {
      if (error instanceof UpstreamError) call.protocolError = new ProtocolError(error.code, error.message, error.data);
      // The model can pass the advice on to the person who can follow it.
      throw error instanceof ToolregError && error.fix ? new Error(`${error.message} ${error.fix}`) : error;
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#connections.values(), ...this.#retired].map(({ upstream }) => upstream.close()));
  }

  async #callServer(
    id: string,
    route: { server: string; name: string },
    input: JsonObject,
    signal: AbortSignal,
    call: ClientCall,
  ) {
    const connection = this.#connectionTo(route.server);
    connection.calls++;
    try {
      const tools = (await connection.upstream.tools()) as Json[];
      if (connection.checked?.tools !== tools)
        connection.checked = { tools, done: this.#compare(route.server, connection, tools) };
      await connection.checked.done;
      signal.throwIfAborted();
      const reason = this.#withheld.get(id);
      if (reason !== undefined) return textResult(withheldMessage(id, route.server, reason), true);
      return await connection.upstream.call(route.name, input, { ...call.hooks, signal });
    } finally {
      connection.calls--;
      void this.#closeIfRetired(connection);
    }
  }

  #connectionTo(name: string): Connection {
    const known = this.#connections.get(name);
    if (known) return known;
    const config = getOwn(this.#compilation.servers, name) as ServerConfig;
    const connection = { upstream: new Upstream(name, config, { log: this.#options.log }), config, calls: 0 };
    this.#connections.set(name, connection);
    return connection;
  }

  /** Withholds each of a server's tools that its live list no longer matches. */
  async #compare(server: string, { upstream }: Connection, tools: readonly Json[]): Promise<void> {
    const live = new Map((tools.filter(isRecord) as JsonObject[]).map((tool) => [tool.name, tool]));
    let hasChanged = false;
    for (const [id, route] of this.#compilation.routes) {
      const tool = this.#tools.get(id);
      if (!tool || "api" in route || route.server !== server) continue;
      const drift = await driftOf(tool, route.pinned, live.get(route.name)).catch(unreadable);
      if (drift !== undefined && !this.#withheld.has(id)) {
        this.#options.log(upstream.redact(`${withheldMessage(id, server, drift.reason)} ${drift.detail ?? ""}`.trim()));
      }
      hasChanged ||= (drift !== undefined) !== this.#withheld.has(id);
      if (drift === undefined) this.#withheld.delete(id);
      else this.#withheld.set(id, drift.reason);
    }
    if (hasChanged) this.#options.onWithheld();
  }

  async #closeIfRetired(connection: Connection): Promise<void> {
    if (connection.calls > 0 || !this.#retired.has(connection)) return;
    await connection.upstream.close();
    this.#retired.delete(connection);
  }
}

const unreadable = ({ message }: Error): Drift => ({ reason: "its new definition cannot be read", detail: message });

function withheldMessage(id: string, server: string, reason: string): string {
  return `${id} is withheld, because ${reason}. Review the change with \`toolreg sync ${server}\`.`;
}
