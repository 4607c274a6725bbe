import { join, resolve } from "node:path";
import picomatch from "picomatch";
import { compareText } from "../../core/model/index.js";
import type { FileTree } from "./file-tree.js";

const SKIPPED_FOLDER = /^(node_modules|site-packages|venv|__pycache__|__tests__|__mocks__|tests?)$/;
const SKIPPED_FILE = /\.(test|spec)\.[cm]?[jt]sx?$|\.d\.[cm]?ts$|^(test_.*|.*_test|conftest)\.py$/;

export interface Matches {
  /** Absolute, and in the same order on every machine. */
  files: string[];
  /** The folders that were searched, where a new file could change the result. */
  folders: string[];
}

/**
 * The files that a glob matches. Its wildcards pass over dependencies, virtual environments, tests, dot folders and
 * the `avoid` folder; naming one before the first wildcard still reaches it.
 */
export function findFiles(tree: FileTree, root: string, glob: string, avoid?: string): Matches {
  const { base, glob: pattern } = picomatch.scan(glob.replace(/^\.\//, ""));
  const matches = picomatch(pattern, { windows: false });
  const depthLimit = pattern.includes("**") ? Number.POSITIVE_INFINITY : pattern.split("/").length;
  const found: Matches = { files: [], folders: [] };
  const visited = new Set<string>();

  const search = (folder: string, prefix: string, depth: number) => {
    const real = tree.realPath(folder);
    if (visited.has(real)) return;
    visited.add(real);
    found.folders.push(folder);
    for (const name of tree.list(folder).sort(compareText)) {
      const path = join(folder, name);
      const stats = name.startsWith(".") ? undefined : tree.stat(path);
      if (!stats) continue;
      if (!stats.isDirectory) {
        if (!SKIPPED_FILE.test(name) && matches(prefix + name)) found.files.push(path);
      } else if (
        depth < depthLimit &&
        !SKIPPED_FOLDER.test(name) &&
        path !== avoid &&
        !tree.stat(join(path, "pyvenv.cfg"))
      ) {
        search(path, `${prefix}${name}/`, depth + 1);
      }
    }
  };
  const start = resolve(root, base);
  if (tree.stat(start)?.isDirectory) search(start, "", 1);
  return found;
}

export function isGlob(path: string): boolean {
  return picomatch.scan(path).isGlob;
}

export function pathMatcher(globs: string[]): (path: string) => boolean {
  return globs.length === 0 ? () => false : picomatch(globs, { dot: true, windows: false });
}
