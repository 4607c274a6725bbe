import type { Manifest, Tool } from "../model/index.js";
import { didYouMean, withoutUndefined } from "../model/index.js";
import type { Candidate, SelectionBuilder } from "./builder.js";
import { countLeaders, fill, type SelectionContext } from "./context.js";
import { readFeedback } from "./feedback.js";
import { isVague } from "./lexicon.js";
import type { Ranking } from "./ranker.js";
import type { RefineOptions, Selection, SelectOptions } from "./types.js";
import { labelsOf } from "./vocabulary.js";
import { contentWords, stem, termsOf } from "./words.js";

const MAX_FEEDBACK_LENGTH = 2000;

export interface Refinement {
  context: SelectionContext;
  ranking: Ranking;
  builder: SelectionBuilder;
}

/**
 * Puts first what is to be kept, then what the feedback misses, then the earlier tools, then the next best for the
 * goal. What is dropped joins the selection's `exclude`, so it stays out of later refinements too.
 */
export async function refineSelection(
  manifest: Manifest,
  open: (options: SelectOptions) => SelectionContext,
  selection: Selection,
  { keep = [], drop = [], feedback = "", ...changes }: RefineOptions,
): Promise<Refinement> {
  const { wanted, unwanted, size } = readFeedback(feedback.slice(0, MAX_FEEDBACK_LENGTH));
  const earlier = selection.options ?? {};
  const excluded = [...(earlier.exclude ?? []), ...(changes.exclude ?? [])];
  const before = open({ ...earlier, ...withoutUndefined(changes), exclude: excluded });
  const selected = before.pool.find(selection.tools.map(({ tool_id }) => tool_id));

  const rejected = unwanted.flatMap((phrase) => toolsRejectedBy(phrase, manifest, before, selected));
  const exclude = [...new Set([...excluded, ...drop, ...rejected.filter((id) => !keep.includes(id))])];
  const resized = { fewer: Math.max(keep.length, Math.ceil(selected.length / 2), 1), more: 2 * (selected.length || 3) };
  const maxTools = changes.maxTools ?? (size ? resized[size] : earlier.maxTools);
  const context = open(
    withoutUndefined({ ...before.options, maxTools, exclude: exclude.length > 0 ? exclude : undefined }),
  );
  const { pool } = context;
  context.notes.push(...before.notes);
  for (const id of [
    ...keep.filter((id) => !pool.tools.has(id)),
    ...drop.filter((id) => isUnknown(id, before, excluded)),
  ]) {
    const hint = didYouMean(id, pool.tools.keys());
    context.notes.push(`No tool on offer is named ${JSON.stringify(id)}.${hint ? ` ${hint}` : ""}`);
  }

  const missed: Candidate[] = [];
  for (const phrase of wanted) {
    const leaders = (await context.rank(phrase)).candidates.filter(({ leads }) => leads);
    if (leaders.length === 0) context.notes.push(`No tool matches the feedback ${JSON.stringify(phrase)}.`);
    missed.push(...leaders.map((leader) => ({ ...leader, reason: () => `feedback: ${leader.reason()}` })));
  }
  const ranking = await context.rank(selection.goal);
  // A tool without a score was added for another one, and is added again with it.
  const held = selection.tools.flatMap(({ tool_id, score, reason }) => {
    const own = reason.replace(/^(?:core tool|dependency of \S+); /, "");
    return score > 0 ? pool.find([tool_id]).map((tool) => ({ tool, score, reason: () => own })) : [];
  });

  const builder = context.builder(keep.length + missed.length + countLeaders(ranking));
  builder.addOrReport([...pool.find(keep).map((tool) => ({ tool, score: 1, reason: () => "kept" })), ...missed]);
  fill(builder, [...held, ...ranking.candidates]);
  return { context, ranking, builder };
}

function isUnknown(id: string, { pool }: SelectionContext, excluded: readonly string[]): boolean {
  return !pool.tools.has(id) && !excluded.includes(id) && !/[*?]/.test(id);
}

/** The tool of that id; or all whose name or labels have the phrase's words; or the selected one that it fits best. */
function toolsRejectedBy(
  phrase: string,
  manifest: Manifest,
  context: SelectionContext,
  selected: readonly Tool[],
): string[] {
  const { pool, ranker, notes } = context;
  const named = pool.find(phrase.split(/[^\w.-]+/).map((word) => word.replace(/\.$/, "")));
  const compounds = named.filter(({ tool_id }) => contentWords(tool_id).length > 1);
  if (compounds.length > 0) return compounds.map(({ tool_id }) => tool_id);
  const found = phrase.split(/,| or | and /).flatMap((part) => {
    const terms = contentWords(part)
      .filter((word) => !isVague(word))
      .map(stem);
    if (terms.length === 0) return [];
    const labelled = [...pool.tools.values()].filter((tool) => {
      const own = termsOf([tool.tool_id, ...labelsOf(manifest, tool)].join(" "));
      return !tool.core && terms.every((term) => own.includes(term));
    });
    if (labelled.length > 0) return labelled;
    const matches = ranker.rankByWords(part, pool, context.depth).filter(({ score }) => score >= 0.7);
    return matches.map(({ tool }) => tool).filter((tool) => selected.includes(tool) && !tool.core);
  });
  if (found.length === 0) notes.push(`No tool was dropped for the feedback ${JSON.stringify(phrase)}.`);
  return found.map(({ tool_id }) => tool_id);
}
