import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { disk } from "./file-tree.js";

/** The root of the repository that holds `folder`: GitHub's workspace, or else git's, or else `folder` itself. */
export function repositoryRoot(folder: string): string {
  const given = process.env.GITHUB_WORKSPACE;
  if (given && disk.stat(given)) {
    const workspace = disk.realPath(given);
    const down = relative(workspace, folder);
    if (!isAbsolute(down) && down.split(sep)[0] !== "..") return workspace;
  }
  // In a worktree or a submodule, `.git` is a file.
  for (let root = folder; ; root = dirname(root)) {
    if (disk.stat(join(root, ".git"))) return root;
    if (root === dirname(root)) return folder;
  }
}
