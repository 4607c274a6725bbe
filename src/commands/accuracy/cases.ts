import {
  type Diagnostic,
  diagnostic,
  didYouMean,
  isRecord,
  type JsonObject,
  type Manifest,
  nameWords,
  type Place,
  type Tool,
} from "../../core/model/index.js";
import { type LabelledGoal, readGoals } from "../goals.js";
import type { Case } from "./case.js";

export interface Cases {
  cases: Case[];
  diagnostics: Diagnostic[];
}

/** `tools` are those that the profile and the filter leave. A case that cannot be right is an error: it would cost money. */
export async function readCases(
  input: string,
  cwd: string,
  manifest: Manifest,
  tools: readonly Tool[],
  offer?: string[],
): Promise<Cases> {
  const { goals, diagnostics } = await readGoals(input, cwd);
  const byId = new Map(tools.map((tool) => [tool.tool_id, tool]));
  for (const { file, line } of goals.filter(({ tools: wanted }) => wanted.length === 0))
    diagnostics.push(diagnostic("unlabelled-goal", "This goal names no tool, so no model is asked.", { file, line }));
  const served = goals.filter(({ tools: wanted }) => wanted.length > 0);
  const cases = served.map((labelled): Case => {
    const { goal, tools: wanted, file, line, fields } = labelled;
    diagnostics.push(...problemsOf(labelled, byId));
    const expected = (fields.arguments ?? undefined) as JsonObject | undefined;
    return {
      goal,
      tools: wanted,
      arguments: expected,
      manifest,
      offer: (fields.offer as string[] | undefined) ?? offer,
      file,
      line,
    };
  });
  return { cases, diagnostics };
}

function* problemsOf(
  { goal, tools, fields, file, line }: LabelledGoal,
  byId: ReadonlyMap<string, Tool>,
): Generator<Diagnostic> {
  const invalid = (message: string, fix?: string) => diagnostic("invalid-goal", message, { file, line, fix });
  const [expected, offer] = [fields.arguments ?? {}, fields.offer ?? tools];
  if (goal.trim() === "") yield invalid('"goal" is empty, so there is nothing to ask.');
  if (!isRecord(expected)) return yield invalid('"arguments" is not an object.', 'Write it as {"city": "Oslo"}.');
  if (!Array.isArray(offer) || !offer.every((id) => typeof id === "string")) {
    return yield invalid('"offer" is not a list of tool names.');
  }
  for (const id of new Set([...tools, ...offer])) {
    if (!byId.has(id)) yield invalid(`There is no tool ${JSON.stringify(id)} on offer.`, didYouMean(id, byId.keys()));
    else if (!offer.includes(id))
      yield invalid(`The tool ${JSON.stringify(id)} is wanted, but not in "offer".`, "Add it there.");
  }
  const declared = tools.flatMap((id) => Object.keys(byId.get(id)?.input_schema.properties ?? {}));
  for (const key of Object.keys(expected)) {
    if (declared.length === 0 || declared.includes(key)) continue;
    const message = `No tool of this case declares the argument ${JSON.stringify(key)}.`;
    yield { ...invalid(message, didYouMean(key, declared)), severity: "warning" };
  }
}

/** A case for each goal of a tool that has a sample call. A goal that gives any of the sample's values must get them all. */
export function sampleCases(
  manifest: Manifest,
  tools: readonly Tool[],
  placeOf: (id: string, index: number) => Place,
  offer?: string[],
): Case[] {
  return tools.flatMap(({ tool_id, goals = [], example_call }) =>
    goals.flatMap((goal, index): Case[] => {
      if (!example_call) return [];
      const words = new Set(nameWords(goal));
      const givesValues = /\d/.test(goal) || wordsOfValues(example_call.input).some((word) => words.has(word));
      const expected = givesValues ? example_call.input : undefined;
      return [{ goal, tools: [tool_id], arguments: expected, manifest, offer, ...placeOf(tool_id, index) }];
    }),
  );
}

/** Short words, such as "the" in a message, would match any goal. */
function wordsOfValues(value: unknown): string[] {
  if (typeof value === "object") return Object.values(value ?? {}).flatMap(wordsOfValues);
  const words = nameWords(String(value));
  return words.length === 1 ? words : words.filter((word) => word.length > 3);
}
