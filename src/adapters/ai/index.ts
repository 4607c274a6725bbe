import { jsonSchema, type ToolSet, tool } from "ai";
import type { Toolset } from "../../core/runtime/index.js";

export interface AiSdkOptions {
  system: string;
  tools: ToolSet;
  /** Offers the tools that are loaded at each step. */
  prepareStep(): { activeTools: string[] };
}

/**
 * Options to spread into `generateText` or `streamText`. Your own system text goes in `system`, since a later key
 * would replace the toolset's instructions. `context` is passed to each handler.
 */
export function aiSdkOptions(
  toolset: Toolset<string>,
  { system, context }: { system?: string; context?: unknown } = {},
): AiSdkOptions {
  const tools = toolset.definitions().map(({ name, description, inputSchema, strict }) => {
    const definition = tool({
      description,
      // It has no validator, because the toolset checks each call against the tool's full schema.
      inputSchema: jsonSchema(inputSchema),
      strict: strict || undefined,
      async execute(input, { abortSignal }) {
        const outcome = await toolset.dispatch({ name, arguments: input }, { signal: abortSignal, context });
        if (outcome.ok) return outcome.result;
        // The SDK sends this to the model as the tool's error, and goes on.
        throw new Error(outcome.errors.map(({ message }) => message).join("\n"), { cause: outcome });
      },
    });
    return [name, definition];
  });
  return {
    system: [system, toolset.instructions].filter(Boolean).join("\n\n"),
    tools: Object.fromEntries(tools),
    prepareStep: () => ({ activeTools: toolset.toolNames }),
  };
}
