import type { Tool } from "../model/index.js";
import { nameWords, oneLine } from "../model/index.js";
import { dot, embedAll, unit } from "./embedding.js";
import { parametersOf } from "./parameters.js";
import { addTo, bestPositions, type Scores } from "./scores.js";
import type { Embedder } from "./types.js";

const DEFAULT_MIN_SIMILARITY = 0.2;
/** Small models read about this far, and one vector cannot hold much more. */
const MAX_TEXT_LENGTH = 1000;
const MAX_PARAMETERS = 12;
const MAX_GOALS = 16;
/** How many of the nearest tools are also compared goal by goal. */
const SHORTLIST = 50;
/** How far a tool's cosine moves towards that of its nearest goal. */
const NEAREST_SHARE = 0.5;
/** A tool's own text counts as much as this many goals that it succeeded for. */
const OWN_WEIGHT = 2;

/** Selectors that share an embedder and tools, such as those of one registry's profiles, embed each tool once. */
const embedded = new WeakMap<Embedder, WeakMap<Tool, ToolVectors>>();

interface ToolVectors {
  /** The mean direction of the description and the authored goals. */
  centre: Float32Array;
  /** Those texts one by one, if there are goals. One vector cannot stand for several different requests. */
  parts: Float32Array[];
}

/** The cosine of one text with each tool: as described, and as described and used. */
export interface Similarities {
  described: Scores;
  used: Scores;
  /** The cosine from which a tool matches by meaning alone. */
  least: number;
}

/** Compares texts with tools through an embedder. Nothing is embedded before the first comparison. */
export class SemanticIndex {
  readonly #embedder: Embedder;
  readonly #tools: readonly Tool[];
  #vectors: ToolVectors[] = [];
  readonly #used = new Map<number, { goals: readonly string[]; parts: Float32Array[]; centre: Float32Array }>();
  #latest: Promise<void> = Promise.resolve();

  constructor(embedder: Embedder, tools: readonly Tool[]) {
    this.#embedder = embedder;
    this.#tools = tools;
  }

  /** `goals` holds the goals that each tool succeeded for. */
  async compare(texts: readonly string[], goals: ReadonlyMap<number, readonly string[]>): Promise<Similarities[]> {
    // One at a time, so that calls that arrive together do the work once, and a failed one is tried again.
    const update = () => this.#embedTools().then(() => this.#embedHistory(goals));
    this.#latest = this.#latest.then(update, update);
    await this.#latest;
    const vectors = await embedAll(this.#embedder, texts.map(clip), "goal");
    return cosines(vectors, this.#vectors).map((described, q) => {
      const used = described.slice();
      for (const [tool, { centre }] of this.#used) used[tool] = dot(vectors[q] as Float32Array, centre);
      return { described, used, least: this.#embedder.minSimilarity ?? DEFAULT_MIN_SIMILARITY };
    });
  }

  async #embedTools(): Promise<void> {
    if (this.#vectors.length === this.#tools.length) return;
    const known = embedded.get(this.#embedder) ?? new WeakMap<Tool, ToolVectors>();
    embedded.set(this.#embedder, known);
    const missing = this.#tools.filter((tool) => !known.has(tool));
    const texts = missing.map((tool) => [toolText(tool), ...(tool.goals ?? []).slice(0, MAX_GOALS).map(clip)]);
    const vectors = await embedAll(this.#embedder, texts.flat(), "tool");
    let next = 0;
    for (const [i, tool] of missing.entries()) {
      const [own, ...goals] = (texts[i] as string[]).map(() => vectors[next++]) as [Float32Array, ...Float32Array[]];
      known.set(
        tool,
        goals.length === 0 ? { centre: own, parts: [] } : { centre: centreOf(own, goals), parts: [own, ...goals] },
      );
    }
    this.#vectors = this.#tools.map((tool) => known.get(tool) as ToolVectors);
  }

  async #embedHistory(goalsByTool: ReadonlyMap<number, readonly string[]>): Promise<void> {
    const changed = [...goalsByTool].filter(([tool, goals]) => this.#used.get(tool)?.goals !== goals);
    const known = new Map<string, Float32Array>();
    for (const [tool] of changed) {
      const { goals = [], parts = [] } = this.#used.get(tool) ?? {};
      for (const [i, goal] of goals.entries()) known.set(goal, parts[i] as Float32Array);
    }
    const missing = [...new Set(changed.flatMap(([, goals]) => goals))].filter((goal) => !known.has(goal));
    const vectors = await embedAll(this.#embedder, missing.map(clip), "history");
    for (const [i, goal] of missing.entries()) known.set(goal, vectors[i] as Float32Array);
    for (const [tool, goals] of changed) {
      const parts = goals.map((goal) => known.get(goal) as Float32Array);
      this.#used.set(tool, { goals, parts, centre: centreOf((this.#vectors[tool] as ToolVectors).centre, parts) });
    }
  }
}

function centreOf(own: Float32Array, goals: readonly Float32Array[]): Float32Array {
  const centre = own.map((value) => OWN_WEIGHT * value);
  for (const goal of goals) addTo(centre, goal);
  return unit(centre);
}

/** Tool by tool, so that each tool's vector is fetched from memory once for all the steps of a goal. */
function cosines(queries: readonly Float32Array[], tools: readonly ToolVectors[]): Scores[] {
  const all = queries.map(() => new Float32Array(tools.length));
  for (let i = 0; i < tools.length; i++) {
    for (let q = 0; q < queries.length; q++)
      (all[q] as Scores)[i] = dot(queries[q] as Float32Array, (tools[i] as ToolVectors).centre);
  }
  // Comparing with every goal of every tool would take several times as long.
  for (const [q, scores] of all.entries()) {
    for (const i of bestPositions(scores, SHORTLIST)) {
      const nearest = Math.max(...(tools[i] as ToolVectors).parts.map((part) => dot(queries[q] as Float32Array, part)));
      scores[i] = (scores[i] as number) + NEAREST_SHARE * Math.max(0, nearest - (scores[i] as number));
    }
  }
  return all;
}

function clip(text: string): string {
  return text.slice(0, MAX_TEXT_LENGTH).toWellFormed();
}

/** What is embedded for a tool. `usage` comes early, so that a long description cannot push it out. */
function toolText({ tool_id, description, usage, input_schema }: Tool): string {
  const spaced = (name: string) => nameWords(name).join(" ");
  const parameters = parametersOf(input_schema).names.slice(0, MAX_PARAMETERS).map(spaced).join(", ");
  const purposes = oneLine(usage ?? "").slice(0, MAX_TEXT_LENGTH / 2);
  const prose = [purposes, description].filter(Boolean).join(" ");
  return clip(`${spaced(tool_id)}: ${prose}`) + (parameters && ` (${clip(parameters)})`);
}
