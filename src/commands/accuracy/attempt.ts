import type { Level } from "../../core/model/index.js";
import { makeBundle, resolveCall, targetNamed, wireName } from "../../core/targets/index.js";
import { type Conversation, type ModelClient, RequestFailure, type ToolCall } from "../../host/model/index.js";
import type { Case, Outcome } from "./case.js";
import { type MadeCall, mark } from "./marking.js";

export function conversationFor({ goal, manifest, offered }: Case, level: Level, client: ModelClient): Conversation {
  const { bundle } = makeBundle(manifest, offered, { target: client.target, level });
  return { system: bundle.instructions, tools: bundle.tools, turns: [{ role: "user", text: goal }] };
}

/** Sends one case at one level, and marks the reply. */
export async function attempt(one: Case, level: Level, client: ModelClient): Promise<Outcome> {
  try {
    const { calls, truncated, inputTokens } = await client.ask(conversationFor(one, level, client));
    const made = calls.map((call) => resolve(one, call, client));
    return { ...mark(one, made, truncated), inputTokens };
  } catch (error) {
    if (error instanceof RequestFailure) return { verdict: "failed", reason: error.message };
    throw error;
  }
}

function resolve({ manifest, offered }: Case, call: ToolCall, { target }: ModelClient): MadeCall {
  const { names } = targetNamed(target);
  const meant = offered.find(({ tool_id }) => wireName(manifest, names, tool_id) === call.name);
  const resolved = resolveCall(manifest, offered, { target, name: call.name, arguments: call.arguments });
  return { tool: meant?.tool_id ?? call.name, resolved };
}
