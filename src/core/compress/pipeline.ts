import { cachedForEach, type Level, type Manifest, mapSlices, memoize, type Slice, type Tool } from "../model/index.js";
import { type Draft, draftOf, levelFor, verified } from "./levels.js";
import { NOTHING_SHARED, proseOf, remainderOf, shareDescriptions } from "./sharing/index.js";
import { toolSlices } from "./slices.js";

export interface FinalDrafts {
  slices: Slice<Draft[]>[];
  instructions: string;
}

/** Every target and the token report ask for the same ones. */
const byLevelOf = memoize((_: Slice<readonly Tool[]>[]) => new Map<Level, FinalDrafts>());

/** Compresses each tool, shares what they repeat, and checks the outcome. */
export function finalDrafts(manifest: Manifest, tools: readonly Tool[], level: Level): FinalDrafts {
  const written = toolSlices(manifest, tools);
  const known = byLevelOf(written).get(level);
  if (known) return known;

  const own = mapSlices(written, level, (some) => some.map((tool) => draftOf(manifest, tool, level)));
  const canShare = level !== "none" && level !== "minimal" && tools.length > 1;
  const { moved, instructions } = canShare
    ? shareDescriptions(tools, cachedForEach(own, "prose", (drafts) => drafts.map(proseOf)).flat())
    : NOTHING_SHARED;
  const finish = (draft: Draft) =>
    levelFor(draft.tool, level) === "none" ? draft : verified(remainderOf(draft, moved.get(draft.tool)));
  const slices = mapSlices(
    own,
    "shared",
    (drafts) => drafts.map(finish),
    (some) => some.map((tool) => moved.get(tool)?.digests),
  );
  const result = { slices, instructions };
  byLevelOf(written).set(level, result);
  return result;
}
