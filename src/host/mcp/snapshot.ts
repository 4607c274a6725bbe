import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import {
  Client,
  METHOD_NOT_FOUND,
  ProtocolError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { type JsonObject, jsonEqual, plural, ToolregError, withoutUndefined } from "../../core/model/index.js";
import { CommandTransport } from "./command-transport.js";
import { explainFailure, httpStatusOf, networkCauseOf } from "./failure.js";
import { listAllTools } from "./listing.js";
import { Secrets } from "./secrets.js";
import { endpointOf, type McpServer } from "./server.js";

export interface SnapshotOptions {
  cwd: string;
  /** For the whole snapshot, the server's start included. */
  timeoutSeconds: number;
  signal?: AbortSignal;
}

export interface Snapshot {
  /** A tool list: `tools` as the server sent them, its `name`, and its instructions as `preamble`. */
  list: JsonObject;
  /** Whether the server repeated a credential, which was taken out. */
  isRedacted: boolean;
}

/** One way to talk to a server. `legacy` is the `initialize` handshake; `auto` first tries the revisions without it. */
interface Approach {
  mode: "legacy" | "auto";
  open(): Transport;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const FAREWELL_MS = 1000;

/** Asks a live server for its tools. However it ends, no process that it started is left running. */
export async function takeSnapshot(
  server: McpServer,
  { cwd, timeoutSeconds, signal }: SnapshotOptions,
): Promise<Snapshot> {
  const secrets = new Secrets(server, process.env);
  const timeout = Math.min(Math.ceil(timeoutSeconds * 1000), LONGEST_TIMER_MS);
  const deadline = AbortSignal.timeout(timeout);
  const stop = AbortSignal.any(signal ? [signal, deadline] : [deadline]);
  let failure: ToolregError | undefined;
  for (const { mode, open } of approachesTo(server, cwd)) {
    signal?.throwIfAborted();
    const transport = open();
    const command = transport instanceof CommandTransport ? transport : undefined;
    const client = new Client({ name: "toolreg", version: "1" }, { versionNegotiation: { mode } });
    try {
      stop.throwIfAborted();
      const stopped = once(stop, "abort").then(() => Promise.reject(stop.reason));
      const sent = await Promise.race([ask(client, transport, timeout), stopped]);
      const list = secrets.removeFrom(sent) as JsonObject;
      return { list, isRedacted: !jsonEqual(list, sent) };
    } catch (error) {
      signal?.throwIfAborted();
      if (deadline.aborted) throw explainFailure(tooSlow(timeoutSeconds), secrets, command);
      const explained = explainFailure(error, secrets, command);
      const isConnected = client.getServerCapabilities() !== undefined;
      if (isConnected || !mayBeOtherRevision(error, command)) throw explained;
      failure ??= explained;
    } finally {
      await hangUp(transport);
    }
  }
  throw failure;
}

function approachesTo(server: McpServer, cwd: string): Approach[] {
  if ("command" in server) {
    const open = () => new CommandTransport(server.command, cwd);
    // The handshake goes first: older servers may exit or fall silent at any other opening, and starting one is slow.
    return [
      { mode: "legacy", open },
      { mode: "auto", open },
    ];
  }
  const { url, headers } = endpointOf(server.url, server.headers);
  const options = { requestInit: { headers: Object.fromEntries(headers) } };
  const open = () => new StreamableHTTPClientTransport(url, options);
  return [
    { mode: "auto", open },
    { mode: "legacy", open },
    { mode: "legacy", open: () => new SSEClientTransport(url, options) },
  ];
}

function mayBeOtherRevision(error: unknown, command: CommandTransport | undefined): boolean {
  if (command) return error instanceof ProtocolError;
  const status = httpStatusOf(error);
  return status !== 401 && status !== 403 && networkCauseOf(error) === undefined;
}

async function ask(client: Client, transport: Transport, timeout: number): Promise<JsonObject> {
  await client.connect(transport, { timeout });
  const tools = await listAllTools(client, { timeout }).catch((error) => {
    const hasNone = error instanceof ProtocolError && error.code === METHOD_NOT_FOUND;
    throw hasNone ? new ToolregError("The server offers no tools.", "It may have only prompts or resources.") : error;
  });
  const about = { name: client.getServerVersion()?.name || undefined, preamble: client.getInstructions() || undefined };
  return { ...(withoutUndefined(about) as JsonObject), tools };
}

async function hangUp(transport: Transport): Promise<void> {
  if (transport instanceof StreamableHTTPClientTransport) {
    // Ending the session is a courtesy, which the server may refuse or ignore.
    await Promise.race([transport.terminateSession().catch(() => {}), sleep(FAREWELL_MS, undefined, { ref: false })]);
  }
  await transport.close();
}

function tooSlow(seconds: number): ToolregError {
  const message = `The server did not list its tools within ${seconds % 1 ? `${seconds} seconds` : plural(seconds, "second")}.`;
  return new ToolregError(message, "If it is only slow, as on a first download, raise --timeout.");
}
