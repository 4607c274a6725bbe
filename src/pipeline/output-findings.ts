import type { Manifest } from "../core/model/index.js";
import { type Diagnostic, diagnostic, listWords, plural } from "../core/model/index.js";
import type { Update } from "../host/store/index.js";
import { MANIFEST_FILE } from "../host/store/index.js";
import type { History } from "./history.js";

export function otherCatalog(built: Manifest, next: Manifest, history: History): Diagnostic {
  const message = `The output folder holds the build of "${built.name}", and this catalog is "${next.name}".`;
  return diagnostic("foreign-output", message, {
    file: history.nameOf(MANIFEST_FILE),
    fix: "Choose another folder with --out. If the catalog was renamed, build once with --force.",
  });
}

export function obstacleFindings({ obstacles }: Update, history: History): Diagnostic[] {
  return obstacles.map((path) =>
    diagnostic("foreign-output", "This is in the way of the build, and toolreg did not write it.", {
      file: history.nameOf(path),
      fix: "Move it, or choose another folder with --out. If it is a plain file, --force replaces it.",
    }),
  );
}

/** One finding, since one command mends all. */
export function staleFindings({ write, remove }: Update, history: History): Diagnostic[] {
  const paths = [...write.keys(), ...remove];
  const [first] = paths;
  if (first === undefined) return [];
  const message = `The outputs are stale. A build would change ${plural(paths.length, "file")}: ${listWords(paths, 5)}.`;
  const fix = "Run `toolreg build`, and commit the result.";
  return [diagnostic("stale-output", message, { file: history.nameOf(first), fix })];
}
