import { type Json, jsonEqual, plural, ToolregError, withoutUndefined } from "../../core/model/index.js";
import { untilAborted, withDeadline } from "../deadline.js";
import type { Address } from "./address.js";
import { Connection, NO_SDK_TIMEOUT } from "./connection.js";
import { listAllTools } from "./listing.js";

export interface SnapshotOptions {
  /** For the whole snapshot, the server's start included. */
  timeoutSeconds: number;
  signal?: AbortSignal;
}

export interface Snapshot {
  /** `tools` are as the server sent them. */
  list: { name?: string; instructions?: string; tools: Json[] };
  /** Whether the server repeated a credential, which was taken out. */
  isRedacted: boolean;
}

/** Asks a live server for its tools. However it ends, no process that it started is left running. */
export async function takeSnapshot(address: Address, { timeoutSeconds, signal }: SnapshotOptions): Promise<Snapshot> {
  const asking = withDeadline(
    timeoutSeconds,
    () => tooSlow(timeoutSeconds),
    signal,
    (stop) => ask(address, stop),
  );
  const sent = await asking.finally(() => signal?.throwIfAborted());
  const list = address.secrets.removeFrom(sent);
  return { list, isRedacted: !jsonEqual(list, sent) };
}

async function ask(address: Address, signal: AbortSignal): Promise<Snapshot["list"]> {
  const connection = await Connection.open(address, { signal });
  const { client } = connection;
  try {
    const about = {
      name: client.getServerVersion()?.name || undefined,
      instructions: client.getInstructions() || undefined,
    };
    return { ...withoutUndefined(about), tools: await untilAborted(listAllTools(client, NO_SDK_TIMEOUT), signal) };
  } catch (error) {
    throw connection.explain(error);
  } finally {
    await connection.close();
  }
}

function tooSlow(seconds: number): ToolregError {
  const message = `The server did not list its tools within ${seconds % 1 ? `${seconds} seconds` : plural(seconds, "second")}.`;
  return new ToolregError(message, "If it is only slow, as on a first download, raise --timeout.");
}
