import { formatNumber, groupOf, helpPrefix, isRecord, ToolregError } from "../model/index.js";
import type { Selector } from "../select/index.js";
import type { AnyTargetName, Target } from "../targets/index.js";
import { resolveCall, targetNamed, wireName } from "../targets/index.js";
import type { DiffSummary } from "./changes.js";
import { entryOf, type ToolEntry } from "./entry.js";
import type { HelpReply } from "./help.js";
import { type HelpToolName, helpCatalog, MAX_GOAL_LENGTH } from "./help-tools.js";
import type { Failure, Listing } from "./listing.js";
import type { Scope } from "./scope.js";

/** Each glob is tried on each tool, so a caller from outside may not send very many. */
export const MAX_LIST_LENGTH = 200;

export interface HelpToolCall {
  /** The target whose definitions the model was given; `mcp` by default. */
  target?: AnyTargetName;
  name: string;
  /** An object, or its JSON text. */
  arguments?: unknown;
}

export interface FoundTools {
  success: true;
  /** False when no tool fits the goal. `tools` then has only core tools. */
  matched: boolean;
  tools: (ToolEntry & { reason: string })[];
  notes?: string[];
  /** When the match is doubtful: the groups and categories, which `help` takes as topics. */
  categories?: string[];
}

export type HelpToolReply = HelpReply | Listing | DiffSummary | FoundTools;

/** The arguments of all four tools, once their schemas have passed them. */
type Arguments = { topic?: string; from: string; to?: string; goal: string; current?: string[]; maxTools?: number };

/** The calls of a registry that stand behind the four tools. */
interface Registry extends Pick<Selector, "select" | "suggest"> {
  help(topic?: string): HelpReply;
  fetchManifest(options: object): Listing;
  diffSummary(from: string, to?: string): DiffSummary;
}

export type Handler = (call: HelpToolCall) => Promise<HelpToolReply | undefined>;

/** Answers calls to the four tools. A model's mistake is a reply that it can learn from, never an exception. */
export function createHandler(registry: Registry, scope: Scope, available: readonly Target[]): Handler {
  const catalog = helpCatalog(scope.manifest);
  const answers: Record<HelpToolName, (given: Arguments) => HelpToolReply | Promise<HelpToolReply>> = {
    help: ({ topic }) => registry.help(topic),
    fetchToolManifest: (given) => registry.fetchManifest(given),
    tool_diff_summary: ({ from = "", to }) => registry.diffSummary(from, to),
    find_tools: (given) => findTools(registry, scope, given),
  };
  return async ({ target = "mcp", name, arguments: sent }) => {
    const { names } = targetNamed(target, available);
    const tool = catalog.tools.find(({ tool_id }) => name === tool_id || name === wireName(catalog, names, tool_id));
    if (!tool) return undefined;
    const call = resolveCall(catalog, [tool], { target, name, arguments: sent }, available);
    if (!call.ok) return failure(call.errors.map(({ message }) => message).join(" "));
    // Models fill in what they do not need with an empty value, and an empty list would choose no tool.
    const given = Object.fromEntries(Object.entries(call.arguments).filter(([, value]) => !isEmpty(value)));
    const excess = limitProblem(given);
    if (excess) return failure(excess);
    try {
      return await answers[tool.tool_id.slice(helpPrefix(scope.manifest).length) as HelpToolName](given as Arguments);
    } catch (error) {
      if (error instanceof ToolregError) return failureFrom(error);
      throw error;
    }
  };
}

/** From this confidence on, `find_tools` gives its answer without a caveat. */
const SURE = 0.5;
const MOST_CATEGORIES = 40;

async function findTools(registry: Registry, scope: Scope, given: Arguments): Promise<FoundTools> {
  const { goal, current, maxTools } = given;
  const selection = await (current
    ? registry.suggest(goal, { current, maxTools })
    : registry.select(goal, { maxTools }));
  const tools = selection.tools.flatMap(({ tool_id, reason }) => {
    const tool = scope.tool(tool_id);
    return tool ? { ...entryOf(scope.manifest, tool), reason } : [];
  });
  const advice = `Try other words, or call ${helpPrefix(scope.manifest)}help for the index.`;
  const { matched, confidence } = selection;
  const isUnsure = confidence < SURE;
  const notes = [...selection.notes, ...(matched && isUnsure ? [`These may not fit. ${advice}`] : [])];
  if (!matched && notes.length === 0) notes.push(`No tool fits. ${advice}`);
  const categories = isUnsure ? categoriesIn(scope) : [];
  return {
    success: true,
    matched,
    tools,
    ...(notes.length > 0 && { notes }),
    ...(categories.length > 0 && { categories }),
  };
}

function categoriesIn({ manifest, tools }: Scope): string[] {
  const names = [...tools.map((tool) => groupOf(manifest, tool)), ...tools.map(({ category }) => category)];
  return [...new Set(names.filter((name) => name !== undefined))].slice(0, MOST_CATEGORIES);
}

/** Why arguments that came from a model or over the network are too large to work on. */
export function limitProblem(given: object): string | undefined {
  for (const [key, value] of Object.entries(given)) {
    const items: unknown[] = isRecord(value) ? Object.values(value).flat() : [value].flat();
    if (items.length > MAX_LIST_LENGTH) return `"${key}" has more than ${MAX_LIST_LENGTH} items. Send fewer.`;
    if (items.some((item) => typeof item === "string" && item.length > MAX_GOAL_LENGTH)) {
      return `"${key}" is longer than ${formatNumber(MAX_GOAL_LENGTH)} characters. Shorten it.`;
    }
  }
  return undefined;
}

function isEmpty(value: unknown): boolean {
  return value === "" || (typeof value === "object" && Object.keys(value ?? {}).length === 0);
}

const failure = (error: string): Failure => ({ success: false, error });

export function failureFrom({ message, fix }: ToolregError): Failure {
  return failure(fix ? `${message} ${fix}` : message);
}
