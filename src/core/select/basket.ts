import type { Tool } from "../model/index.js";
import { formatNumber, listWords, memoize, plainDefinition, plural } from "../model/index.js";
import { approximateTokens } from "../targets/index.js";
import type { Offer } from "./offer.js";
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
export class Basket {
  readonly notes: string[] = [];
  tokens = 0;
  readonly #offer: Offer;
  readonly #limits: Limits;
  readonly #held: ReadonlySet<Tool>;
  /** Every tool that has its place, with the tool for whose sake it got it. */
  readonly #placed = new Map<Tool, Tool>();
  readonly #chosen = new Map<Tool, Candidate>();

  /** The model already has the `held` tools, so they are neither added nor counted. */
  constructor(offer: Offer, limits: Limits, held: Iterable<Tool> = []) {
    this.#offer = offer;
    this.#limits = limits;
    this.#held = new Set(held);
  }

  /** Core tools go in whatever the limits, and before anything can take their room. */
  reserveCore(): void {
    for (const tool of this.#offer.core) this.#place(tool, this.#missingFor(tool));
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

  /** Adds tools that will be missed, and says so of those that have no room. */
  insist(candidates: readonly Candidate[]): void {
    const refused = new Map<string, Set<string>>();
    for (const candidate of candidates) {
      if (this.add(candidate)) continue;
      const missing = this.#missingFor(candidate.tool);
      const limit = this.#limitPassedBy(missing) as string;
      const company = missing.length > 1 ? ` (with ${plural(missing.length - 1, "dependency", "dependencies")})` : "";
      refused.set(limit, (refused.get(limit) ?? new Set<string>()).add(candidate.tool.tool_id + company));
    }
    for (const [limit, names] of refused) {
      this.notes.push(`The limit of ${limit} left no room for ${listWords([...names], 5)}.`);
    }
  }

  /** Adds what the authors marked as `related` to the tools that were chosen so far. */
  addRelated(): void {
    for (const { tool_id, related } of [...this.#chosen.keys()]) {
      for (const tool of this.#offer.find(related)) this.add({ tool, score: 0, reason: () => `related to ${tool_id}` });
    }
  }

  /** The chosen tools in the order of their choosing, and then those that came along. */
  contents(): SelectedTool[] {
    return [...new Set([...this.#chosen.keys(), ...this.#placed.keys()])].map((tool) => {
      const [candidate, sponsor] = [this.#chosen.get(tool), this.#placed.get(tool) as Tool];
      const duty = tool.core ? "core tool" : sponsor === tool ? undefined : `dependency of ${sponsor.tool_id}`;
      const reason = [duty, candidate?.reason()].filter(Boolean).join("; ");
      return { tool_id: tool.tool_id, score: roundScore(candidate?.score ?? 0), reason };
    });
  }

  #missingFor(tool: Tool): Tool[] {
    return [tool, ...this.#offer.dependenciesOf(tool)].filter((one) => !this.#placed.has(one) && !this.#held.has(one));
  }

  #limitPassedBy(tools: readonly Tool[]): string | undefined {
    const { maxTools, maxTokens = Number.POSITIVE_INFINITY } = this.#limits;
    if (this.#placed.size + tools.length > maxTools) return plural(maxTools, "tool");
    const tokens = tools.reduce((sum, tool) => sum + definitionTokens(tool), this.tokens);
    return tokens > maxTokens ? `${formatNumber(maxTokens)} tokens` : undefined;
  }

  #place(sponsor: Tool, tools: readonly Tool[]): void {
    for (const tool of tools) {
      this.#placed.set(tool, sponsor);
      this.tokens += definitionTokens(tool);
    }
  }
}
