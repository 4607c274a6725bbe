import { type Manifest, memoize, valueAt } from "../../core/model/index.js";
import { type CheckedCall, Registry, type ToolHandler } from "../../core/runtime/index.js";
import { targetNamed, wireName } from "../../core/targets/index.js";
import {
  type Conversation,
  type ModelClient,
  RequestFailure,
  type ToolCall,
  type Turn,
} from "../../host/model/index.js";
import { forEachConcurrently } from "../concurrently.js";
import type { Case, Outcome, Run, Setup } from "./case.js";
import { type MadeCall, mark } from "./marking.js";

/** Room to search, read a tool's page, and correct a call or two. */
export const MOST_TURNS = 6;

const registryOf = memoize((manifest: Manifest) => Registry.from(manifest));

function toolsetFor({ manifest, offer }: Case, setup: Setup, { target }: ModelClient, handlers?: ToolHandler) {
  return registryOf(manifest).toolset({ mode: setup.mode, level: setup.level, target, tools: offer, handlers });
}

function conversationOf(toolset: ReturnType<typeof toolsetFor>, turns: readonly Turn[]): Conversation {
  return { system: toolset.instructions, tools: toolset.tools, turns: [...turns] };
}

export function firstRequest(one: Case, setup: Setup, client: ModelClient): Conversation {
  return conversationOf(toolsetFor(one, setup, client), [{ role: "user", text: one.goal }]);
}

/** Sends one case under one setup, and marks the call that the model makes. No tool runs. */
export async function attempt(one: Case, setup: Setup, client: ModelClient): Promise<Outcome> {
  const accepted: CheckedCall[] = [];
  const toolset = toolsetFor(one, setup, client, (input, { tool_id }) => accepted.push({ tool_id, arguments: input }));
  const turns: Turn[] = [{ role: "user", text: one.goal }];
  let inputTokens: number | undefined = 0;
  let refused: MadeCall[] = [];
  for (let turn = 1; ; turn++) {
    const answer = await client.ask(conversationOf(toolset, turns)).catch((error: unknown) => {
      if (error instanceof RequestFailure) return error;
      throw error;
    });
    if (answer instanceof RequestFailure) return { verdict: "failed", reason: answer.message };
    inputTokens =
      inputTokens === undefined || answer.inputTokens === undefined ? undefined : inputTokens + answer.inputTokens;

    const results = await Promise.all(answer.calls.map((call) => toolset.dispatch(call)));
    const errors = answer.calls.flatMap((call, index): MadeCall[] => {
      const result = results[index];
      return result?.ok === false ? [{ tool: toolMeant(one, call, client), error: result.errors[0] }] : [];
    });
    // Where the model can look tools up, a refusal is part of the conversation, and only the last one counts.
    if (errors.length > 0 || accepted.length > 0) refused = errors;
    if (setup.mode === "all" || accepted.length > 0 || answer.calls.length === 0 || turn === MOST_TURNS) {
      const made = accepted.map(({ tool_id, arguments: sent }): MadeCall => ({ tool: tool_id, arguments: sent }));
      return { ...mark(one, [...made, ...refused], answer.truncated), inputTokens };
    }
    const texts = results.map((result) => JSON.stringify(result.ok ? result.result : { errors: result.errors }));
    turns.push(
      { role: "assistant", answer },
      { role: "tool", results: answer.calls.map(({ id }, index) => ({ id, text: texts[index] ?? "" })) },
    );
  }
}

/** The id of the tool that a refused call was for, directly or through `call_tool`; or else the name as it was sent. */
function toolMeant({ manifest }: Case, { name, arguments: sent }: ToolCall, { target }: ModelClient): string {
  const { names } = targetNamed(target);
  const direct = manifest.tools.find(({ tool_id }) => wireName(manifest, names, tool_id) === name);
  if (direct) return direct.tool_id;
  const inner = typeof sent === "string" ? /"name"\s*:\s*"([^"]*)"/.exec(sent)?.[1] : valueAt(sent, ["name"]);
  return /call_(?:read_only_)?tool$/.test(name) && typeof inner === "string" ? inner : name;
}

/** Every case under every setup, a few at a time. A case's setups go together, so a run that is cut short is paired. */
export async function attemptAll(
  cases: readonly Case[],
  setups: readonly Setup[],
  client: ModelClient,
  { concurrency, onProgress }: { concurrency: number; onProgress?: (status: string) => void },
): Promise<Run[]> {
  const runs = setups.map(({ mode, level }): Run => ({ mode, level, outcomes: [] }));
  const jobs = cases.flatMap((one, index) => runs.map((run) => ({ one, index, run })));
  let done = 0;
  await forEachConcurrently(jobs, concurrency, async ({ one, index, run }) => {
    onProgress?.(`Asking ${client.model}: ${done} of ${jobs.length} done`);
    run.outcomes[index] = await attempt(one, run, client);
    done++;
  });
  return runs;
}
