import type { CountJson, CountTokens, Level, Manifest, Tool } from "../model/index.js";
import { cachedForEach, mapSlices, memoize } from "../model/index.js";
import { type Draft, draftOf, levelFor } from "./levels.js";
import { withoutMarks } from "./marks.js";
import { finalDrafts } from "./pipeline.js";
import { structureOf } from "./structure/index.js";

export interface CompressionExplanation {
  /** In the order in which they run. `saved` is in tokens, net of any text that the pass moved elsewhere. */
  passes: { pass: string; saved: number }[];
  /** Prose that a model no longer sees. `path` is a JSON Pointer into the compressed schema, if it was in one. */
  dropped: { tool: string; path?: string; text: string }[];
  /** How many there are, since `dropped` may hold only the first. */
  droppedCount: number;
  /** Tools for which a pass was left out, because its result was not shown to accept the same calls. */
  fallbacks: { tool: string; reason: string }[];
}

interface ExplainOptions {
  count: CountTokens;
  countJson?: CountJson;
  /** Tells these counts from those of another encoding, in the cache. */
  encoding?: string;
  /** How many dropped passages to list. */
  mostDropped?: number;
}

export function explainCompression(
  manifest: Manifest,
  tools: readonly Tool[],
  level: Level,
  { count, countJson = (value) => count(JSON.stringify(value)), encoding, mostDropped = Infinity }: ExplainOptions,
): CompressionExplanation {
  const { slices, instructions } = finalDrafts(manifest, tools, level);
  const saving = savingCounter(countJson);
  const parts = cachedForEach(slices, `explained in ${encoding}`, (drafts) => explain(manifest, drafts, level, saving));

  const saved = new Map<string, number>();
  for (const [pass, tokens] of parts.flatMap(({ passes }) => passes)) saved.set(pass, (saved.get(pass) ?? 0) + tokens);
  if (instructions) {
    const movedOut = parts.reduce((sum, { shared }) => sum + shared, 0);
    saved.set("shared descriptions", movedOut - count(instructions));
  }
  let dropped: CompressionExplanation["dropped"] = [];
  for (const slice of mapSlices(slices, "dropped", (drafts) => drafts.flatMap(droppedFrom))) {
    if (dropped.length < mostDropped) dropped = dropped.concat(slice.cached);
  }
  return {
    passes: [...saved].map(([pass, tokens]) => ({ pass, saved: tokens })),
    dropped: dropped.slice(0, mostDropped),
    droppedCount: parts.reduce((sum, { droppedCount }) => sum + droppedCount, 0),
    fallbacks: parts.flatMap(({ fallbacks }) => fallbacks),
  };
}

type Saving = (before: Draft, after: Draft) => number;

function savingCounter(countJson: CountJson): Saving {
  const sizeOf = memoize((schema: Draft["input_schema"]) => countJson(withoutMarks(schema)));
  return (before, after) =>
    (before.input_schema === after.input_schema ? 0 : sizeOf(before.input_schema) - sizeOf(after.input_schema)) +
    (before.description === after.description ? 0 : countJson(before.description) - countJson(after.description));
}

function droppedFrom({ tool: { tool_id: tool }, dropped = [] }: Draft): CompressionExplanation["dropped"] {
  return dropped.map(({ path, text }) => (path === undefined ? { tool, text } : { tool, path, text }));
}

/** Retraces the steps that led to each of the `finished` drafts. */
function explain(manifest: Manifest, finished: readonly Draft[], level: Level, saving: Saving) {
  const saved = new Map<string, number>();
  const record = (pass: string, before: Draft, after: Draft) => {
    saved.set(pass, (saved.get(pass) ?? 0) + saving(before, after));
    return after;
  };
  const fallbacks: CompressionExplanation["fallbacks"] = [];
  let [shared, droppedCount] = [0, 0];
  for (const final of finished) {
    const { tool } = final;
    const own = levelFor(tool, level);
    if (own === "none") continue;
    const { steps, fallback = final.fallback } = structureOf(tool.input_schema);
    if (fallback !== undefined) fallbacks.push({ tool: tool.tool_id, reason: fallback });
    droppedCount += final.dropped?.length ?? 0;

    const unshared = draftOf(manifest, tool, level);
    let draft = draftOf(manifest, tool, "none");
    for (const { pass, schema } of steps) {
      draft = record(pass, draft, { tool, description: draft.description, input_schema: schema });
    }
    if (own === "compact" || own === "minimal") {
      draft = record("summaries", draft, { ...draft, description: unshared.description });
      record("parameter notes", draft, unshared);
    } else {
      draft = record("white space", draft, draftOf(manifest, tool, "lossless"));
      if (own === "lean") record("restated words", draft, unshared);
    }
    shared += saving(unshared, final);
  }
  return { passes: [...saved], shared, droppedCount, fallbacks };
}
