import type { Tool } from "../model/index.js";
import { approximateTokens, formatNumber, listWords, memoize, plainDefinition, plural } from "../model/index.js";
import type { ToolPool } from "./pool.js";
import type { SelectedTool } from "./types.js";

export interface Candidate {
  tool: Tool;
  score: number;
  /** Worked out only for the few that are taken. */
  reason(): string;
}

export interface Limits {
  maxTools: number;
  maxTokens?: number;
}

const estimateOf = memoize((tool: Tool) => approximateTokens(JSON.stringify(plainDefinition(tool))));

export function definitionTokens(tool: Tool): number {
  return tool.tokens?.definition ?? estimateOf(tool);
}

export function roundScore(score: number): number {
  return Math.round(score * 1000) / 1000;
}

/** Collects tools within the limits. A tool goes in together with its dependencies, or not at all. */
export class SelectionBuilder {
  readonly notes: string[] = [];
  tokens = 0;
  readonly #pool: ToolPool;
  readonly #limits: Limits;
  readonly #held: ReadonlySet<Tool>;
  /** Every tool that is in, with the tool that it was added for: itself, or one that depends on it. */
  readonly #placed = new Map<Tool, Tool>();
  readonly #chosen = new Map<Tool, Candidate>();

  /** The model already has the `held` tools, so they are neither added nor counted. */
  constructor(pool: ToolPool, limits: Limits, held: Iterable<Tool> = []) {
    this.#pool = pool;
    this.#limits = limits;
    this.#held = new Set(held);
  }

  /** Core tools go in whatever the limits, and before anything can take their room. */
  reserveCore(): void {
    for (const tool of this.#pool.core) this.#place(tool, this.#missingFor(tool));
    const limit = this.#limitPassedBy([]);
    if (limit) this.notes.push(`The core tools are always selected, and they alone pass the limit of ${limit}.`);
  }

  add(candidate: Candidate): boolean {
    const { tool } = candidate;
    if (this.#held.has(tool) || this.#chosen.has(tool)) return true;
    if (!this.#placed.has(tool)) {
      if (this.#placed.size >= this.#limits.maxTools) return false;
      const missing = this.#missingFor(tool);
      if (this.#limitPassedBy(missing)) return false;
      this.#place(tool, missing);
    }
    this.#chosen.set(tool, candidate);
    return true;
  }

  /** Adds important tools, with a note about each one that does not fit. */
  addOrReport(candidates: readonly Candidate[]): void {
    const refused = new Map<string, Set<string>>();
    for (const candidate of candidates) {
      if (this.add(candidate)) continue;
      const missing = this.#missingFor(candidate.tool);
      const limit = this.#limitPassedBy(missing) as string;
      const suffix = missing.length > 1 ? ` (with ${plural(missing.length - 1, "dependency", "dependencies")})` : "";
      refused.set(limit, (refused.get(limit) ?? new Set<string>()).add(candidate.tool.tool_id + suffix));
    }
    for (const [limit, names] of refused) {
      this.notes.push(`The limit of ${limit} left no room for ${listWords([...names], 5)}.`);
    }
  }

  /** Adds what the authors marked as `related` to the tools that were chosen so far. */
  addRelated(): void {
    for (const { tool_id, related } of [...this.#chosen.keys()]) {
      for (const tool of this.#pool.find(related)) this.add({ tool, score: 0, reason: () => `related to ${tool_id}` });
    }
  }

  /** The chosen tools in the order of their choosing, and then those that came along. */
  contents(): SelectedTool[] {
    return [...new Set([...this.#chosen.keys(), ...this.#placed.keys()])].map((tool) => {
      const [candidate, addedFor] = [this.#chosen.get(tool), this.#placed.get(tool) as Tool];
      const role = tool.core ? "core tool" : addedFor === tool ? undefined : `dependency of ${addedFor.tool_id}`;
      const reason = [role, candidate?.reason()].filter(Boolean).join("; ");
      return { tool_id: tool.tool_id, score: roundScore(candidate?.score ?? 0), reason };
    });
  }

  #missingFor(tool: Tool): Tool[] {
    return [tool, ...this.#pool.dependenciesOf(tool)].filter((one) => !this.#placed.has(one) && !this.#held.has(one));
  }

  #limitPassedBy(tools: readonly Tool[]): string | undefined {
    const { maxTools, maxTokens = Number.POSITIVE_INFINITY } = this.#limits;
    if (this.#placed.size + tools.length > maxTools) return plural(maxTools, "tool");
    const tokens = tools.reduce((sum, tool) => sum + definitionTokens(tool), this.tokens);
    return tokens > maxTokens ? `${formatNumber(maxTokens)} tokens` : undefined;
  }

  #place(addedFor: Tool, tools: readonly Tool[]): void {
    for (const tool of tools) {
      this.#placed.set(tool, addedFor);
      this.tokens += definitionTokens(tool);
    }
  }
}
