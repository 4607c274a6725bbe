import type { QueryScores } from "./scorer.js";
import { addTo, type Scores } from "./scores.js";
import { startsCommand } from "./steps.js";
import type { Vocabulary } from "./vocabulary.js";

/** The part of a tool's score that comes from the goal as a whole, and not from the step that it fits best. */
const CONTEXT_SHARE = 0.35;
/** What the best tool of a step gains: some, or enough to pass every runner-up if the step names it. */
const LEAD = { likely: 0.3, named: 1 };
/** How much of a tool's name a step must hold to name it. A mere remark needs more than a command. */
const NAMED = { inCommand: 0.2, elsewhere: 0.5 };
/** How gently a step counts for less when it fits its best tool less well than another step does. */
const CONFIDENCE_POWER = 0.25;

interface Tally {
  scores: Scores;
  /** For each tool, the step that gave it its score. */
  steps: Uint8Array;
}

export interface Combined extends Tally {
  /** For each step, its best tool, if any fits. */
  leaders: (number | undefined)[];
}

/** Each tool is scored for the step that it fits best, and the best tool of each step gets a lead. */
export function combine(whole: QueryScores, fits: readonly QueryScores[], vocabulary: Vocabulary): Combined {
  const context = addTo(new Float32Array(whole.scores.length), whole.scores, CONTEXT_SHARE);
  const tally = { scores: context.slice(), steps: new Uint8Array(context.length) };
  const strongest = Math.max(...fits.map(({ strength }) => strength));
  const leaders = fits.map(({ query, strength, scores, nameShare }, step) => {
    const confidence = strongest > 0 ? (strength / strongest) ** CONFIDENCE_POWER : 1;
    const weight = (1 - CONTEXT_SHARE) * confidence;
    const leader = enter(tally, step, scores, weight, context);
    if (leader === undefined || fits.length === 1) return leader;
    const isNamed = nameShare(leader) >= (startsCommand(query.text, vocabulary) ? NAMED.inCommand : NAMED.elsewhere);
    const lead = confidence * (isNamed ? LEAD.named : LEAD.likely);
    raise(tally, leader, weight * (scores[leader] as number) + (context[leader] as number) + lead, step);
    return leader;
  });
  return { ...tally, leaders };
}

/** Enters one step's scores, and returns its best tool. */
function enter(tally: Tally, step: number, fit: Scores, weight: number, context: Scores): number | undefined {
  let leader = -1;
  let best = 0;
  for (let tool = 0; tool < fit.length; tool++) {
    if (fit[tool] === 0) continue;
    const score = weight * (fit[tool] as number) + (context[tool] as number);
    raise(tally, tool, score, step);
    if (score <= best) continue;
    leader = tool;
    best = score;
  }
  return leader < 0 ? undefined : leader;
}

function raise({ scores, steps }: Tally, tool: number, score: number, step: number): void {
  if (score <= (scores[tool] as number)) return;
  scores[tool] = score;
  steps[tool] = step;
}
