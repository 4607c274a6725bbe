import { error, note, warning } from "./severity.js";

export const SELECTION_CODES = {
  "invalid-goal": error("A line of the goals file is no object with `goal` and `tools`, or the file has none."),
  "unlabelled-goal": warning("A goal names no tool or records a failure, so it is not scored."),
  "unknown-goal-tool": warning("A goal names a tool that does not exist or is filtered out. It counts as missed."),
  "goal-in-history": warning("The history holds goals that are also being scored, which flatters it."),
  "no-goals": note("No tool of a large catalog has `goals`, which `toolreg enrich` can write."),
  "unused-goals": note("Model-written goals are for a tool that the catalog no longer has."),
  "stale-eval": warning("The results given to `report --eval` were measured on other tools, or on another version."),
  "skipped-history": warning("Lines of the history are torn or hold no event."),
};
