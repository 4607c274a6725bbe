import { dirname, relative } from "node:path";
import { disk } from "./file-tree.js";
import { git } from "./git.js";

export interface CommittedFile {
  /** From the repository's root. */
  path: string;
  read(): string;
}

/**
 * Each content that a file under `folder` has had in the history of the current commit, or of every branch and tag,
 * newest first. None outside a repository.
 */
export function everCommitted(folder: string, scope: "ancestors" | "all"): CommittedFile[] {
  let cwd = folder;
  while (!disk.stat(cwd)) cwd = dirname(cwd);
  const revisions = scope === "all" ? ["HEAD", "--branches", "--tags", "--remotes"] : ["HEAD"];
  // A file may have come in a merge commit, or on a side of a merge that was thrown away.
  const walk = ["-m", "--root", "--full-history", "--no-renames", "--diff-filter=AM"];
  const format = ["--raw", "-z", "--no-abbrev", "--no-show-signature", "--format="];
  const args = ["--literal-pathspecs", "log", ...revisions, ...walk, ...format, "--", relative(cwd, folder) || "."];
  const { ok, bytes } = git(cwd, args);
  return [...(ok ? bytes.toString() : "").matchAll(/ ([\da-f]{40,64}) [AM]\0([^\0]+)/g)].map(
    ([, id = "", path = ""]) => ({
      path,
      read: () => git(cwd, ["cat-file", "blob", id]).bytes.toString(),
    }),
  );
}
