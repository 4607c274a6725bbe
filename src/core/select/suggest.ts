import type { Tool } from "../model/index.js";
import { closest, compareText, plural, ToolregError } from "../model/index.js";
import type { Basket, Candidate } from "./basket.js";
import { consumersOf } from "./dataflow.js";
import type { Ranking } from "./ranker.js";
import { fill, type Request } from "./request.js";
import type { SuggestOptions, TraceEntry } from "./types.js";

/** How sure each sign makes us at its strongest. Several signs for one tool add up. */
const SURENESS = { goal: 0.8, servedStep: 0.35, output: 0.7, company: 0.7, related: 0.6, standIn: 0.6 };
const STAND_INS = 2;
const LONGEST_NAME = 200;

type Call = Exclude<TraceEntry, string>;
export type Situation = Pick<SuggestOptions, "current" | "trace" | "requested">;

/** The tools to add to those that the model has: first what it asked for, then what the signs point to. */
export function suggestTools(request: Request, ranking: Ranking, situation: Situation): Basket {
  const { offer, ranker } = request;
  const calls = (situation.trace ?? []).map(callOf);
  const held = new Set([...(situation.current ?? []), ...calls.map(({ tool_id }) => tool_id)]);
  const lastOutcome = new Map(calls.map(({ tool_id, success = true }) => [tool_id, success]));
  const working = offer.find([...held]).filter(({ tool_id }) => lastOutcome.get(tool_id) !== false);
  const signs = new Signs();

  const leaders = ranking.candidates.filter(({ leads, tool }) => leads && working.includes(tool));
  const served = new Set(leaders.map(({ step }) => step));
  for (const match of ranking.candidates)
    signs.add([match], served.has(match.step) ? SURENESS.servedStep : SURENESS.goal);

  const last = calls.at(-1);
  const lastTool = last && offer.tools.get(last.tool_id);
  if (lastTool && last.success === false) signs.add(standInsFor(request, lastTool), SURENESS.standIn);
  else if (lastTool) signs.add(consumersOf(lastTool, last.output, [...offer.tools.values()]), SURENESS.output);

  for (const { tool_id, related } of offer.find([...held])) {
    const reason = () => `related to ${tool_id}`;
    signs.add(
      offer.find(related).map((tool) => ({ tool, score: 1, reason })),
      SURENESS.related,
    );
  }
  for (const member of working) {
    const companions = ranker.companionsOf(member).filter(([{ tool_id }]) => offer.tools.has(tool_id));
    const most = companions.reduce((best, [, count]) => Math.max(best, count), 0);
    const candidates = companions.map(([tool, count]) => {
      const reason = () => `succeeded together with ${member.tool_id} ${plural(count, "time")}`;
      return { tool, score: count / (most + 0.5), reason };
    });
    signs.add(candidates, SURENESS.company);
  }

  const basket = request.basketBeside(held);
  basket.insist([situation.requested ?? []].flat().flatMap((name) => meantBy(request, name, held)));
  fill(
    basket,
    signs.candidates().filter(({ tool }) => !held.has(tool.tool_id)),
  );
  return basket;
}

function callOf(entry: TraceEntry): Call {
  if (typeof entry === "string") return { tool_id: entry };
  if (typeof entry?.tool_id === "string") return entry;
  throw new ToolregError("A call in the trace names no tool.", "Give a tool's id, or { tool_id, success, output }.");
}

/** The tool of that name, or of nearly that name, or else the few that the name's words describe. */
function meantBy({ offer, ranker, notes }: Request, asked: string, held: ReadonlySet<string>): Candidate[] {
  const name = asked.slice(0, LONGEST_NAME);
  const tool = offer.tools.get(name) ?? offer.tools.get(closest(name, offer.tools.keys()) ?? "");
  const nearest = () => "nearest to the name that was requested";
  if (tool && held.has(tool.tool_id)) notes.push(`The model already has ${tool.tool_id}.`);
  if (tool) return [{ tool, score: 1, reason: tool.tool_id === name ? () => "requested by name" : nearest }];
  notes.push(`No tool on offer is named ${JSON.stringify(name)}.`);
  const found = ranker.rankByWords(name, offer, STAND_INS).filter(({ score }) => score >= 0.7);
  return found.map(({ tool, score }) => ({ tool, score, reason: nearest }));
}

function standInsFor({ offer, ranker }: Request, failed: Tool): Candidate[] {
  const alike = ranker.rankByWords(
    `${failed.tool_id} ${failed.description.slice(0, LONGEST_NAME)}`,
    offer,
    STAND_INS + 1,
  );
  const others = alike.filter(({ tool }) => tool !== failed);
  const reason = () => `like ${failed.tool_id}, which failed`;
  return others.map(({ tool, score }) => ({ tool, score: score / (others[0] as Candidate).score, reason }));
}

/** Collects independent signs that a tool is wanted. */
class Signs {
  readonly #byTool = new Map<Tool, Candidate[]>();

  add(candidates: readonly Candidate[], sureness: number): void {
    for (const { tool, score, reason } of candidates) {
      this.#byTool.set(tool, [...(this.#byTool.get(tool) ?? []), { tool, score: score * sureness, reason }]);
    }
  }

  /** A tool's score is the chance that at least one of its signs is right. */
  candidates(): Candidate[] {
    const all = [...this.#byTool].map(([tool, signs]) => {
      const strongest = signs.toSorted((a, b) => b.score - a.score).slice(0, 3);
      const score = 1 - strongest.reduce((doubt, sign) => doubt * (1 - sign.score), 1);
      return { tool, score, reason: () => strongest.map((sign) => sign.reason()).join("; ") };
    });
    return all.sort((a, b) => b.score - a.score || compareText(a.tool.tool_id, b.tool.tool_id));
  }
}
