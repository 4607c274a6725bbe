import { type Diagnostic, diagnostic, listWords, type Manifest, plural } from "../core/model/index.js";
import { archivePath, type OutputFiles, planUpdate, type Update } from "../host/store/index.js";
import { VERSION } from "../host/version.js";
import type { History } from "./history.js";
import type { Build, Numbered } from "./number.js";

/** Works out what to write and what to remove, and changes nothing. */
export function plan(files: OutputFiles, { manifest, change: { to, amended } }: Numbered, { options, history }: Build) {
  const update = planUpdate(history.out, files, {
    removeStale: !(options.targets ?? options.levels ?? options.profile),
    archives: history.versions.map(archivePath),
    withdrawn: amended === undefined || amended === to ? undefined : archivePath(amended),
    claim: options.force ? "all" : history.latest ? "built" : "listed",
  });
  return {
    update,
    output: { folder: history.out, written: [...update.write.keys()].sort(), removed: update.remove },
    diagnostics: options.check ? staleFindings(update, manifest, history) : obstacleFindings(update, history),
  };
}

function obstacleFindings({ obstacles }: Update, history: History): Diagnostic[] {
  return obstacles.map((path) =>
    diagnostic("foreign-output", "This is in the way of the build, and toolreg did not write it.", {
      file: history.nameOf(path),
      fix: "Move it, or choose another folder with --out. If it is a plain file, --force replaces it.",
    }),
  );
}

/** One finding, since one command fixes all. */
function staleFindings({ stale, otherWriter }: Update, manifest: Manifest, history: History): Diagnostic[] {
  // Under `versioning: release`, a fresh checkout has nothing but the archives.
  const paths = history.isReleaseOnly && !history.built ? stale.filter((path) => path.startsWith("versions/")) : stale;
  const [first] = paths;
  if (first === undefined) return [];
  const cause =
    history.built?.digest === manifest.digest
      ? "The tools are the same, so the upgrade is why."
      : "The upgrade may be why, unless the tools were edited since.";
  const sentences = [
    `The outputs are stale. A build would change ${plural(paths.length, "file")}: ${listWords(paths, 5)}.`,
    otherWriter && `They were written by ${otherWriter}, and this is ${VERSION}. ${cause}`,
  ];
  const fix = history.isReleaseOnly ? "Run the build without --check." : "Run `toolreg build`, and commit the result.";
  return [diagnostic("stale-output", sentences.filter(Boolean).join(" "), { file: history.nameOf(first), fix })];
}
