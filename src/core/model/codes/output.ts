import { error, note, warning } from "./severity.js";

export const OUTPUT_CODES = {
  "stale-output": error("With `--check`, a build would change files."),
  "corrupt-output": error("The last manifest, or an archive that is needed, is damaged or of a newer format."),
  "foreign-output": error("The folder holds another catalog's build, or a file that toolreg did not write."),
  "no-baseline": warning("Under CI there is no earlier build, so numbering starts afresh."),
  "prompt-trimmed": note("A profile's prompt took a terser form to fit `max_tokens`. A warning if none fits."),
  "renamed-file": note("A group's or profile's name is not a safe file name."),
};
