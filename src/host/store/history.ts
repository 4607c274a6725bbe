import type { HistoryEvent } from "../../core/select/index.js";
import { checkedEvent, eventProblem } from "../../core/select/index.js";
import { appendLines, readLines } from "./lines.js";

/** How every line that `appendHistory` writes begins. Inside a JSON string its quotes would be escaped. */
const EVENT_START = '{"goal":';

export interface RecordedHistory {
  /** Oldest first. They may name tools that no longer exist. */
  events: Required<HistoryEvent>[];
  /** How many lines were torn, or held no event. */
  skipped: number;
}

/** Reads a JSON Lines history. A file that does not exist yet is an empty one. */
export function readHistory(path: string): RecordedHistory {
  const history: RecordedHistory = { events: [], skipped: 0 };
  for (const line of readLines(path)) {
    const whole = parseEvent(line);
    if (!whole) history.skipped++;
    // One writer may die mid-line just as another appends, which leaves a whole event behind the torn one.
    const event = whole ?? parseEvent(line.slice(line.lastIndexOf(EVENT_START)));
    if (event) history.events.push(event);
  }
  return history;
}

/** Safe to call from several processes at once. Creates the file and its folder. */
export function appendHistory(path: string, event: HistoryEvent): void {
  appendLines(path, [JSON.stringify(checkedEvent(event))]);
}

function parseEvent(line: string): Required<HistoryEvent> | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return eventProblem(value) === undefined ? checkedEvent(value) : undefined;
  } catch {
    return undefined;
  }
}
