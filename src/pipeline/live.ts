import {
  compareText,
  type Diagnostic,
  diagnostic,
  isRecord,
  type Json,
  type Place,
  type ServerConfig,
  ToolregError,
} from "../core/model/index.js";
import { jsonBytes } from "../host/store/index.js";
import { DEFAULT_TIMEOUT_SECONDS, type LiveOptions } from "./options.js";

/** Each may be a download and a start, so a long list would slow all of them past their time limits. */
const MOST_AT_ONCE = 8;

/** What a server said: the bytes of its snapshot, or why there are none. */
export interface Answer {
  bytes?: Buffer;
  diagnostics: Diagnostic[];
}

/** Asks servers for their tools, side by side. One that fails does not stop the others. */
export async function askServers(
  servers: Record<string, ServerConfig>,
  place: (name: string) => Place,
  options: LiveOptions & { onProgress?(status: string): void },
): Promise<Map<string, Answer>> {
  const { timeoutSeconds = DEFAULT_TIMEOUT_SECONDS, signal, onProgress } = options;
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
