import { type Level, type Manifest, memoize, type Tool } from "../model/index.js";
import { draftOf, verified } from "./levels.js";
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
    level === "lossless" || level === "lean" ? shareDescriptions(own) : { drafts: own, instructions: "" };
  const result = { drafts: level === "none" ? drafts : drafts.map(verified), instructions };
  latestOf(manifest).set(level, result);
  return result;
}
