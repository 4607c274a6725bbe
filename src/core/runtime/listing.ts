import type { Tool } from "../model/index.js";
import { groupBy, jsonEqual, memoize, withDependencies } from "../model/index.js";
import { entryOf, type ToolEntry } from "./entry.js";
import type { Scope } from "./scope.js";
import { type Section, sectionsOf } from "./sections.js";
import { tokenCeiling } from "./token-ceiling.js";

export const DEFAULT_MAX_TOKENS = 1000;

/** Under this budget the digest and the hint would take the room of the tools. */
const TERSE_BELOW = 200;

/** The share of the budget that may go to saying what was left out. */
const LEFT_OUT_SHARE = 0.25;

export interface LeftOut {
  count: number;
  /** Their ids, if those are few. */
  tools?: string[];
  /** Else how many each group lost, if the groups are few. */
  groups?: Record<string, number>;
  hint?: string;
}

interface Heading {
  success: true;
  /** This or the digest is the next `lastVersion`. */
  version: string;
  /** Left out when the budget is under 200 tokens. */
  digest?: string;
}

export interface FullListing extends Heading {
  status: "full";
  /** The caller gave a last version that this registry does not know, or that stands for two builds. */
  unknown_version?: true;
  groups: { name: string; tools: ToolEntry[] }[];
  /** How many tools the filter chose that need one which it forbids. */
  blocked?: number;
  left_out?: LeftOut;
}

/** Over the budget, the changes that leave a tool's input alone are left out first. */
export interface ChangeListing extends Heading {
  status: "changes";
  from: string;
  removed: string[];
  changed: ToolEntry[];
  added: ToolEntry[];
  left_out?: LeftOut;
}

export interface Failure {
  success: false;
  error: string;
}

export type Listing = FullListing | ChangeListing | (Heading & { status: "unchanged" }) | Failure;

interface FullOptions {
  maxTokens: number;
  /** Ids to list before all others, in this order. */
  first: readonly string[];
  blocked: number;
  unknownVersion: boolean;
}

export function listTools(scope: Scope, { maxTokens, first, blocked, unknownVersion }: FullOptions): Listing {
  const budget = new Budget(scope, maxTokens);
  const sections = sectionsOf(scope.manifest, scope.tools);
  const labels = new Map(sections.flatMap(({ id, tools }) => tools.map((tool) => [tool, id])));
  const labelOf = (tool: Tool) => labels.get(tool) ?? "";
  return budget.fit(batchesByPriority(scope, sections, first), (kept, dropped) => {
    const groups = [...groupBy(kept, labelOf)];
    return {
      ...budget.heading("full"),
      ...(unknownVersion && { unknown_version: true }),
      groups: groups.map(([name, tools]) => ({ name, tools: tools.map(budget.entry) })),
      ...(blocked > 0 && { blocked }),
      ...budget.leftOut(dropped, labelOf),
    };
  });
}

/** What a model that knows `before` must learn. `isChanged` is asked about the tools that are in both. */
export function listChanges(before: Scope, now: Scope, maxTokens: number, isChanged: (id: string) => boolean): Listing {
  const budget = new Budget(now, maxTokens);
  const kindOf = ({ tool_id }: Tool) => (!now.tool(tool_id) ? "removed" : before.tool(tool_id) ? "changed" : "added");
  const changed = now.tools.filter((tool) => kindOf(tool) === "changed" && isChanged(tool.tool_id));
  const hasSameInput = (tool: Tool) => jsonEqual(tool.input_schema, before.tool(tool.tool_id)?.input_schema);
  // What could make a call fail comes first, and rewording last.
  const changes = [
    ...before.tools.filter((tool) => kindOf(tool) === "removed"),
    ...changed.filter((tool) => !hasSameInput(tool)),
    ...now.tools.filter((tool) => kindOf(tool) === "added"),
    ...changed.filter(hasSameInput),
  ];
  if (changes.length === 0) return budget.fit([], () => budget.heading("unchanged"));
  return budget.fit(
    changes.map((tool) => [tool]),
    (kept, dropped) => ({
      ...budget.heading("changes"),
      from: before.manifest.version,
      removed: kept.filter((tool) => kindOf(tool) === "removed").map((tool) => tool.tool_id),
      changed: kept.filter((tool) => kindOf(tool) === "changed").map(budget.entry),
      added: kept.filter((tool) => kindOf(tool) === "added").map(budget.entry),
      ...budget.leftOut(dropped, kindOf),
    }),
  );
}

