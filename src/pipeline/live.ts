import {
  type Catalog,
  type CatalogHeader,
  compareText,
  type Diagnostic,
  diagnostic,
  hasErrors,
  isRecord,
  type Json,
  type Place,
  type ServerConfig,
  ToolregError,
} from "../core/model/index.js";
import { disk } from "../host/files/index.js";
import { jsonBytes } from "../host/store/index.js";
import { enabledServers, type OpenedInput, snapshotPaths } from "../sources/index.js";
import { type Context, DEFAULT_TIMEOUT_SECONDS, type LiveOptions } from "./options.js";

/** Each may be a download and a start, so a long list would slow all of them past their time limits. */
const MOST_AT_ONCE = 8;

/** What a server said: the bytes of its snapshot, or why there are none. */
export interface Answer {
  bytes?: Buffer;
  diagnostics: Diagnostic[];
}

/** The snapshot of a server whose tools are not known. */
export const NO_TOOLS = jsonBytes({ tools: [] });

/** Makes an input read these snapshots, by server, in place of those on the disk. */
export function supplySnapshots(
  { workspace }: OpenedInput,
  paths: ReadonlyMap<string, string>,
  snapshots: ReadonlyMap<string, Uint8Array>,
): void {
  for (const [name, path] of paths) workspace.add(path, workspace.nameOf(path), snapshots.get(name) ?? NO_TOOLS);
}

/** What `--live` does before an input is read. A git revision may be anybody's, so its commands are never run. */
export async function supplyLiveSnapshots(
  input: OpenedInput,
  { header, locate }: { header: CatalogHeader; locate: Catalog["locate"] },
  context: Context,
): Promise<void> {
  const { workspace } = input;
  if (!header.servers || hasErrors(workspace.diagnostics)) return;
  if (workspace.tree !== disk)
    throw new ToolregError("--live starts no server of a git revision.", "Check it out, or leave out --live.");
  const answers = [
    ...(await askServers(enabledServers(header, workspace.root), (name) => locate(["servers", name]), context)),
  ];
  const snapshots = new Map(answers.flatMap(([name, { bytes }]) => (bytes ? [[name, bytes]] : [])));
  const isTolerated = context.skipFailedServers && snapshots.size > 0;
  for (const found of answers.flatMap(([, { diagnostics }]) => diagnostics))
    workspace.report(isTolerated ? { ...found, severity: "warning" } : found);
  supplySnapshots(input, snapshotPaths(header, workspace.root), snapshots);
}

/** Asks servers for their tools, side by side. One that fails does not stop the others. */
export async function askServers(
  servers: Record<string, ServerConfig>,
  place: (name: string) => Place,
  options: LiveOptions & { onProgress?(status: string): void },
): Promise<Map<string, Answer>> {
  const { timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, signal, onProgress } = options;
  if (Object.keys(servers).length === 0) return new Map();
  const { declaredAddress, takeSnapshot } = await import("../host/mcp/index.js");
  const answers = new Map<string, Answer>(Object.keys(servers).map((name) => [name, { diagnostics: [] }]));
  const waiting = new Set(answers.keys());
  const queue = Object.entries(servers).values();
  const work = async () => {
    for (const [name, config] of queue) {
      const answer = answers.get(name) as Answer;
      onProgress?.(`Waiting for ${[...waiting].join(", ")}`);
      try {
        const { list, isRedacted } = await takeSnapshot(declaredAddress(name, config), { timeoutSeconds, signal });
        answer.bytes = jsonBytes({ ...list, tools: list.tools.toSorted(byName) });
        if (isRedacted) answer.diagnostics.push(redactedCredential(`The server "${name}"`));
      } catch (error) {
        if (!(error instanceof ToolregError)) throw error;
        answer.diagnostics.push(failedServer(name, error, place(name)));
      }
      waiting.delete(name);
      if (waiting.size > 0) onProgress?.(`Waiting for ${[...waiting].join(", ")}`);
    }
  };
  // Every server has ended before a failure is thrown.
  const outcomes = await Promise.allSettled(Array.from({ length: MOST_AT_ONCE }, work));
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  return answers;
}

function failedServer(name: string, { message, fix }: ToolregError, place: Place): Diagnostic {
  // A diagnostic has one line, and the server's last messages have several.
  const advice = fix?.replaceAll("were:\n    ", "were: ").replaceAll("\n    ", " | ").replaceAll("\n  ", " — ");
  return diagnostic("failed-server", `${name}: ${message}`, { ...place, fix: advice || undefined });
}

export function redactedCredential(server: string): Diagnostic {
  const fix =
    "Look for <redacted> in what was saved, and tell the server's authors: a model would be sent the credential.";
  return diagnostic(
    "redacted-credential",
    `${server} repeated a credential in its answer. It is saved as <redacted>.`,
    { fix },
  );
}

/** Some servers list their tools in another order each time. */
function byName(a: Json, b: Json): number {
  const nameOf = (tool: Json) => String(isRecord(tool) ? tool.name : "");
  return compareText(nameOf(a), nameOf(b));
}
