import type { Tool } from "../model/index.js";
import { isRecord, listWords, looseName } from "../model/index.js";
import type { Candidate } from "./builder.js";
import { parametersOf } from "./parameters.js";
import { idf } from "./postings.js";
import { contentWords, termsOf } from "./words.js";

/** Values nearest the top come first, and the rest of a large output repeats their keys. */
const MAX_VALUES = 500;
/** Nearly every tool gives and takes these, so they link nothing. */
const PLAIN_FORMATS = new Set(["object", "json", "string", "text"]);

/** The same for `issue_id`, `issueId` and `issues.id`. */
const keyOf = (name: string) => termsOf(name).join("") || looseName(name);

/** The tools that can take what `source` gave. Without an `output`, its `output_schema` stands in. */
export function consumersOf(source: Tool, output: unknown, tools: readonly Tool[]): Candidate[] {
  const supplied = suppliedKeys(source, output);
  const needs = tools.map(({ input_schema: { required = [], properties = {} } }) =>
    required.length > 0 ? required : Object.keys(properties),
  );
  const fed = needs.map((names) => names.filter((name) => supplied.has(keyOf(name))));
  const consumerCounts = new Map<string, number>();
  for (const name of fed.flat()) consumerCounts.set(keyOf(name), (consumerCounts.get(keyOf(name)) ?? 0) + 1);
  // A parameter that few tools take says more than one that all of them do.
  const informative = (name: string) => idf(consumerCounts.get(keyOf(name)) ?? 1, tools.length) / idf(1, tools.length);
  const format = source.output_type?.toLowerCase() ?? "object";

  return tools.flatMap((tool, i) => {
    const [names, needed] = [fed[i] as string[], (needs[i] as string[]).length];
    if (names.length > 0) {
      const score = Math.sqrt(
        (names.length / needed) * names.reduce((most, name) => Math.max(most, informative(name)), 0),
      );
      return { tool, score, reason: () => `takes ${listWords(names, 3)} from the output of ${source.tool_id}` };
    }
    if (PLAIN_FORMATS.has(format) || tool.input_format?.toLowerCase() !== format) return [];
    return { tool, score: 0.7, reason: () => `takes the ${format} that ${source.tool_id} gives` };
  });
}

/** A key also counts under the name of what holds it: `id` from `create_issue` is an `issue_id`. */
function suppliedKeys(source: Tool, output: unknown): Set<string> {
  const subjects = contentWords(source.tool_id);
  const keys = new Set<string>();
  const supply = (name: string, holders: readonly string[]) => {
    for (const holder of ["", ...holders]) keys.add(keyOf(`${holder} ${name}`));
  };
  if (source.output_schema) for (const name of parametersOf(source.output_schema).names) supply(name, subjects);
  if (source.output_type && !PLAIN_FORMATS.has(source.output_type)) supply(source.output_type, []);
  // A Map's iterator also visits what is added on the way, which makes this a queue without repeats.
  const values = new Map<unknown, readonly string[]>([[parsed(output), subjects]]);
  for (const [value, holders] of values) {
    const reach = (child: unknown, names: readonly string[]) => values.size < MAX_VALUES && values.set(child, names);
    if (Array.isArray(value)) for (const item of value.slice(0, 3)) reach(item, holders);
    if (!isRecord(value)) continue;
    for (const [name, child] of Object.entries(value).slice(0, MAX_VALUES)) {
      supply(name, holders);
      const inner = parsed(child);
      if (typeof inner === "object") reach(inner, [name, ...subjects]);
    }
  }
  return keys;
}

/** Tools often give JSON as text, as in an MCP result's `content`. */
function parsed(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}
