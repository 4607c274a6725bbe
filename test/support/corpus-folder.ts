import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const { TOOLREG_CORPUS } = process.env;

/** Other people's files, which are read in place: `../shared/data`, or the folder in TOOLREG_CORPUS. */
export const corpusFolder = TOOLREG_CORPUS || fileURLToPath(new URL("../../../shared/data", import.meta.url));

export const hasCorpus = existsSync(corpusFolder);

/** The global set-up of the test projects that use the corpus. One that was asked for by name must be there. */
export default function announceMissingCorpus() {
  if (hasCorpus) return;
  if (TOOLREG_CORPUS) throw new Error(`TOOLREG_CORPUS names ${TOOLREG_CORPUS}, which does not exist.`);
  return () =>
    console.warn(`SKIPPED: the tests that need the corpus, which is not at ${corpusFolder}. See CONTRIBUTING.md.`);
}
