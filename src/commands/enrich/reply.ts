import { nameWords, oneLine } from "../../core/model/index.js";
import { CASES_PER_TOOL, GOALS_PER_TOOL, type Question } from "./prompt.js";

export interface Answer {
  goals: string[];
  cases: string[];
}

const LONGEST_REQUEST = 300;
const MOST_GOALS = 2 * GOALS_PER_TOOL;
/** A reviewer could not see these. The joiners that emoji and some scripts need are not among them. */
const HIDDEN = /[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]|[\u{e0100}-\u{e01ef}]|(?![\u200c\u200d])\p{Cf}/u;

/** A small model lists the names of the twins, which would draw their requests to this tool. */
const IDENTIFIER = /^[\w.-]*_[\w.-]*$/;

const STRING = String.raw`"(?:[^"\\\n]|\\.){0,2000}"`;
const LIST = String.raw`\[\s*((?:${STRING}\s*,\s*){0,100}${STRING})\s*(?:,\s*)?\]`;
/** `"id": [`, `"id": {"goals": [`, or `"tool": "id", "goals": [`. */
const NAMED_LIST = new RegExp(
  String.raw`(?:"(?:tool|tool_id|name|id)"\s*:\s*(${STRING})\s*,\s*"\w+"\s*:|(${STRING})\s*:(?:\s*\{\s*"(?:goals|requests)"\s*:)?)\s*${LIST}`,
  "g",
);

/**
 * The lists of requests in a reply, by the name that each stands under. Each complete list is read on its own, so prose
 * or a code fence around the JSON, or a reply that was cut off, costs only the lists that are broken.
 */
export function listsIn(reply: string): Map<string, string[]> {
  // What is copied from a web page may be indented with no-break spaces.
  const text = reply.replace(/^.*<\/think>|^\s*<think>.*/s, "").replaceAll("\u00a0", " ");
  // A word processor curls the quotation marks of what is pasted into it.
  const straight = text.includes('"') ? text : text.replace(/[“”]/g, '"');
  const lists = new Map<string, string[]>();
  for (const [, field, key, items] of straight.matchAll(NAMED_LIST)) {
    try {
      const [name, ...requests]: [string, ...string[]] = JSON.parse(`[${field ?? key}, ${items}]`);
      lists.set(name, [...(lists.get(name) ?? []), ...requests]);
    } catch {}
  }
  return lists;
}

/** Keeps the requests that are new and readable, and holds the last ones out as cases. */
export function answerTo({ tool, needsGoals, needsCases, known }: Question, requests: readonly string[] = []): Answer {
  const wordsOf = (text: string) => nameWords(text.toLowerCase()).join(" ");
  const seen = new Set([tool.tool_id, tool.description, ...known].map(wordsOf));
  const usable = requests.map(oneLine).filter((request) => {
    if (request.length > LONGEST_REQUEST || HIDDEN.test(request) || !/\p{L}/u.test(request)) return false;
    return !IDENTIFIER.test(request) && !seen.has(wordsOf(request)) && seen.add(wordsOf(request));
  });
  // Of a short list, most goes to the goals.
  const spare = needsGoals ? Math.floor(usable.length / 3) : usable.length;
  const cases = usable.splice(usable.length - (needsCases ? Math.min(CASES_PER_TOOL, spare) : 0));
  return { goals: needsGoals ? usable.slice(0, MOST_GOALS) : [], cases };
}
