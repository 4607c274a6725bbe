import { type Diagnostic, diagnostic, listWords, plural } from "../core/model/index.js";
import { archivePath, type OutputFiles, planUpdate, type Update } from "../host/store/index.js";
import type { History } from "./history.js";
import type { Build, Numbered } from "./number.js";

/** Works out what to write and what to remove, and changes nothing. */
export function plan(files: OutputFiles, { change: { to, amended } }: Numbered, { options, history }: Build) {
  const update = planUpdate(history.out, files, {
    removeStale: !(options.targets ?? options.levels ?? options.profile),
    archives: history.versions.map(archivePath),
    withdrawn: amended === undefined || amended === to ? undefined : archivePath(amended),
    claim: options.force ? "all" : history.latest ? "built" : "listed",
  });
  return {
    update,
    output: { folder: history.out, written: [...update.write.keys()].sort(), removed: update.remove },
    diagnostics: options.check ? staleFindings(update, history) : obstacleFindings(update, history),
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
function staleFindings({ write, remove }: Update, history: History): Diagnostic[] {
  const paths = [...write.keys(), ...remove];
  const [first] = paths;
  if (first === undefined) return [];
  const message = `The outputs are stale. A build would change ${plural(paths.length, "file")}: ${listWords(paths, 5)}.`;
  const fix = "Run `toolreg build`, and commit the result.";
  return [diagnostic("stale-output", message, { file: history.nameOf(first), fix })];
}
