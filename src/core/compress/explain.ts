import { type CountJson, type CountTokens, type Level, type Manifest, memoize, type Tool } from "../model/index.js";
import { type Draft, draftOf, levelFor } from "./levels.js";
import { withoutMarks } from "./marks.js";
import { finalDrafts } from "./pipeline.js";
import { structureOf } from "./structure/index.js";

export interface CompressionExplanation {
  /** In the order in which they run. `saved` is in tokens, net of any text that the pass moved elsewhere. */
  passes: { pass: string; saved: number }[];
  /** Prose that a model no longer sees. `path` is a JSON Pointer into the compressed schema, if it was in one. */
  dropped: { tool: string; path?: string; text: string }[];
  /** Tools for which a pass was left out, because its result was not shown to accept the same calls. */
  fallbacks: { tool: string; reason: string }[];
}

export function explainCompression(
  manifest: Manifest,
  tools: readonly Tool[],
  level: Level,
  count: CountTokens,
  countJson: CountJson = (value) => count(JSON.stringify(value)),
): CompressionExplanation {
  const explanation: CompressionExplanation = { passes: [], dropped: [], fallbacks: [] };
  if (level === "none") return explanation;

  const sizeOf = memoize((schema: Draft["input_schema"]) => countJson(withoutMarks(schema)));
  const saved = new Map<string, number>();
  const record = (pass: string, before: Draft, after: Draft) => {
    let tokens = saved.get(pass) ?? 0;
    if (before.input_schema !== after.input_schema) tokens += sizeOf(before.input_schema) - sizeOf(after.input_schema);
    if (before.description !== after.description) {
      tokens += countJson(before.description) - countJson(after.description);
    }
    saved.set(pass, tokens);
    return after;
  };

  const shared = finalDrafts(manifest, tools, level);
  const drafts = shared.drafts.map(({ tool, dropped = [], fallback: lateFallback }) => {
    const own = levelFor(tool, level);
    if (own === "none") return draftOf(manifest, tool, own);
    const { steps, fallback = lateFallback } = structureOf(tool.input_schema);
    if (fallback !== undefined) explanation.fallbacks.push({ tool: tool.tool_id, reason: fallback });
    const final = draftOf(manifest, tool, level);
    for (const { path, text } of dropped) {
      explanation.dropped.push(path === undefined ? { tool: tool.tool_id, text } : { tool: tool.tool_id, path, text });
    }

    let draft = draftOf(manifest, tool, "none");
    for (const { pass, schema } of steps) {
      draft = record(pass, draft, { tool, description: draft.description, input_schema: schema });
    }
    if (own === "compact" || own === "minimal") {
      draft = record("summaries", draft, { ...draft, description: final.description });
      return record("parameter notes", draft, final);
    }
    draft = record("white space", draft, draftOf(manifest, tool, "lossless"));
    return own === "lean" ? record("restated words", draft, final) : draft;
  });

  if (shared.instructions) {
    saved.set("shared descriptions", -count(shared.instructions));
    for (const [index, draft] of drafts.entries()) record("shared descriptions", draft, shared.drafts[index] ?? draft);
  }
  return { ...explanation, passes: [...saved].map(([pass, tokens]) => ({ pass, saved: tokens })) };
}
