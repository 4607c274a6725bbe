import type { Manifest, Tool } from "../model/index.js";
import { didYouMean, withoutUndefined } from "../model/index.js";
import type { Basket, Candidate } from "./basket.js";
import { readFeedback } from "./feedback.js";
import { isVague } from "./lexicon.js";
import type { Ranking } from "./ranker.js";
import { countLeaders, fill, type Request } from "./request.js";
import type { RefineOptions, Selection, SelectOptions } from "./types.js";
import { labelsOf } from "./vocabulary.js";
import { contentWords, stem, termsOf } from "./words.js";

const LONGEST_FEEDBACK = 2000;

export interface Refinement {
  request: Request;
  ranking: Ranking;
  basket: Basket;
}

/**
 * Puts first what is to be kept, then what the feedback misses, then the earlier tools, then the next best for the
 * goal. What is dropped joins the selection's `exclude`, so it stays out of later refinements too.
 */
export async function refineSelection(
  manifest: Manifest,
  open: (options: SelectOptions) => Request,
  selection: Selection,
  { keep = [], drop = [], feedback = "", ...changes }: RefineOptions,
): Promise<Refinement> {
  const { wanted, unwanted, size } = readFeedback(feedback.slice(0, LONGEST_FEEDBACK));
  const earlier = selection.options ?? {};
  const excluded = [...(earlier.exclude ?? []), ...(changes.exclude ?? [])];
  const before = open({ ...earlier, ...withoutUndefined(changes), exclude: excluded });
  const selected = before.offer.find(selection.tools.map(({ tool_id }) => tool_id));

  const rejected = unwanted.flatMap((phrase) => toolsRejectedBy(phrase, manifest, before, selected));
  const exclude = [...new Set([...excluded, ...drop, ...rejected.filter((id) => !keep.includes(id))])];
  const resized = { fewer: Math.max(keep.length, Math.ceil(selected.length / 2), 1), more: 2 * (selected.length || 3) };
  const maxTools = changes.maxTools ?? (size ? resized[size] : earlier.maxTools);
  const request = open(
    withoutUndefined({ ...before.options, maxTools, exclude: exclude[0] === undefined ? undefined : exclude }),
  );
  const { offer } = request;
  request.notes.push(...before.notes);
  for (const id of [
    ...keep.filter((id) => !offer.tools.has(id)),
    ...drop.filter((id) => isUnknown(id, before, excluded)),
  ]) {
    const hint = didYouMean(id, offer.tools.keys());
    request.notes.push(`No tool on offer is named ${JSON.stringify(id)}.${hint ? ` ${hint}` : ""}`);
  }

  const missed: Candidate[] = [];
  for (const phrase of wanted) {
    const leaders = (await request.rank(phrase)).candidates.filter(({ leads }) => leads);
    if (leaders.length === 0) request.notes.push(`No tool matches the feedback ${JSON.stringify(phrase)}.`);
    missed.push(...leaders.map((leader) => ({ ...leader, reason: () => `feedback: ${leader.reason()}` })));
  }
  const ranking = await request.rank(selection.goal);
  // A tool without a score came for another's sake, and comes again if that one does.
  const held = selection.tools.flatMap(({ tool_id, score, reason }) => {
    const own = reason.replace(/^(?:core tool|dependency of \S+); /, "");
    return score > 0 ? offer.find([tool_id]).map((tool) => ({ tool, score, reason: () => own })) : [];
  });

  const basket = request.basket(keep.length + missed.length + countLeaders(ranking));
  basket.insist([...offer.find(keep).map((tool) => ({ tool, score: 1, reason: () => "kept" })), ...missed]);
  fill(basket, [...held, ...ranking.candidates]);
  return { request, ranking, basket };
}

function isUnknown(id: string, { offer }: Request, excluded: readonly string[]): boolean {
  return !offer.tools.has(id) && !excluded.includes(id) && !/[*?]/.test(id);
}

/** The tool of that id; or all whose name or labels have the phrase's words; or the selected one that it fits best. */
function toolsRejectedBy(phrase: string, manifest: Manifest, request: Request, selected: readonly Tool[]): string[] {
  const { offer, ranker, notes } = request;
  const named = offer.find(phrase.split(/[^\w.-]+/).map((word) => word.replace(/\.$/, "")));
  const compounds = named.filter(({ tool_id }) => contentWords(tool_id).length > 1);
  if (compounds.length > 0) return compounds.map(({ tool_id }) => tool_id);
  const found = phrase.split(/,| or | and /).flatMap((part) => {
    const terms = contentWords(part)
      .filter((word) => !isVague(word))
      .map(stem);
    if (terms.length === 0) return [];
    const labelled = [...offer.tools.values()].filter((tool) => {
      const own = termsOf([tool.tool_id, ...labelsOf(manifest, tool)].join(" "));
      return !tool.core && terms.every((term) => own.includes(term));
    });
    if (labelled.length > 0) return labelled;
    const matches = ranker.rankByWords(part, offer, request.depth).filter(({ score }) => score >= 0.7);
    return matches.map(({ tool }) => tool).filter((tool) => selected.includes(tool) && !tool.core);
  });
  if (found.length === 0) notes.push(`No tool was dropped for the feedback ${JSON.stringify(phrase)}.`);
  return found.map(({ tool_id }) => tool_id);
}
