import type { Tool } from "../model/index.js";
import { closest, compareText, plural, ToolregError } from "../model/index.js";
import type { Candidate, SelectionBuilder } from "./builder.js";
import { fill, type SelectionContext } from "./context.js";
import { consumersOf } from "./dataflow.js";
import type { Ranking } from "./ranker.js";
import type { SuggestOptions, TraceEntry } from "./types.js";

/** The most that each signal can contribute. Several signals for one tool add up. */
const SIGNAL_WEIGHT = { goal: 0.8, servedStep: 0.35, output: 0.7, cooccurrence: 0.7, related: 0.6, alternative: 0.6 };
const MAX_ALTERNATIVES = 2;
const MAX_NAME_LENGTH = 200;

type Call = Exclude<TraceEntry, string>;
export type Situation = Pick<SuggestOptions, "current" | "trace" | "requested">;

/** The tools to add to those that the model has: first what it asked for, then what the signals point to. */
export function suggestTools(context: SelectionContext, ranking: Ranking, situation: Situation): SelectionBuilder {
  const { pool, ranker } = context;
  const calls = (situation.trace ?? []).map(callOf);
  const held = new Set([...(situation.current ?? []), ...calls.map(({ tool_id }) => tool_id)]);
  const lastOutcome = new Map(calls.map(({ tool_id, success = true }) => [tool_id, success]));
  const working = pool.find([...held]).filter(({ tool_id }) => lastOutcome.get(tool_id) !== false);
  const signals = new Signals();

  const leaders = ranking.candidates.filter(({ leads, tool }) => leads && working.includes(tool));
  const served = new Set(leaders.map(({ step }) => step));
  for (const match of ranking.candidates)
    signals.add([match], served.has(match.step) ? SIGNAL_WEIGHT.servedStep : SIGNAL_WEIGHT.goal);

  const last = calls.at(-1);
  const lastTool = last && pool.tools.get(last.tool_id);
  if (lastTool && last.success === false) signals.add(alternativesTo(context, lastTool), SIGNAL_WEIGHT.alternative);
  else if (lastTool) signals.add(consumersOf(lastTool, last.output, [...pool.tools.values()]), SIGNAL_WEIGHT.output);

  for (const { tool_id, related } of pool.find([...held])) {
    const reason = () => `related to ${tool_id}`;
    signals.add(
      pool.find(related).map((tool) => ({ tool, score: 1, reason })),
      SIGNAL_WEIGHT.related,
    );
  }
  for (const member of working) {
    const partners = ranker.usedWith(member).filter(([{ tool_id }]) => pool.tools.has(tool_id));
    const most = partners.reduce((best, [, count]) => Math.max(best, count), 0);
    const candidates = partners.map(([tool, count]) => {
      const reason = () => `succeeded together with ${member.tool_id} ${plural(count, "time")}`;
      return { tool, score: count / (most + 0.5), reason };
    });
    signals.add(candidates, SIGNAL_WEIGHT.cooccurrence);
  }

  const builder = context.builderBeside(held);
  builder.addOrReport([situation.requested ?? []].flat().flatMap((name) => meantBy(context, name, held)));
  fill(
    builder,
    signals.candidates().filter(({ tool }) => !held.has(tool.tool_id)),
  );
  return builder;
}

function callOf(entry: TraceEntry): Call {
  if (typeof entry === "string") return { tool_id: entry };
  if (typeof entry?.tool_id === "string") return entry;
  throw new ToolregError("A call in the trace names no tool.", "Give a tool's id, or { tool_id, success, output }.");
}

/** The tool of that name, or of nearly that name, or else the few that the name's words describe. */
function meantBy({ pool, ranker, notes }: SelectionContext, asked: string, held: ReadonlySet<string>): Candidate[] {
  const name = asked.slice(0, MAX_NAME_LENGTH);
  const tool = pool.tools.get(name) ?? pool.tools.get(closest(name, pool.tools.keys()) ?? "");
  const nearest = () => "nearest to the name that was requested";
  if (tool && held.has(tool.tool_id)) notes.push(`The model already has ${tool.tool_id}.`);
  if (tool) return [{ tool, score: 1, reason: tool.tool_id === name ? () => "requested by name" : nearest }];
  notes.push(`No tool on offer is named ${JSON.stringify(name)}.`);
  const found = ranker.rankByWords(name, pool, MAX_ALTERNATIVES).filter(({ score }) => score >= 0.7);
  return found.map(({ tool, score }) => ({ tool, score, reason: nearest }));
}

function alternativesTo({ pool, ranker }: SelectionContext, failed: Tool): Candidate[] {
  const alike = ranker.rankByWords(
    `${failed.tool_id} ${failed.description.slice(0, MAX_NAME_LENGTH)}`,
    pool,
    MAX_ALTERNATIVES + 1,
  );
  const others = alike.filter(({ tool }) => tool !== failed);
  const reason = () => `like ${failed.tool_id}, which failed`;
  return others.map(({ tool, score }) => ({ tool, score: score / (others[0] as Candidate).score, reason }));
}

/** Collects independent signals that a tool is wanted. */
class Signals {
  readonly #byTool = new Map<Tool, Candidate[]>();

  add(candidates: readonly Candidate[], weight: number): void {
    for (const { tool, score, reason } of candidates) {
      this.#byTool.set(tool, [...(this.#byTool.get(tool) ?? []), { tool, score: score * weight, reason }]);
    }
  }

  /** A tool's score is the chance that at least one of its signals is right. */
  candidates(): Candidate[] {
    const all = [...this.#byTool].map(([tool, signals]) => {
      const strongest = signals.toSorted((a, b) => b.score - a.score).slice(0, 3);
      const score = 1 - strongest.reduce((miss, signal) => miss * (1 - signal.score), 1);
      return { tool, score, reason: () => strongest.map((signal) => signal.reason()).join("; ") };
    });
    return all.sort((a, b) => b.score - a.score || compareText(a.tool.tool_id, b.tool.tool_id));
  }
}
