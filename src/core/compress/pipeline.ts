import { type Level, type Manifest, memoize, type Tool } from "../model/index.js";
import { draftOf, levelFor, verified } from "./levels.js";
import { type Shared, shareDescriptions } from "./sharing/index.js";

/** The last result for each level, since every target and the token report ask for the same one. */
const latestOf = memoize((_: Manifest) => new Map<Level, Shared>());

/** Compresses each tool, shares what they repeat, and checks the outcome. */
export function finalDrafts(manifest: Manifest, tools: readonly Tool[], level: Level): Shared {
  const latest = latestOf(manifest).get(level);
  if (latest?.drafts.length === tools.length && latest.drafts.every(({ tool }, at) => tool === tools[at]))
    return latest;
  const own = tools.map((tool) => draftOf(manifest, tool, level));
  const { drafts, instructions } =
    level !== "none" && level !== "minimal" ? shareDescriptions(own) : { drafts: own, instructions: "" };
  const checked = drafts.map((draft) => (levelFor(draft.tool, level) === "none" ? draft : verified(draft)));
  const result = { drafts: checked, instructions };
  latestOf(manifest).set(level, result);
  return result;
}
