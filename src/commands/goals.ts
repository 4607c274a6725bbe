import { resolve } from "node:path";
import { type Diagnostic, diagnostic, isRecord, type Place, ToolregError } from "../core/model/index.js";
import type { HistoryEvent } from "../core/select/index.js";
import { eventProblem } from "../core/select/index.js";
import { disk } from "../host/files/index.js";
import { openInput } from "../pipeline/index.js";

export interface LabelledGoal extends Place {
  goal: string;
  /** Empty for a goal that no tool serves. */
  tools: string[];
  /** Whether the line has `any_of`, so that any one of `tools` will do. */
  isAnyOf: boolean;
  /** The whole line, whose other keys a case for a model uses. */
  fields: Record<string, unknown>;
}

const FIX = 'Write one object a line, as in {"goal": "Book a room", "tools": ["reserve_hotel"]}.';

/** Reads JSON Lines from a file, `-` or `git:REF:PATH`. A history file will do: its failures label nothing. */
export async function readGoals(
  input: string,
  cwd: string,
): Promise<{ goals: LabelledGoal[]; diagnostics: Diagnostic[] }> {
  if (disk.stat(resolve(cwd, input))?.isDirectory) throw new ToolregError(`${input} is a folder.`, FIX);
  const { file, workspace } = await openInput(input, cwd);
  const { diagnostics } = workspace;
  const goals: LabelledGoal[] = [];
  if (!file) return { goals, diagnostics };
  if (/^\s*(?:\[|\{\s*\n)/.test(file.text)) {
    const message = "This is a JSON document, not JSON Lines.";
    return { goals, diagnostics: [diagnostic("invalid-goal", message, { file: file.name, line: 1, fix: FIX })] };
  }
  for (const [i, text] of file.text.split("\n").entries()) {
    if (text.trim() === "") continue;
    const place = { file: file.name, line: i + 1 };
    const event = parseLine(text);
    if (typeof event === "string") {
      diagnostics.push(diagnostic("invalid-goal", `This line is no labelled goal: ${event}.`, { ...place, fix: FIX }));
    } else if (event.success === false || (event.tools.length === 0 && !event.isAnyOf)) {
      const why = event.success === false ? "records a failure" : "names no tool";
      diagnostics.push(diagnostic("unlabelled-goal", `This goal ${why}, so it is not scored.`, place));
    } else
      goals.push({
        goal: event.goal,
        tools: [...new Set([event.tools].flat())],
        isAnyOf: event.isAnyOf,
        fields: { ...event },
        ...place,
      });
  }
  if (goals.every(({ tools }) => tools.length === 0) && !diagnostics.some(({ severity }) => severity === "error")) {
    diagnostics.push(
      diagnostic("invalid-goal", `${file.name} holds no labelled goal that a tool serves.`, {
        file: file.name,
        fix: FIX,
      }),
    );
  }
  return { goals, diagnostics };
}

/** The event, or why the line is none. */
function parseLine(text: string): (HistoryEvent & { isAnyOf: boolean }) | string {
  try {
    const value: unknown = JSON.parse(text.trim());
    const isAnyOf = isRecord(value) && value.tools === undefined && value.any_of !== undefined;
    const event = isAnyOf ? { ...value, tools: value.any_of } : value;
    return (
      eventProblem(event)?.replace('"tools"', isAnyOf ? '"any_of"' : "$&") ?? { ...(event as HistoryEvent), isAnyOf }
    );
  } catch {
    return "it is not valid JSON";
  }
}