/**
 * `first`, then core tools, then the sections in turns, so that a short list shows something of each. A batch is a
 * tool with the dependencies that no earlier batch has, so the list can be cut after any batch.
 */
function batchesByPriority(scope: Scope, sections: readonly Section[], first: readonly string[]): Tool[][] {
  const inTurns = sections
    .flatMap(({ tools }) => tools.map((tool, turn) => ({ id: tool.tool_id, turn: tool.core ? -1 : turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ id }) => id);
  const unplaced = new Map(scope.manifest.tools.map((tool) => [tool.tool_id, tool]));
  return [...scope.visible(first), ...inTurns]
    .map((id) => [...withDependencies([id], unplaced)].filter((member) => unplaced.delete(member)))
    .map((ids) => ids.flatMap((id) => scope.tool(id) ?? []))
    .filter((batch) => batch.length > 0);
}

/** Makes the parts of one reply, and knows the most that the whole can cost. */
class Budget {
  readonly #scope: Scope;
  readonly #maxTokens: number;
  readonly #costs = new Map<unknown, number>();

  constructor(scope: Scope, maxTokens: number) {
    this.#scope = scope;
    this.#maxTokens = maxTokens;
  }

  heading<Status>(status: Status): Heading & { status: Status } {
    const { version, digest } = this.#scope.manifest;
    return { success: true, status, version, ...(this.#maxTokens >= TERSE_BELOW && { digest }) };
  }

  readonly entry = memoize((tool: Tool): ToolEntry => {
    const entry = entryOf(this.#scope.manifest, tool);
    this.#costs.set(entry, tool.tokens?.listing ?? tokenCeiling(JSON.stringify(entry)));
    return entry;
  });

  leftOut(dropped: readonly Tool[], labelOf: (tool: Tool) => string): { left_out?: LeftOut } {
    const count = dropped.length;
    if (count === 0) return {};
    if (this.#maxTokens < TERSE_BELOW) return { left_out: { count } };
    const room = this.#maxTokens * LEFT_OUT_SHARE;
    const tally = new Map<string, number>();
    for (const label of dropped.map(labelOf)) tally.set(label, (tally.get(label) ?? 0) + 1);
    // With its quotes, even a short id costs about four, so a long list need not be measured.
    const details = [
      count < room / 4 && { tools: dropped.map((tool) => tool.tool_id) },
      tally.size < room && { groups: Object.fromEntries(tally) },
    ];
    const detail = details.find((candidate) => candidate && tokenCeiling(JSON.stringify(candidate)) <= room);
    return { left_out: { count, ...detail, hint: "Filter, or raise maxTokens." } };
  }

  /** The reply that keeps as many of the first `batches` as fit. */
  fit(batches: readonly Tool[][], compose: (kept: Tool[], dropped: Tool[]) => Listing): Listing {
    const tools = batches.flat();
    const ends: number[] = [];
    for (const { length } of batches) ends.push((ends.at(-1) ?? 0) + length);
    const attempt = (size: number) => {
      const cut = ends[size - 1] ?? 0;
      const reply = compose(tools.slice(0, cut), tools.slice(cut));
      return this.#ceiling(reply) <= this.#maxTokens ? reply : undefined;
    };
    // No batch costs under a token, which spares a large catalog the hopeless attempts.
    let [low, high] = [0, Math.min(batches.length, this.#maxTokens)];
    const whole = attempt(high);
    if (whole) return whole;
    let best: Listing = { success: false, error: "maxTokens is too small." };
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      const reply = attempt(middle);
      if (reply) [best, low] = [reply, middle + 1];
      else high = middle;
    }
    return best;
  }

  #ceiling(reply: Listing): number {
    let entries = 0;
    const rest = JSON.stringify(reply, (_, value: unknown) => {
      if (!Array.isArray(value) || !this.#costs.has(value[0])) return value;
      // One more for each comma.
      for (const entry of value) entries += (this.#costs.get(entry) ?? 0) + 1;
      return [];
    });
    return entries + tokenCeiling(rest);
  }
}
